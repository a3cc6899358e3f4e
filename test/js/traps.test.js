// What the error of a trap says.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as fragile from "./libraries/fragile.js";
import * as traps from "./libraries/traps.js";

async function trapOf(name, ...values) {
  const { exports } = await traps.instantiate();
  try {
    exports[name](...values);
  } catch (error) {
    assert.ok(error.stack.includes(error.message));
    return error;
  }
  assert.fail(`${name} did not trap`);
}

test("a stack overflow says so", async () => {
  for (const call of [["recurse", 1000], ["huge_frame", 0], ["variable_frame", 20000], ["read_with_room", 48, 0]]) {
    const error = await trapOf(...call);
    assert.ok(error instanceof WebAssembly.RuntimeError);
    assert.match(error.message, /stack overflow.*Raise the module's `stack`/, call[0]);
  }
  await assert.rejects(fragile.render(new TextEncoder().encode("?")), { name: "Trap", message: /stack overflow/ });
});

test("a wild pointer is no stack overflow", async () => {
  for (const room of [64, 80, 4096]) assert.equal((await trapOf("read_with_room", room, -16)).message, "memory access out of bounds");
});

test("the engine's own stack is not blamed on the module's", async () => {
  assert.match((await trapOf("nest", -1)).message, /^Maximum call stack.*\n.*`stack` does not change.*$/);
});

test("a bad call names its caller, and a wrapper mends it", async () => {
  for (const index of [0, 1]) assert.match((await trapOf("call", index)).message, /\napply called through a function pointer that is null, damaged or of another type/);
  assert.equal((await traps.instantiate()).exports.call(2), 5);
});
