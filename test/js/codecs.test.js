// The installed package, from Node.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import * as jp2 from "rules-wasm-c-codecs/jp2";
import * as jpeg from "rules-wasm-c-codecs/jpeg";
import * as png from "rules-wasm-c-codecs/png";
import * as webp from "rules-wasm-c-codecs/webp";

import { sample } from "./pictures.js";

const FORMATS = JSON.parse(readFileSync("catalog.json", "utf8")).filter(({ name }) => name !== "bmp");
const ENCODERS = [webp.encode, webp.encodeOpaque, webp.encodeLossless, jpeg.encode, png.encode];
const KEEP = { keep_profile: true };

// Go wrote cutout.png and cutout.bmp from one picture.
test("ImageData encodes to the same bytes as its BMP", async () => {
  const picture = await png.decode(sample("cutout.png"));
  assert.deepEqual([picture.width, picture.height, picture.colorSpace, picture.data.constructor], [45, 27, "srgb", Uint8ClampedArray]);
  for (const encode of ENCODERS) {
    assert.deepEqual(await encode(picture), await encode(sample("cutout.bmp")));
  }
});

test("each format of the catalog has its functions, and decodes its samples within max_pixels", async () => {
  for (const { name, samples, encoders } of FORMATS) {
    const codec = await import(`rules-wasm-c-codecs/${name}`);
    assert.equal(Object.keys(codec).filter((key) => key.startsWith("encode")).length, encoders.length);
    for (const file of samples.map(sample)) {
      const { width, height, data } = await codec.decode(file);
      assert.deepEqual((await codec.decode(file, { max_pixels: width * height })).data, data);
      await assert.rejects(codec.decode(file, { max_pixels: width * height - 1 }), { mode: "too_many_pixels" });
    }
  }
});

test("red is the first byte", async () => {
  const bmp = (await jp2.decode.load()).render(sample("lossy.j2k"));
  const { data } = await jp2.decode(sample("lossy.j2k"));
  assert.notEqual(data[0], data[2]);
  assert.deepEqual([...data.subarray(0, 4)], [bmp[56], bmp[55], bmp[54], 255]);
});

test("every length of row, a view at an odd offset and wholly clear pixels come back exactly", async () => {
  for (let width = 1; width <= 9; width++) {
    const data = Uint8ClampedArray.from({ length: 4 * width + 1 }, (_, at) => (at % 4 ? (37 * at) % 256 : 0)).subarray(1);
    assert.deepEqual((await webp.decode(await webp.encodeLossless({ width, height: 1, data }))).data, data);
  }
});

test("a profile travels from a decoder through each encoder", async () => {
  const picture = await jpeg.decode(sample("progressive.jpg"), KEEP);
  assert.equal(picture.profile.buffer.byteLength, 300);
  assert.deepEqual((await webp.decode(await webp.encode(picture), KEEP)).profile, picture.profile);
  assert.deepEqual((await jpeg.decode(await jpeg.encode(picture), KEEP)).profile, picture.profile);
  assert.equal((await jpeg.decode(await jpeg.encode({ ...picture, profile: undefined }), KEEP)).profile, undefined);
});

test("options reach the codec", async () => {
  const clear = { width: 8, height: 8, data: new Uint8Array(256) };
  const [red, green] = (await jpeg.decode(await jpeg.encode(clear, { background_color_rgb: 0xff0000 }))).data;
  assert.ok(red > 250 && green < 5);
  assert.equal((await jp2.decode(sample("lossy.j2k"), { reduce: 1 })).width, 23);
});

test("`into` takes the pixels", async () => {
  const into = new ArrayBuffer(8000);
  const { data } = await png.decode(sample("cutout.png"), { into });
  assert.equal(data.buffer, into);
  assert.deepEqual(data, (await png.decode(sample("cutout.png"))).data);
  await assert.rejects(png.decode(sample("cutout.png"), { into: new ArrayBuffer(9) }), /has 9 bytes, but 45x27 pixels need 4860/);
  await assert.rejects(png.decode(sample("cutout.png"), { into: data }), /Give its buffer/);
  for (const into of [8000, Array(8000), { byteLength: 8000, length: 8000 }]) await assert.rejects(png.decode(sample("cutout.png"), { into }), /Give an ArrayBuffer/);
});

