// Given a compiled module, a library needs no fetch, location, eval or Node.
// Reported in jamsinclair/jSquash#20, jamsinclair/jSquash#34, polkadot-js/wasm#538.
// Run with --disallow-code-generation-from-strings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { LOOKS } from "./pictures.js";

const compiled = (specifier) => new WebAssembly.Module(readFileSync(new URL(import.meta.resolve(specifier))));
const [pngModule, jpegModule, colourModule] = ["png-to-bmp-bgra32", "jpeg-to-bmp-bgra32", "bmp-bgra32-to-srgb"].map((name) => compiled(`rules-wasm-c-codecs/components/${name}.wasm`));
const helloModule = compiled("./libraries/hello.wasm");
const file = readFileSync("samples/cutout.png");

for (const name of ["fetch", "location", "eval", "process", "Response"]) delete globalThis[name];
WebAssembly.compile = WebAssembly.compileStreaming = undefined;
assert.throws(() => new Function(""), EvalError);

const { decode } = await import("rules-wasm-c-codecs/png");
await assert.rejects(decode(file), /cannot load png-to-bmp-bgra32\.wasm .* Give that file as a WebAssembly\.Module/);
await decode.load(pngModule);
assert.equal((await decode(file)).width, 45);

// Until it has the colour module, a decoder gives the stored pixels and any RGB profile, and a conversion that needs it fails.
const jpeg = await import("rules-wasm-c-codecs/jpeg"), { convert } = await import("rules-wasm-c-codecs/convert");
await jpeg.decode.load(jpegModule);
const stored = await jpeg.decode(LOOKS["display-p3.jpg"]), inks = await jpeg.decode(LOOKS["cmyk.jpg"]);
assert.deepEqual([stored.profile.length > 0, inks.profile, inks.data.every((value, at) => at % 4 < 3 || value === 255)], [true, undefined, true]);
await assert.rejects(convert(LOOKS["cmyk.jpg"], { to: "bmp" }), /cannot load bmp-bgra32-to-srgb\.wasm/);
await (await import("rules-wasm-c-codecs/components/bmp-bgra32-to-srgb")).load(colourModule);
const shown = await jpeg.decode(LOOKS["display-p3.jpg"]);
assert.equal(shown.profile, undefined);
assert.notDeepEqual(shown.data, stored.data);

const { instantiate } = await import("./libraries/hello.js");
let printed = 0;
(await instantiate({ source: helloModule, imports: { env: { print: (memory, at, size) => (printed = size) } } })).exports.main(0, 0);
assert.equal(printed, 13);
