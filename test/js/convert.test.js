// `convert`, `inspect` and colour in the installed package, from Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { convert, inspect, Rejection } from "rules-wasm-c-codecs/convert";
import * as jpeg from "rules-wasm-c-codecs/jpeg";
import * as png from "rules-wasm-c-codecs/png";
import * as webp from "rules-wasm-c-codecs/webp";

import { difference, largeJpeg, LOOKS, sample } from "./pictures.js";

const FORMATS = JSON.parse(readFileSync("catalog.json", "utf8"));
const KEEP = { keep_profile: true };

/** Runs a script in a new process, where `made` lists the memory of each instance, and returns what it prints as JSON. */
function inNewProcess(script) {
  const prelude = `import { readFileSync } from "node:fs";
    import { convert } from "rules-wasm-c-codecs/convert";
    import { LOOKS, sample } from "./pictures.js";
    const made = [], print = (value) => console.log(JSON.stringify(value));
    WebAssembly.Instance = class extends WebAssembly.Instance { constructor(module) { super(module); made.push(this.exports.memory); } };`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", prelude + script], { encoding: "utf8" }));
}

test("every format goes to every format that is written, at the size asked for", async () => {
  for (const { name, samples } of FORMATS) {
    const file = sample(samples[0]), { format, width, height } = await inspect(file);
    assert.equal(format, name);
    for (const { name: to } of FORMATS.filter(({ writes }) => writes)) {
      const sizeOf = async (options) => Object.values(await inspect(await convert(file, { to, ...options }))).slice(0, 3);
      assert.deepEqual(await sizeOf({ width: 999 }), [to, width, height]);
      assert.deepEqual(await sizeOf({ width: 9 }), [to, 9, Math.round((9 * height) / width)]);
      assert.deepEqual(await sizeOf({ width: 60, height: 7, fit: "cover" }), [to, 60, 7]);
    }
  }
});

test("it gives what decoding and encoding give, with the encoder's options", async () => {
  for (const name of ["cutout.png", "interlaced.png"]) {
    const file = sample(name), picture = await png.decode(file, { width: 15, ...KEEP });
    for (const [options, encode, own] of [
      [{ to: "webp" }, webp.encode, { quality: 30 }],
      [{ to: "webp" }, webp.encodeOpaque, { background_color_rgb: 0 }],
      [{ to: "webp", lossless: true, round: true }, webp.encodeLossless, { level: 1 }],
      [{ to: "jpg", lossless: false }, jpeg.encode, { progressive: true }],
      [{ to: "png" }, png.encode, {}],
    ]) {
      const expected = await encode(picture, own);
      assert.deepEqual(await convert(file, { width: 15, ...options, ...own }), expected);
      assert.deepEqual(await convert(picture, { ...options, ...own }), expected);
    }
  }
});

test("calls at the same time keep their own pictures, while the modules load too", () => {
  const [together, apart] = inNewProcess(`
    const jobs = ["cutout.png", "baseline.jpg", "lossy.webp"].flatMap((name) => [5, 6].map((width) => () => convert(sample(name), { to: "webp", width }).then(String)));
    const together = await Promise.all(jobs.map((job) => job())), apart = [];
    for (const job of jobs) apart.push(await job());
    print([together, apart]);`);
  assert.deepEqual(together, apart);
});

test("an RGB colour space is kept, unless sRGB is asked for", async () => {
  const file = LOOKS["display-p3.jpg"], stored = await jpeg.decode(file, KEEP), shown = await jpeg.decode(file);
  assert.ok(difference(stored, shown) > 10);
  assert.equal(shown.profile, undefined);
  assert.deepEqual(await png.decode(await convert(file, { to: "png" }), KEEP), stored);
  assert.deepEqual(await png.decode(await convert(file, { to: "png", srgb: true }), KEEP), shown);
});

test("gray and CMYK always become sRGB", async () => {
  for (const file of [LOOKS["gray.jpg"], LOOKS["cmyk.jpg"]]) {
    const shown = await jpeg.decode(file);
    assert.deepEqual(await jpeg.decode(file, KEEP), shown);
    assert.deepEqual(await png.decode(await convert(file, { to: "png" }), KEEP), shown);
  }
});

