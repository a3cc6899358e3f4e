// Lets our Lua and emcc's take turns at each script, and prints the median of their time over ours.
//
//   node race.js OURS.wasm PEER.mjs

import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";

const ROUNDS = 9;
const RESULT_SIZE = 100;

const SCRIPTS = {
  "pcall": "local n = 0 local function f(i) return i end for i = 1, 2000000 do n = n + select(2, pcall(f, i)) end return n",
  "pcall with an error": "local n = 0 for i = 1, 50000 do n = n + select(2, pcall(error, i)) end return n",
  "Coroutines": "local f = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end) local n = 0 for i = 1, 50000 do n = n + f() end return n",
  "Calls": "local function f(n) if n < 2 then return n end return f(n - 1) + f(n - 2) end return f(31)",
  "Arithmetic": "local x = 0.0 for i = 1, 10000000 do x = x * 0.5 + i % 7 end return x",
  "Tables": "local function tree(d) return d == 0 and {} or {tree(d - 1), tree(d - 1)} end local n = 0 for i = 1, 30 do n = n + #tree(14) end return n",
  "Strings": "local t = {} for i = 1, 200000 do t[i] = ('%d:%s'):format(i, i * 3):gsub('1', 'one') end return #table.concat(t)",
  "Sorting": "math.randomseed(1) local t = {} for i = 1, 150000 do t[i] = math.random(1 << 30) end table.sort(t, function(a, b) return a < b end) return t[99]",
};

/**
 * @param {() => Uint8Array} heap
 * @param {(size: number) => number} malloc
 * @param {(script: number, result: number, capacity: number) => number} evaluate
 */
function contender(heap, malloc, evaluate) {
  const result = malloc(RESULT_SIZE);
  return (/** @type {string} */ script) => {
    const text = new TextEncoder().encode(`${script}\0`), at = malloc(text.length);
    heap().set(text, at);
    const start = performance.now(), status = evaluate(at, result, RESULT_SIZE), milliseconds = performance.now() - start;
    const [said] = new TextDecoder().decode(heap().subarray(result, result + RESULT_SIZE)).split("\0");
    if (status) throw new Error(said);
    return { said, milliseconds };
  };
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const [ourPath, peerPath] = process.argv.slice(2);
const raw = /** @type {any} */ ((await WebAssembly.instantiate(readFileSync(ourPath))).instance.exports);
const built = await (await import(pathToFileURL(peerPath).href)).default();
const ours = contender(() => new Uint8Array(raw.memory.buffer), raw.malloc, raw.evaluate), peer = contender(() => built.HEAPU8, built._malloc, built._evaluate);

console.log("| Script | Our ms | emcc over ours |\n| --- | --- | --- |");
for (const [name, script] of Object.entries(SCRIPTS)) {
  if (ours(script).said !== peer(script).said) throw new Error(`the results of ${name} differ`);
  const rounds = Array.from({ length: ROUNDS }, () => [ours(script).milliseconds, peer(script).milliseconds]);
  console.log(`| ${name} | ${median(rounds.map(([time]) => time)).toFixed(1)} | ${median(rounds.map(([time, other]) => other / time)).toFixed(2)} |`);
}
const [size, peerSize, loaderSize] = [ourPath, peerPath.replace(/mjs$/, "wasm"), peerPath].map((path) => statSync(path).size);
console.log(`\nOurs has ${size} bytes. emcc's has ${peerSize}, and ${loaderSize} of JavaScript.`);
