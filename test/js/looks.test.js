// What we make of generated files, against Chromium's own drawing of them.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as avif from "rules-wasm-c-codecs/avif";
import { convert, inspect } from "rules-wasm-c-codecs/convert";

import { draw, openPage } from "./browser.js";
import { difference, LOOKS } from "./pictures.js";

test("each file looks as Chromium shows it", async (t) => {
  const page = await openPage(t, "about:blank");
  for (const [name, file] of Object.entries(LOOKS).filter(([name]) => !name.endsWith(".gif"))) {
    await t.test(name, async () => {
      const shown = await draw(page, file), tolerance = name.includes("cmyk") ? 8 : 3, lenient = name.startsWith("cut");
      const { format, width, height } = await inspect(file);
      assert.deepEqual([width, height], [shown.width, shown.height]);
      const { decode } = await import(`rules-wasm-c-codecs/${format}`);
      const results = { decode: await decode(file, { lenient }) };
      for (const options of [{ to: "png" }, { to: "png", srgb: true }, ...["webp", "avif"].map((to) => ({ to, lossless: true, round: true }))]) {
        results[JSON.stringify(options)] = await draw(page, await convert(file, { ...options, lenient, frame: 0 }));
      }
      for (const [way, picture] of Object.entries(results)) assert.ok(difference(picture, shown) <= tolerance, `${way} is off by ${difference(picture, shown)}`);
    });
  }
});

test("Chromium shows a lossy AVIF of ours as we do", async (t) => {
  const page = await openPage(t, "about:blank");
  for (const subsample of [0, 1, 2]) {
    const file = await convert(LOOKS["turned-1.png"], { to: "avif", subsample, width: 61 });
    const off = difference(await avif.decode(file), await draw(page, file));
    assert.ok(off <= 3, `subsample ${subsample} is off by ${off}`);
  }
});
