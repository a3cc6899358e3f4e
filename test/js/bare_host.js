// Given a compiled module, a library needs no fetch, location, eval or Node.
// Reported in jamsinclair/jSquash#20, jamsinclair/jSquash#34, polkadot-js/wasm#538.
// Run with --disallow-code-generation-from-strings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const compiled = (specifier) => new WebAssembly.Module(readFileSync(new URL(import.meta.resolve(specifier))));
const [pngModule, helloModule] = ["rules-wasm-c-codecs/components/png-to-bmp-bgra32.wasm", "./libraries/hello.wasm"].map(compiled);
const file = readFileSync("samples/cutout.png");

for (const name of ["fetch", "location", "eval", "process", "Response"]) delete globalThis[name];
WebAssembly.compile = WebAssembly.compileStreaming = undefined;
assert.throws(() => new Function(""), EvalError);

const { decode } = await import("rules-wasm-c-codecs/png");
await assert.rejects(decode(file), /cannot load png-to-bmp-bgra32\.wasm .* Give that file as a WebAssembly\.Module/);
await decode.load(pngModule);
assert.equal((await decode(file)).width, 45);

const { instantiate } = await import("./libraries/hello.js");
let printed = 0;
(await instantiate({ source: helloModule, imports: { env: { print: (memory, at, size) => (printed = size) } } })).exports.main(0, 0);
assert.equal(printed, 13);
