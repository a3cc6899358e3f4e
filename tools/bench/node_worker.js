// Times the conversion that its argument describes, by one component or its peer.

import { readFileSync } from "node:fs";

import { runLaps } from "./laps.js";
import { peers } from "./peers.js";

/**
 * @typedef {object} Request
 * @property {string} [wasm] The path of our component. Without it, the peer runs.
 * @property {string} peer A key of `peers`.
 * @property {Record<string, string> | null} uniforms
 * @property {string} input The path of the input.
 * @property {string} output Where the first result goes.
 */

/** @typedef {import("./peers.js").Prepare} Prepare */

/**
 * Times what a host does: copy the input in, render, and copy the output out.
 * @param {string} path
 * @returns {Promise<Prepare>}
 */
async function loadComponent(path) {
  const { instance } = await WebAssembly.instantiate(readFileSync(path));
  const calls = /** @type {Record<string, Function>} */ (instance.exports);
  const memory = new Uint8Array(/** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer);
  return (input, uniforms) => async () => {
    memory.set(input, calls.input_ptr());
    for (const [key, value] of Object.entries(uniforms)) calls[`uniform_set_${key}`](value);
    const result = calls.render(input.length);
    if (result < 0n) throw new Error(`${path} rejected the input`);
    const address = Number(result >> 32n);
    return memory.slice(address, address + Number(result & 0xffffffffn));
  };
}

/** @type {Request} */
const request = JSON.parse(process.argv[2]);
const uniforms = Object.fromEntries(Object.entries(request.uniforms ?? {}).map(([name, value]) => [name, Number(value)]));
const input = readFileSync(request.input);

const loadingStart = performance.now();
const prepare = await (request.wasm ? loadComponent(request.wasm) : peers[request.peer]());
const loading = performance.now() - loadingStart;
runLaps(prepare(input, uniforms), loading, request.output);