test("bad input is named", async () => {
  await assert.rejects(png.decode(sample("lossy.webp")), (error) => error instanceof webp.Rejection && error.mode === "malformed");
  await assert.rejects(webp.encode(sample("too-wide.bmp")), { mode: "side_too_long" });
  await assert.rejects(png.decode("cutout.png"), /got a string/);
  await assert.rejects(webp.encode(undefined), /expected bytes, but got Undefined/);
  const pixel = { width: 1, height: 1, data: new Uint8Array(4) };
  await assert.rejects(webp.encode(pixel, { quality: 0.8 }), /whole number from 0 to 100/);
  await assert.rejects(webp.encode({ ...pixel, width: 2 }), /has 4 bytes, but 2x1 RGBA pixels need 8/);
  await assert.rejects(webp.encode({ ...pixel, width: -1, height: -1 }), /above 0/);
  await assert.rejects(webp.encode({ ...pixel, data: new Uint16Array(4) }), /not 8-bit/);
  await assert.rejects(webp.encode({ ...pixel, colorSpace: "display-p3" }), /would be read as sRGB/);
  await assert.rejects(png.decode.load(readFileSync("node_modules/rules-wasm-c-codecs/components/webp-to-bmp-bgra32.wasm")), /another input/);
});

test("no picture, however odd, is encoded with the bytes of an earlier one", async () => {
  const earlier = { width: 8, height: 8, data: new Uint8Array(256).fill(77), profile: (await jpeg.decode(sample("progressive.jpg"), KEEP)).profile };
  const plain = { width: 8, height: 8, data: new Uint8Array(256).fill(1) };
  const expected = await webp.encodeLossless(plain);
  const encode = async (picture, options) => {
    await webp.encodeLossless(earlier);
    return webp.encodeLossless(picture, options);
  };
  const lookalike = (length) => ({ BYTES_PER_ELEMENT: 1, length });
  const claiming = (length) => Object.defineProperty(new Uint8Array(), "length", { value: length });
  const detached = new Uint8Array(256);
  structuredClone(detached, { transfer: [detached.buffer] });

  await assert.rejects(encode({ ...plain, data: lookalike(256) }), /not 8-bit/);
  await assert.rejects(encode({ ...plain, profile: lookalike(300) }), /no Uint8Array/);
  await assert.rejects(encode({ ...plain, data: claiming(256) }), /has 0 bytes/);
  await assert.rejects(encode({ ...plain, data: detached }), /detached/);
  assert.deepEqual(await encode({ ...plain, profile: claiming(300) }), expected);

  // A getter among the options is the only code that can run between the check and the copy.
  for (const field of ["data", "profile"]) {
    const buffer = new ArrayBuffer(257, { maxByteLength: 257 });
    const shrinking = {
      get level() {
        return buffer.resize(buffer.byteLength - 1);
      },
    };
    await assert.rejects(encode({ ...plain, [field]: new Uint8Array(buffer) }, shrinking), TypeError);
  }

  const answers = [plain.data];
  const fickle = Object.defineProperty({ ...plain }, "data", { get: () => answers.pop() ?? lookalike(256) });
  assert.deepEqual(await encode(fickle), expected);
});

