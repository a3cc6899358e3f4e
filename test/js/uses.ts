// Type-checked with and without the types of a page, and never run. Each expected error shows that a type is no `any`.

import { WASI } from "node:wasi";

import * as avif from "rules-wasm-c-codecs/avif";
import { convert, inspect } from "rules-wasm-c-codecs/convert";
import * as jp2 from "rules-wasm-c-codecs/jp2";
import * as jpeg from "rules-wasm-c-codecs/jpeg";
import * as png from "rules-wasm-c-codecs/png";
import * as webp from "rules-wasm-c-codecs/webp";
import { render } from "rules-wasm-c-codecs/components/png-to-bmp-bgra32";

import * as generator from "./libraries/generator.js";
import * as hello from "./libraries/hello.js";
import * as plain from "./libraries/plain#1.js";
import * as shout from "./libraries/shout.js";
import * as wc from "./libraries/wc.js";

declare const file: Uint8Array;

const picture = await png.decode(file, { into: new ArrayBuffer(4) });
const options: webp.EncodeOptions = { quality: 80, sharp_yuv: false };
(await webp.encode(picture, options)) satisfies Uint8Array<ArrayBuffer>;
await webp.encodeLossless(await render(file), { level: 1 });
(await convert(file, { to: "webp", width: 800, fit: "cover", quality: 75, sharp_yuv: false })) satisfies Uint8Array<ArrayBuffer>;
await png.encode(await jpeg.decode(file, { keep_profile: true, frame: 0 }));
(await inspect(file)).frames satisfies number;
// @ts-expect-error No encoder writes it.
await convert(picture, { to: "jp2" });
// @ts-expect-error There is no such fit.
await convert(file, { to: "png", fit: "fill" });
picture.data satisfies Uint8ClampedArray;
// @ts-expect-error A width is no text.
picture.width satisfies string;
for (const encode of [webp.encode, webp.encodeOpaque, webp.encodeLossless, jpeg.encode]) await encode(picture, { max_pixels: 1 });
for (const { decode } of [avif, jp2, jpeg, png, webp]) await decode(file, { max_pixels: 1 });
// @ts-expect-error A limit is a number.
await png.decode(file, { max_pixels: "1" });
await jp2.decode(file, { reduce: 1 });
await avif.encode(picture, { quality: 50, speed: 8, subsample: 2, lossless: false });
// @ts-expect-error The lossless encoder has no quality.
await webp.encodeLossless(picture, { quality: 80 });
// @ts-expect-error A flag is no number.
await webp.encode(picture, { sharp_yuv: 1 });
// @ts-expect-error This decoder cannot reduce.
await png.decode(file, { reduce: 1 });
// @ts-expect-error Nor can its component.
await render(file, { reduce: 1 });
// @ts-expect-error A path is no file.
await png.decode("a.png");

try {
  (await shout.render("a", { marks: 1n })).toLowerCase();
  (await generator.render()).fill(0);
} catch (error) {
  if (error instanceof shout.Rejection) {
    error.mode satisfies "too_long" | "digit";
    // @ts-expect-error There is no such mode.
    void (error.mode === "malformed");
  }
  if (error instanceof plain.Thrown) error.code satisfies number;
  if (error instanceof webp.InputTooLarge) error.capacity satisfies number;
}

const { exports, addresses, memory } = await plain.instantiate({ imports: { "my host": { ["__proto__"]: (memory, at, value) => BigInt(memory.text(at)) + value } } });
exports["ask-host"](1n) satisfies bigint;
memory.text(addresses.greeting);
// @ts-expect-error A memory grows by a number of pages.
memory.raw.grow("1");
// @ts-expect-error An i64 is a bigint.
exports["ask-host"](1);
// @ts-expect-error There is no such export.
exports.absent();
// @ts-expect-error The import is missing.
await hello.instantiate({ imports: { env: {} } });
(await wc.instantiate({ wasi: new WASI({ version: "preview1" }) })).start() satisfies number;
// @ts-expect-error The WASI host is missing.
await wc.instantiate({});
