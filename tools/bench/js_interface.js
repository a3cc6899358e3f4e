// Times a codec through the npm package, beside the bare `render` of its module.
//
//   node js_interface.js PACKAGE_DIR COMPONENT_NAME INPUT_FILE SECONDS
//
// The input is a 32-bit top-down BMP for an encoder, and the coded file for a decoder.
// It prints lists of milliseconds, as JSON.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { pixelsOf } from "./pixels.js";

const [folder, name, inputPath, seconds] = process.argv.slice(2);

const inPackage = (/** @type {string} */ path) => pathToFileURL(resolve(folder, path));

/** @param {() => unknown} call */
async function time(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

const file = readFileSync(inputPath);
const encodes = name.startsWith("bmp-");
const input = encodes ? pixelsOf(file) : file;

/** @type {any} */
let convert;
/** @type {any} */
let first;
const firstTime = await time(async () => {
  const format = await import(inPackage(`${name.split("-")[encodes ? 3 : 0]}.js`).href);
  const { load } = await import(inPackage(`components/${name}.js`).href);
  convert = Object.values(format).find((candidate) => candidate.load === load);
  first = await convert(input);
});

// The same compiled module, so that both sides run the same machine code.
const module = await WebAssembly.compile(readFileSync(inPackage(`growing/${name}.wasm`)));
await convert.load(module);
const bare = /** @type {any} */ (new WebAssembly.Instance(module).exports);
bare.memory.grow(Math.ceil(file.length / 65536));
new Uint8Array(bare.memory.buffer).set(file, bare.input_ptr());
function render() {
  const result = bare.render(file.length);
  if (result < 0n) throw new Error(`${name} rejected ${inputPath}`);
  return result;
}

// This also warms both instances.
const result = render();
const expected = Buffer.from(bare.memory.buffer, Number(result >> 32n), Number(result & 0xffffffffn));
const output = await convert(input);
if (Buffer.compare(new Uint8Array((output.data ?? output).buffer), encodes ? expected : new Uint8Array(pixelsOf(expected).data.buffer))) {
  throw new Error("the interface and the bare module disagree");
}

const runs = { steady: () => convert(input), module: render, ...(!encodes && { into: () => convert(input, { into: first.data.buffer }) }) };
/** @type {Record<string, number[]>} */
const times = { first: [firstTime] };
for (let round = 0, start = performance.now(); round < 3 || (round < 200 && performance.now() - start < 1000 * Number(seconds)); round++) {
  for (const [key, run] of Object.entries(runs)) (times[key] ??= []).push(await time(run));
}
console.log(JSON.stringify(times));
