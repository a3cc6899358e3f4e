// Traps, exceptions and throws, as they pass between a module and its host.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WASI } from "node:wasi";

import * as callback from "./libraries/callback.js";
import * as flights from "./libraries/flights.js";
import * as plain from "./libraries/plain%231.js";
import * as wc from "./libraries/wc.js";

const ENDED = /has trapped or exited\. Instantiate another/;

/** Gives the exports of `callback`, whose import is `visit(exports, value)`. */
async function visiting(visit) {
  const { exports } = await callback.instantiate({ imports: { env: { visit: (memory, value) => visit(exports, value) } } });
  return exports;
}

/** Gives an instance of `plain`, whose import is `tell(exports)`. */
async function telling(tell) {
  const instance = await plain.instantiate({ imports: { "my host": { ["__proto__"]: () => tell(instance.exports) } } });
  return instance;
}

const trap = (exports) => exports["__proto__"](-16, 1);

function thrownBy(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  assert.fail("nothing was thrown");
}

test("a trap ends its own instance, whose memory can still be read", async () => {
  const [{ exports, addresses, memory }, other] = await Promise.all([telling(() => 1n), telling(() => 1n)]);
  const cause = thrownBy(() => trap(exports));
  assert.ok(cause instanceof WebAssembly.RuntimeError);
  assert.throws(() => exports["ask-host"](1n), { message: ENDED, cause });
  assert.equal(memory.text(addresses.greeting), "grüß");
  assert.equal(other.exports["ask-host"](1n), 2n);
});

test("so does any other exception that leaves the module's code", async () => {
  const throwing = (value) => () => {
    throw value;
  };
  for (const [tell, first] of [
    [throwing(new Error("mine")), /^Error: mine/],
    [throwing(undefined), /^undefined/],
    [() => 1, /^TypeError.*BigInt/],
    [(exports) => exports["ask-host"](1n), /^RangeError: Maximum call stack/],
  ]) {
    const { exports } = await telling(tell);
    assert.match(String(thrownBy(() => exports["ask-host"](1n))), first);
    assert.throws(() => exports.then(0), ENDED);
  }
});

test("the outer call does not go on after an import has swallowed a trap", async () => {
  let cause;
  const { exports, addresses, memory } = await telling((exports) => {
    cause = thrownBy(() => trap(exports));
    return 1n;
  });
  const error = thrownBy(() => exports["ask-host"](1n));
  assert.match(error.message, ENDED);
  assert.equal(error.cause, cause);
  assert.equal(memory.read(addresses.answers, 1)[0], 0);
});

test("a command that has exited refuses calls", async () => {
  const { exports, start } = await wc.instantiate({ wasi: new WASI({ version: "preview1", args: ["wc", "absent"] }) });
  assert.equal(start(), 1);
  assert.throws(() => exports._start(), ENDED);
});

test("an argument of the wrong type ends nothing", async () => {
  const { exports } = await telling((exports) => {
    assert.throws(() => exports.then(0n), TypeError);
    return 1n;
  });
  assert.throws(() => exports["ask-host"](1), TypeError);
  assert.throws(() => exports["ask-host"](), TypeError);
  assert.throws(() => exports.then(Symbol()), TypeError);
  assert.throws(() => exports.then({ valueOf: () => assert.fail("mine") }), /mine/);
  assert.equal(exports["ask-host"](true), 2n);
  assert.equal(exports['*/ "`${x}`\\']("3"), 1.5);
});

test("a throw that leaves an import goes on to the wasm_try", async () => {
  const exports = await visiting((exports, value) => BigInt(exports.check(value)));
  assert.deepEqual([exports.guarded_visit(7), exports.guarded_visit(0)], [7, 1005]);
  const again = await visiting((exports, value) => {
    throw thrownBy(() => exports.check(value));
  });
  assert.equal(again.guarded_visit(8), 8);
});

test("an import may catch a throw, as often as it likes, and the module goes on", async () => {
  const exports = await visiting((exports, value) => {
    // Their frames together are larger than the stack.
    for (let round = 0; round < 5000; round++) {
      const error = thrownBy(() => exports.check(value));
      assert.ok(error instanceof callback.Thrown);
      assert.deepEqual([error.code, error.message], [value, "callback threw 7"]);
    }
    return BigInt(exports.check(0));
  });
  assert.equal(exports.guarded_visit(7), 1005);
  assert.equal(exports.check(0), 5);
});

test("a throw stops at the nearest wasm_try", async () => {
  const exports = await visiting((exports, value) => BigInt(value === 1 ? exports.guarded_visit(2) : exports.check(value)));
  assert.equal(exports.guarded_visit(1), 1002);
});

test("the throw of another instance is a failure like any other", async () => {
  const inner = await visiting(() => BigInt(outer.check(7)));
  const outer = await visiting(() => BigInt(inner.guarded_visit(0)));
  assert.equal(outer.guarded_visit(0), 7);
  assert.throws(() => inner.check(0), ENDED);
  assert.equal(outer.check(0), 5);
});

/** Gives the exports of `flights`, whose import calls `leave` until the abandoned frames would fill the stack, and then `handle` with the error. */
async function leaving(handle) {
  const visit = (memory, how) => handle(Array.from({ length: 200 }, () => thrownBy(() => exports.leave(how))).pop());
  const { exports } = await flights.instantiate({ imports: { env: { visit } } });
  return exports;
}

for (const [how, report] of [[1, "uncaught std::out_of_range: too far"], [2, "longjmp out of the call"]]) {
  test(`an import may end or pass on: ${report}`, async () => {
    let passesOn = false;
    const exports = await leaving((error) => {
      assert.ok(error instanceof flights.Thrown);
      assert.deepEqual([error.what, error.message], [report, `flights: ${report}`]);
      if (passesOn) throw error;
    });
    assert.equal(exports.watched_visit(how), 0);
    passesOn = true;
    assert.deepEqual([exports.watched_visit(how), exports.live_bytes()], [10 * how, 0]);
  });

  test(`with no import to reach, it is a trap: ${report}`, async () => {
    const exports = await leaving();
    assert.throws(() => exports.leave(how), { name: "RuntimeError", message: `unreachable\n${report}` });
    assert.throws(() => exports.leave(0), ENDED);
  });
}

test("no import can swallow std::terminate", async () => {
  const exports = await leaving(() => {});
  assert.match(thrownBy(() => exports.watched_visit(3)).cause.message, /std::terminate/);
});