test("max_pixels lowers the limit of one call, in every decoder and encoder", async () => {
  const picture = await png.decode(sample("cutout.png"));
  for (const [convert, input] of [
    [jp2.decode, sample("lossy.j2k")],
    [jpeg.decode, sample("baseline.jpg")],
    [png.decode, sample("cutout.png")],
    [webp.decode, sample("lossy.webp")],
    ...ENCODERS.flatMap((encode) => [[encode, picture], [encode, sample("cutout.bmp")]]),
  ]) {
    await assert.rejects(convert(input, { max_pixels: 45 * 27 - 1 }), (error) => error instanceof png.Rejection && error.mode === "too_many_pixels");
    const unlimited = await convert(input);
    for (const max_pixels of [45 * 27, 2 ** 32 - 1]) assert.deepEqual(await convert(input, { max_pixels }), unlimited);
    for (const max_pixels of [0, 2 ** 32]) await assert.rejects(convert(input, { max_pixels }), { name: "RangeError", message: /from 1 to 4294967295/ });
  }
});

test("a tiny file that claims a huge picture is refused, and max_pixels raises no limit", async () => {
  // A lossless WebP of one colour, which is valid at any size.
  function square(side) {
    const file = Buffer.from("5249464620000000574542505650384c140000002f00000000075081540820000a9afec78888fe07", "hex");
    file.writeUInt32LE((side - 1) * (1 + 2 ** 14), 21);
    return file;
  }
  assert.equal((await webp.decode(square(1000), { max_pixels: 1e6 })).width, 1000);
  await assert.rejects(webp.decode(square(5000), { max_pixels: 1e6 }), { mode: "too_many_pixels" });
  await assert.rejects(webp.decode(square(10001), { max_pixels: 1e9 }), { mode: "too_many_pixels" });
});

test("an encoder refuses too many pixels as its module would, before it copies them", async (t) => {
  const picture = await png.decode(sample("cutout.png"));
  for (const encode of ENCODERS) {
    const { message, offset } = await encode(sample("cutout.bmp"), { max_pixels: 1 }).catch((error) => error);
    const copies = t.mock.method(Object.getPrototypeOf(Uint8Array.prototype), "set");
    await assert.rejects(encode(picture, { max_pixels: 1 }), { message, offset });
    assert.equal(copies.mock.callCount(), 0);
    copies.mock.restore();
  }
});

// Reported in kleisauke/wasm-vips#106.
test("a file or a picture past the capacity is refused with both sizes", async () => {
  await assert.rejects(jp2.decode(new Uint8Array(2 ** 28 + 1)), { name: "InputTooLarge", message: /268435457 bytes.* at most 268435456/ });
  await assert.rejects(jpeg.encode({ width: 11000, height: 10000, data: new Uint8Array(44e7) }), { name: "InputTooLarge", size: 44e7 + 144, capacity: 400065536 });
});

// Reported in cornerstonejs/codecs#76.
test("pixels and files outlive later calls and the instance", async () => {
  const picture = await webp.decode(sample("lossless.webp"));
  const file = await jpeg.encode(picture);
  const before = structuredClone([picture, file]);
  await jpeg.encode(await webp.decode(sample("lossy.webp")), { quality: 10 });
  for (const { load } of [webp.decode, jpeg.encode]) (await load()).release();
  assert.deepEqual([picture, file], before);
  assert.deepEqual([picture.data.buffer.byteLength, file.buffer.byteLength], [4 * 45 * 27, file.length]);
});

test("a worker thread finds its module", async () => {
  const code = `import { parentPort, workerData } from "node:worker_threads";
    import { decode } from ${JSON.stringify(import.meta.resolve("rules-wasm-c-codecs/png"))};
    parentPort.postMessage((await decode(workerData)).width);`;
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(code)}`), { workerData: sample("cutout.png") });
  assert.deepEqual(await once(worker, "message"), [45]);
});

test("each module has its licences", () => {
  for (const folder of ["components", "growing"].map((name) => `node_modules/rules-wasm-c-codecs/${name}`)) {
    const modules = readdirSync(folder).filter((name) => name.endsWith(".wasm"));
    for (const name of FORMATS.flatMap(({ decoder, encoders }) => [decoder, ...encoders.map(({ name }) => name)])) assert.ok(modules.includes(`${name}.wasm`), name);
    for (const name of modules) assert.match(readFileSync(`${folder}/${name.replace(".wasm", ".licenses.txt")}`, "utf8"), /Copyright/);
  }
});