test("only a picture that needs it loads the colour module", () => {
  const counts = inNewProcess(`
    import { decode } from "rules-wasm-c-codecs/jpeg";
    const counts = [];
    for (const [file, options] of [[sample("baseline.jpg")], [LOOKS["srgb.jpg"]], [LOOKS["display-p3.jpg"], { keep_profile: true }], [LOOKS["display-p3.jpg"]]]) {
      await decode(file, options);
      counts.push(made.length);
    }
    print(counts);`);
  assert.deepEqual(counts, [1, 1, 1, 2]);
});

test("an animation is refused, unless a frame is picked, and decodes to its first", async () => {
  for (const [file, { decode }] of [[LOOKS["two-frames.png"], png], [LOOKS["two-frames.webp"], webp]]) {
    assert.equal((await inspect(file)).frames, 2);
    await assert.rejects(convert(file, { to: "png" }), { mode: "animation" });
    await assert.rejects(convert(file, { to: "png", frame: 2 }), { mode: "no_such_frame" });
    const [first, second] = await Promise.all([0, 1].map(async (frame) => png.decode(await convert(file, { to: "png", frame }))));
    assert.deepEqual([await decode(file), await decode(file, { frame: 1 })], [first, second]);
    assert.notDeepEqual(first, second);
  }
});

test("`lossless` does not round unasked", async () => {
  for (const to of ["webp", "png", "bmp"]) {
    await assert.rejects(convert(sample("interlaced.png"), { to, lossless: true }), { mode: "too_deep" });
    await convert(sample("interlaced.png"), { to, lossless: true, round: true });
  }
});

test("`inspect` needs no pixel data", async () => {
  assert.deepEqual(await inspect(sample("cutout.png").subarray(0, 60)), { format: "png", width: 45, height: 27, frames: 1, alpha: true });
  assert.deepEqual(await inspect(sample("baseline.jpg")), { format: "jpeg", width: 27, height: 45, frames: 1, alpha: false });
  await assert.rejects(inspect(sample("cutout.png").subarray(0, 20)), { mode: "malformed", offset: 20 });
});

test("a mistake is named", async () => {
  const file = sample("cutout.png");
  for (const [options, message] of [
    [undefined, /Give an object such as/],
    [{ to: "gif" }, /`to` is "gif"\. Choose png, jpeg, webp, avif or bmp/],
    [{ to: "jpeg", lossless: true }, /JPEG output is lossy/],
    [{ to: "png", fit: "fill" }, /Choose inside or cover/],
    [{ to: "png", quality: 75 }, /from PNG to png has no option quality/],
    [{ to: "png", width: 0.5 }, /width is 0.5/],
    [{ to: "png", srgb: "yes" }, /Give true or false/],
  ]) {
    await assert.rejects(convert(file, options), { name: "TypeError", message });
  }
  await assert.rejects(convert("a.png", { to: "png" }), /got a string/);
  await assert.rejects(convert(new Uint8Array(99), { to: "png" }), (error) => error instanceof Rejection && /malformed.* another format/.test(error.message));
  await assert.rejects(jpeg.decode(file), { mode: "malformed", message: /at byte 0: the file is of another format$/ });
  await assert.rejects(convert(file.subarray(0, 999), { to: "png" }), { mode: "malformed", message: /at byte 999: the file is cut short$/ });
  await convert(file.subarray(0, 999), { to: "png", lenient: true });
});

test("memory follows the job, and is given back", async () => {
  const resident = async () => {
    for (let round = 0; round < 3; round++) await setTimeout(20).then(globalThis.gc);
    return process.memoryUsage.rss() / 2 ** 20;
  };
  const before = await resident(), file = await largeJpeg(7000, 4000);
  assert.equal((await jpeg.decode(file)).width, 7000);
  const kept = (await resident()) - before;
  assert.ok(kept < 60, `${kept} MiB stay after a picture of 107`);

  writeFileSync("large.jpg", file);
  const size = inNewProcess(`await convert(readFileSync("large.jpg"), { to: "webp", width: 800 });
    print(made.reduce((sum, { buffer }) => sum + buffer.byteLength, 0));`);
  assert.ok(size - file.length < 32 << 20, `a thumbnail took ${size} bytes`);
});
