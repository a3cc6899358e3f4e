// The typed functions of a module with `api`.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as kinds from "./libraries/kinds.js";

// Longer than the scratch room, so that it needs malloc.
const long = "é".repeat(20000);

/** Each test must leave nothing allocated. */
function typed(name, body) {
  test(name, async () => {
    const instance = await kinds.instantiate();
    await body(instance.api, instance);
    assert.equal(instance.api.live_bytes(), 0);
  });
}

typed("numbers have their own width and sign", (api) => {
  assert.deepEqual([api.negate(127), api.double_unsigned(2 ** 31 - 1), api.complement(1), api.twice(-4)], [-127, 2 ** 32 - 2, 2n ** 64n - 2n, -8]);
  assert.equal(api.scale(0.5, -(2n ** 40n), true), 2 ** 39);
  assert.equal(api.next_colour(kinds.GREEN), kinds.RED);
  assert.deepEqual([kinds.KINDS_ANSWER, kinds.KINDS_ALL, kinds.KINDS_HALF, kinds.KINDS_NAME, kinds.RED], [42, 2n ** 64n - 1n, 0.5, 'k"*/\\\n`${x}`', -1]);
  assert.deepEqual(Object.keys(kinds).filter((name) => /KINDS_NO_|POINTER|_H$|INT8_MAX/.test(name)), []);
});

typed("a key names the parameters that a header does not", (api) => {
  assert.deepEqual(api.halve("abc"), { result: 1, first: 97, second: 98 });
  assert.throws(() => api.halve(1), /halve: text must be a string/);
});

typed("an argument of the wrong type or range is refused", (api) => {
  for (const wrong of [128, 1.5, "1", undefined]) assert.throws(() => api.negate(wrong), /negate: type must be a whole number from -128 to 127/);
  assert.throws(() => api.complement(-1), /64 unsigned bits/);
  assert.throws(() => api.scale(1, 1, 1), /flip must be a boolean/);
  assert.throws(() => api.last_word(), /text must be a string/);
  assert.throws(() => api.last_word("a\0 b"), /has a NUL/);
  assert.throws(() => api.count_texts([long, 1]), /each element of texts must be a string/);
  assert.throws(() => api.mean(Float32Array.of(1)), /Float64Array/);
  assert.throws(() => api.invert("text"), /Uint8Array/);
  assert.throws(() => api.fill(new Uint8Array(256), 0), /takes at most 255/);
  assert.throws(() => api.first_of_key(new Uint8Array(3)), /key is too short/);
  assert.throws(() => api.sum_bytes(new Uint8Array(17 << 20)), /max_memory/);
  assert.throws(() => api.mirror({ name: long, tag: new Uint8Array(4) }), /tag must be of length 3/);
});

typed("strings cross both ways", (api) => {
  for (const word of ["", "b", "grüß", "\ufeffa", "😀", "x".repeat(23), "x".repeat(24), "x".repeat(25), "x".repeat(60) + "é", long]) {
    assert.equal(api.last_word(`a ${word}`), word);
    assert.deepEqual(api.tail(`a\0${word}`), new TextEncoder().encode(`\0${word}`));
  }
  assert.deepEqual([api.last_word("a"), api.maybe(null), api.repeat("ab", 3), api.count_texts(["ab", long, ""])], [null, null, "ababab", 40002]);
});

typed("arrays are copied in and back, also as memory grows", (api) => {
  assert.deepEqual([new Uint8Array(4 << 20).fill(2), null, new ArrayBuffer(0), Buffer.from("..ab").subarray(2)].map(api.sum_bytes), [8 << 20, 999, 0, 195]);
  const data = Uint8Array.of(0, 1, 2);
  api.invert(data.subarray(0, 2));
  assert.equal(api.fill(data, 1), 1);
  assert.deepEqual(data, Uint8Array.of(120, 254, 2));
  const numbers = Int32Array.of(1, 2, 3, 4);
  assert.equal(api.squares(numbers), 3);
  assert.deepEqual(numbers, Int32Array.of(-1, -4, -9, 4));
  assert.equal(api.mean(Float64Array.of(1, 2)), 1.5);
});

typed("out-parameters are results, and structs are objects", (api) => {
  assert.deepEqual([api.divide(-7, 2), api.increment(2 ** 40)], [{ result: -3, remainder: -1 }, 2n ** 40n + 1n]);
  const [a, b] = [{ x: 1, y: -2 }, { x: 3, y: -4 }];
  assert.deepEqual(api.add_points(a, { x: 3 }), { x: 4, y: -2 });
  const shape = { name: long.repeat(50), filled: true, corners: [a, b], area: 2.5, colour: kinds.RED, tag: Uint8Array.of(1, 2, 3) };
  assert.deepEqual(api.mirror(shape), { ...shape, corners: [b, a] });
  assert.equal(api.mirror(null).name, "none");
  const points = [a, b];
  api.move_points(points, a);
  assert.deepEqual(points, [{ x: 2, y: -4 }, { x: 4, y: -6 }]);
});

