// What we make of generated files, against Chromium's own drawing of them.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as avif from "rules-wasm-c-codecs/avif";
import { convert, inspect } from "rules-wasm-c-codecs/convert";

import { draw, openPage } from "./browser.js";
import { difference, LOOKS } from "./pictures.js";

// Debian 12's Chromium takes every AV1 stream to have limited range, even in sharp's files. That spoils
// an animation and any partial alpha, so AVIF is compared where it is fully opaque or fully transparent.
function solidDifference(ours, shown) {
  const solid = ({ width, height, data }) => ({ width, height, data: data.map((sample, at) => (ours.data[at | 3] % 255 ? 0 : sample)) });
  assert.ok(solid(ours).data.includes(255), "no pixel is opaque");
  return difference(solid(ours), solid(shown));
}

// lossless.avif has only partial alpha. deep.avif has limited range, where Chromium's matrix is 7% short of blue.
const isComparable = (name) => !name.endsWith(".gif") && !["animated.avif", "deep.avif", "lossless.avif"].includes(name);

test("each file looks as Chromium shows it", async (t) => {
  const page = await openPage(t, "about:blank");
  for (const [name, file] of Object.entries(LOOKS).filter(([name]) => isComparable(name))) {
    await t.test(name, async () => {
      const shown = await draw(page, file), tolerance = name.includes("cmyk") ? 8 : name.endsWith(".avif") ? 4 : 3, lenient = name.startsWith("cut");
      const { format, width, height } = await inspect(file);
      assert.deepEqual([width, height], [shown.width, shown.height]);
      const { decode } = await import(`rules-wasm-c-codecs/${format}`);
      const decoded = await decode(file, { lenient });
      const offs = { decode: (format === "avif" ? solidDifference : difference)(decoded, shown) };
      for (const options of [{ to: "png" }, { to: "png", srgb: true }, ...["webp", "avif"].map((to) => ({ to, lossless: true, round: true }))]) {
        const converted = await draw(page, await convert(file, { ...options, lenient, frame: 0 }));
        offs[JSON.stringify(options)] = [format, options.to].includes("avif") ? solidDifference(decoded, converted) : difference(converted, shown);
      }
      for (const [way, off] of Object.entries(offs)) assert.ok(off <= tolerance, `${way} is off by ${off}`);
    });
  }
});

test("Chromium shows a lossy AVIF of ours as we do", async (t) => {
  const page = await openPage(t, "about:blank");
  for (const subsample of [0, 1, 2]) {
    const file = await convert(LOOKS["turned-1.png"], { to: "avif", subsample, width: 61 });
    const off = solidDifference(await avif.decode(file), await draw(page, file));
    assert.ok(off <= 3, `subsample ${subsample} is off by ${off}`);
  }
});
