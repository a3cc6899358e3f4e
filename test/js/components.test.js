// The libraries of components.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as fragile from "./libraries/fragile.js";
import * as generator from "./libraries/generator.js";
import * as shout from "./libraries/shout.js";

const bytes = (text) => new TextEncoder().encode(text);

test("text goes in and out, and options last for one call", async () => {
  assert.equal(await shout.render("añ", { marks: 3n }), "Añ!!!");
  assert.equal(await shout.render(bytes("a").buffer, { marks: -1, loudness: 1.5 }), "A!!");
  assert.equal(await shout.render("\ufeffa", { marks: undefined }), "\ufeffA!");
  assert.deepEqual(await generator.render(), bytes("*"));
  assert.deepEqual(await fragile.render(bytes("ab"), { constructor: true }), bytes("bc"));
});

test("a rejection has its mode's name and its offset", async () => {
  await assert.rejects(shout.render("abc2"), (error) => {
    assert.ok(error instanceof shout.Rejection);
    assert.deepEqual([error.mode, error.offset], ["digit", 3]);
    assert.equal(error.message, "shout rejected its input as digit at byte 3: digits cannot be shouted");
    return true;
  });
  assert.equal(fragile.declaration.rejections[0].meaning, 'it ran after a trap */ "\n`${x}`');
});

test("bad options and input are named, and leave nothing set", async () => {
  for (const [options, message] of [
    [{ marks: 4 }, "marks is 4. Give a whole number from -1 to 3."],
    [{ marks: 0.5 }, "marks is 0.5. Give a whole number from -1 to 3."],
    [{ marks: 3, loudness: NaN }, "loudness is NaN. Give a number from 0 to 1.5."],
    [{ marks: 3, loudness: "1" }, 'loudness is "1". Give a number from 0 to 1.5.'],
    [{ marks: 3, mark: 1 }, "shout has no option mark. It has loudness, marks."],
    [3, "the options are 3. Give an object."],
  ]) {
    await assert.rejects(shout.render("a", options), { message });
    assert.equal(await shout.render("a"), "A!");
  }
  await assert.rejects(shout.render(Uint8Array.of(0xff)), /utf-8/);
  await assert.rejects(fragile.render(bytes("a"), { constructor: 1 }), /Give true or false/);
  await assert.rejects(fragile.render("a"), /takes bytes, but got a string/);
  await assert.rejects(fragile.render([1]), /expected bytes, but got Array/);
  await assert.rejects(generator.render(bytes("a")), /takes no input/);
});

// Reported in kleisauke/wasm-vips#106.
test("input past the capacity is refused before copying, with both sizes", async () => {
  const component = await fragile.load();
  assert.equal(component.render(new Uint8Array(8)).length, 8);
  const refusal = { name: "InputTooLarge", size: 9, capacity: 8, message: "the input is 9 bytes, but fragile takes at most 8" };
  assert.throws(() => component.render(new Uint8Array(9)), refusal);
  assert.throws(() => component.renderInPlace(9, () => assert.fail("it copied"), assert.fail), refusal);
  await assert.rejects(shout.render("é".repeat(9)), { size: 18, capacity: 16 });
});

// Reported in cornerstonejs/codecs#76.
test("a result owns its bytes, and only those", async () => {
  const component = await fragile.load();
  const first = component.render(bytes("first"));
  component.render(bytes("second"));
  component.release();
  assert.deepEqual(first, bytes("first"));
  assert.equal(first.buffer.byteLength, 5);
  assert.deepEqual(component.render(bytes("third")), bytes("third"));
});

test("what `fill` leaves unwritten is zero, and never an earlier input", async () => {
  const component = await fragile.load();
  component.render(bytes("secret"));
  assert.deepEqual(component.renderInPlace(6, (input) => input.set([1, 2]), (output) => [...output]), [1, 2, 0, 0, 0, 0]);
});

test("parts are joined, and one that shrinks before the copy is an error", async () => {
  const component = await fragile.load();
  assert.deepEqual(component.renderParts([bytes("sec"), bytes("ret").buffer], (output) => output.slice()), bytes("secret"));
  const buffer = new ArrayBuffer(6, { maxByteLength: 6 });
  const shrinking = {
    get constructor() {
      return buffer.resize(1);
    },
  };
  assert.throws(() => component.renderParts([new Uint8Array(buffer)], assert.fail, shrinking), TypeError);
});

test("a render within a render is refused", async () => {
  const component = await fragile.load();
  const nested = () => component.render(bytes("secret"));
  assert.throws(() => component.renderInPlace(6, nested, assert.fail), /fragile is already rendering/);
  assert.throws(() => component.renderInPlace(6, () => {}, nested), /fragile is already rendering/);
  assert.deepEqual(nested(), bytes("secret"));
});

test("a trapped instance is replaced", async () => {
  await assert.rejects(fragile.render(bytes("!")), (error) => error instanceof fragile.Trap && error.cause instanceof WebAssembly.RuntimeError);
  assert.deepEqual(await fragile.render(bytes("ok")), bytes("ok"));
});

test("the loader takes each kind of source, and recovers from a bad one", async () => {
  const url = new URL("./libraries/shout.wasm", import.meta.url);
  const wasm = readFileSync(url);
  const typed = new Response(wasm, { headers: { "content-type": "application/wasm" } });
  for (const source of [wasm, new Uint8Array(wasm).buffer, url, new Response(wasm), typed, new URL(`data:application/wasm;base64,${wasm.toString("base64")}`)]) {
    const component = await shout.load(source);
    assert.equal(component.render("a"), "A!");
    assert.equal(await shout.load(), component);
  }
  for (const [source, message] of [
    [new Response("", { status: 404 }), /cannot load shout\.wasm .*status 404/],
    [bytes("<!doctype html>"), /cannot load shout\.wasm .*CompileError/],
    ["shout.wasm", /of type string.* a URL/],
    [readFileSync("libraries/fragile.wasm"), /another input than shout\.wasm/],
  ]) {
    await assert.rejects(shout.load(source), message);
    assert.equal(await shout.render("a"), "A!");
  }
});