typed("a failure has the library's text", (api) => {
  assert.equal(api.parse_digits("12"), 12);
  assert.throws(() => api.parse_digits(`12${long}`), { message: "parse_digits: not a digit (code 7, position 2)", code: 7, details: { position: 2 } });
  assert.throws(() => api.complain(), /complain: complaint -2/);
  assert.throws(() => api.box_new(-1), kinds.LibraryError);
  assert.throws(() => api.box_open(13), /box_open failed \(code 1\)/);
});

typed("no pointer or length is trusted", (api, { memory }) => {
  assert.throws(() => api.wild_text(2 ** 32 - 1), /outside its memory/);
  assert.throws(() => api.wild_array(), /4294967296 bytes at 16/);
  assert.throws(() => api.fill(new Uint8Array(2), 3), /3 elements to a buffer of 2/);
  assert.throws(() => api.same_text_again(), /times the size of its memory/);
  const last = memory.raw.buffer.byteLength - 1;
  memory.write(last, "x");
  assert.throws(() => api.wild_text(last), /no NUL/);
});

typed("a handle is closed once, and then refused", async (api, { exports }) => {
  const box = api.box_open(4);
  const lid = api.box_lid(box);
  assert.deepEqual([api.box_content(box), api.box_content(null), exports.box_content(box.address), api.lid_size(lid), box.type], [4, -1, 4, 5, "box"]);
  assert.equal(api.box_itself(box), box);
  assert.throws(() => api.box_content(lid), /a handle of box/);
  assert.throws(() => api.box_content(box.address), /a handle of box/);
  const other = await kinds.instantiate();
  assert.throws(() => other.api.box_content(box), /from the same instance/);
  api.box_label(box, "fragile");
  api.last_word("this takes the scratch room");
  assert.equal(api.box_get_label(box), "fragile");
  box.close();
  box.close();
  const next = api.box_new(5);
  assert.throws(() => api.box_content(box), /box is closed/);
  assert.throws(() => api.lid_size(lid), /lid is closed/);
  api.box_free(next);
  assert.equal(next.address, 0);
  assert.deepEqual(Object.keys(exports).filter((name) => name.startsWith("wasm_api")), []);
});

typed("a closure may call back, and a jump passes through it", (api) => {
  const words = [];
  const visit = (word) => words.push(api.last_word(`- ${word}`)) && api.visit_words("x y", () => 1);
  assert.deepEqual([api.visit_words(`a bb ${long}`, visit), api.visit_words("a", null), words], [6, 0, ["a", "bb", long]]);
  assert.equal(api.read_and_sum((buffer) => (buffer.set([1, 2, buffer.length]), 3)), 11);
  assert.equal(api.catch_jump(() => api.jump_out(long)), 40000);
});

typed("each handle has its own listener", (api) => {
  const boxes = [api.box_new(1), api.box_new(2)];
  const heard = [];
  let lent;
  [...boxes, boxes[0]].forEach((box, n) =>
    api.box_on_shake(box, (shaken, lid) => {
      heard.push([n, shaken === box, api.lid_size((lent = lid))]);
      assert.throws(() => shaken.close(), /in use/);
    }),
  );
  boxes.toReversed().forEach(api.box_shake);
  assert.deepEqual(heard, [[1, true, 5], [2, true, 5]]);
  assert.throws(() => api.lid_size(lent), /closed/);
  boxes.forEach(api.box_free);
});

test("a closure with no context takes a slot", async () => {
  const { api } = await kinds.instantiate();
  for (const more of [0, 1]) {
    api.remember((number) => number + more);
    assert.equal(api.call_remembered(10), 10 + more);
  }
  assert.throws(() => api.remember(() => 0), /more than the 2 closures/);
  api.remember_briefly(() => 0);
  api.remember_briefly(() => 0);
  assert.throws(() => api.call_remembered(10), /add `kept` to its hint/);
});

test("a trap or a closure's exception is what the caller gets", async () => {
  const [first, second] = [(await kinds.instantiate()).api, (await kinds.instantiate()).api];
  const box = first.box_new(1);
  assert.throws(() => first.crash(long), WebAssembly.RuntimeError);
  box.close();
  assert.throws(() => second.visit_words(long, () => assert.fail("stop")), /stop/);
  assert.throws(() => second.twice(1), /has trapped/);
});
