// The libraries of plain modules.

import assert from "node:assert/strict";
import { mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { WASI } from "node:wasi";

import * as hello from "./libraries/hello.js";
import * as plain from "./libraries/plain%231.js";
import * as system from "./libraries/system.js";
import * as systemWithOwnMemory from "./libraries/system_with_own_memory.js";
import * as wc from "./libraries/wc.js";

const imports = { "my host": { ["__proto__"]: (memory, text, value) => (memory.text(text) === "grüß" ? 2n * value : 0n) } };

test("names that are no identifiers stay text, and each type crosses", async () => {
  const { exports, addresses, memory } = await plain.instantiate({ imports });
  assert.deepEqual(Object.keys(exports), ['*/ "`${x}`\\', "__proto__", "ask-host", "then"]);
  assert.equal(exports["ask-host"](2n ** 60n), 2n ** 61n + 1n);
  assert.equal(exports['*/ "`${x}`\\'](3), 1.5);
  assert.equal(memory.text(addresses.greeting), "grüß");
  assert.equal(exports["__proto__"](16, memory.write(16, Uint8Array.of(9, 1, 2, 3).subarray(1))), 6);
});

test("access to memory is checked, and follows growth", async () => {
  const { exports, memory } = await plain.instantiate({ imports });
  const end = memory.raw.buffer.byteLength;
  assert.equal(memory.write(end - 2, "ü"), 2);
  assert.throws(() => memory.text(end - 2), /no NUL/);
  assert.throws(() => memory.write(end - 1, "ü"), { name: "RangeError", message: `2 bytes at ${end - 1} are not within the module's ${end} bytes of memory` });
  for (const [address, size] of [[-1, 1], [0, -1], [0.5, 1], [NaN, 1], [2 ** 32, 1], [undefined, 1], [0, undefined]]) {
    assert.throws(() => memory.read(address, size), /not within/);
  }
  const copy = memory.read(end - 2, 2);
  exports.then(0x8000);
  assert.deepEqual([...copy], [0xc3, 0xbc]);
  // As a C function would return it.
  const past2GiB = 0x80000000 | 0;
  assert.equal(exports["__proto__"](past2GiB, memory.write(past2GiB, Uint8Array.of(7))), 7);
});

test("an imported memory is made, or taken from the caller", async () => {
  for (const memory of [undefined, new WebAssembly.Memory({ initial: 1, maximum: 1 })]) {
    let printed;
    const instance = await hello.instantiate({ memory, imports: { env: { print: (memory, at, size) => (printed = memory.text(at, size)) } } });
    instance.exports.main(0, 0);
    assert.equal(printed, "Hello, world!");
    if (memory) assert.equal(instance.memory.raw, memory);
  }
});

test("a WASI command gives its output and exit code", async () => {
  const folder = mkdtempSync("wasi");
  writeFileSync(`${folder}/a`, "one two\n");
  const stdout = openSync(`${folder}/out`, "w");
  const run = async (file) => (await wc.instantiate({ wasi: new WASI({ version: "preview1", args: ["wc", file], preopens: { ".": folder }, stdout, stderr: stdout }) })).start();
  assert.equal(await run("a"), 0);
  assert.equal(readFileSync(`${folder}/out`, "utf8"), "1 2 8 a\n");
  assert.equal(await run("absent"), 1);
});

test("a WASI library with an imported memory reads its environment", async () => {
  const { exports, memory } = await system.instantiate({ wasi: new WASI({ version: "preview1", env: { WHO: "me" } }) });
  assert.equal(memory.text(exports.user()), "me");
});

test("what is missing or wrong is named", async () => {
  await assert.rejects(hello.instantiate(), /hello imports env\.print\. Give that function/);
  await assert.rejects(wc.instantiate(), /wc uses WASI\. Give a host/);
  await assert.rejects(systemWithOwnMemory.instantiate({ wasi: new WASI({ version: "preview1" }) }), /Build it with import_memory/);
  await assert.rejects(plain.instantiate({ imports, memory: new WebAssembly.Memory({ initial: 1 }) }), /has its own memory/);
  await assert.rejects(hello.instantiate({ source: readFileSync("libraries/shout.wasm") }), /does not export main, so it is not hello\.wasm/);
});
