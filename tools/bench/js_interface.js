// Times a codec through the npm package, beside the bare `render` of its module.
//
//   node js_interface.js PACKAGE_DIR COMPONENT_NAME INPUT_FILE ROUNDS [into]
//
// The input is a 32-bit top-down BMP for an encoder, and the coded file for a decoder.
// With `into`, a decoder's steady calls reuse one buffer.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, name, inputPath, roundsText, mode] = process.argv.slice(2);
const rounds = Number(roundsText);
if (!(Number.isInteger(rounds) && rounds > 0) || ![undefined, "into"].includes(mode)) {
  console.error("usage: node js_interface.js PACKAGE_DIR COMPONENT_NAME INPUT_FILE ROUNDS [into]");
  process.exit(2);
}

const inPackage = (/** @type {string} */ path) => pathToFileURL(resolve(folder, path));

/** @param {Buffer} bmp */
function pixelsOf(bmp) {
  const [offset, width, height] = [10, 18, 22].map((at) => bmp.readInt32LE(at));
  if (bmp.readUInt16LE(28) !== 32 || height > 0) throw new Error(`${inputPath} is no 32-bit top-down BMP`);
  const data = new Uint8ClampedArray(bmp.subarray(offset, offset - 4 * width * height));
  for (let at = 0; at < data.length; at += 4) [data[at], data[at + 2]] = [data[at + 2], data[at]];
  return { width, height: -height, data };
}

/** @param {() => unknown} call */
async function time(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

const median = (/** @type {number[]} */ times) => times.sort((a, b) => a - b)[times.length >> 1];

const file = readFileSync(inputPath);
const encodes = name.startsWith("bmp-");
const input = encodes ? pixelsOf(file) : file;

/** @type {any} */
let convert, first;
const first_ms = await time(async () => {
  const format = await import(inPackage(`${name.split("-")[encodes ? 3 : 0]}.js`).href);
  const { load } = await import(inPackage(`components/${name}.js`).href);
  convert = Object.values(format).find((candidate) => candidate.load === load);
  first = await convert(input);
});
const options = mode && !encodes ? { into: /** @type {any} */ (first).data.buffer } : {};

// The same compiled module, so that both sides run the same machine code.
const module = await WebAssembly.compile(readFileSync(inPackage(`components/${name}.wasm`)));
await convert.load(module);
const bare = /** @type {any} */ (new WebAssembly.Instance(module).exports);
new Uint8Array(bare.memory.buffer).set(file, bare.input_ptr());
function render() {
  const result = bare.render(file.length);
  if (result < 0n) throw new Error(`${name} rejected ${inputPath}`);
  return result;
}

// This also warms both instances.
const result = render();
const expected = Buffer.from(bare.memory.buffer, Number(result >> 32n), Number(result & 0xffffffffn));
const output = await convert(input, options);
if (Buffer.compare(new Uint8Array((output.data ?? output).buffer), encodes ? expected : new Uint8Array(pixelsOf(expected).data.buffer))) {
  throw new Error("the interface and the bare module disagree");
}

const steady = [], bareTimes = [];
for (let round = 0; round < rounds; round++) {
  steady.push(await time(() => convert(input, options)));
  bareTimes.push(await time(render));
}
console.log(JSON.stringify({ first_ms, steady_ms: median(steady), module_ms: median(bareTimes) }));
