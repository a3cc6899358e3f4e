// Says what a trap means in C. Each engine has its own words for each kind.

import { reportOf } from "./report.js";

const MEMORY = /^(memory access out of bounds|index out of bounds|Out of bounds memory access( \(.*\))?)$/;
const CALL = /^(null function.*|.*signature mismatch|table index is out of bounds|indirect call to null|.*call_indirect.*)$/;
const UNREACHABLE = /^(unreachable( executed)?|Unreachable code should not be executed.*)$/;
const DEPTH = /^(Maximum call stack size exceeded\.?|too much recursion)$/;

/** @param {Error} error */
function caller(error) {
  const innermost = error.stack?.split("\n")[1] ?? "";
  return /^ +at (?:module\.)?(.+) \(\S+:wasm-function/.exec(innermost)?.[1] ?? "a function (build with `names = True` to see which)";
}

/**
 * @param {Error} error
 * @param {Record<string, any>} exports
 */
function meaning(error, exports) {
  if (DEPTH.test(error.message)) return "The calls are nested deeper than the engine allows, which `stack` does not change. Look for an endless recursion.";
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  if (UNREACHABLE.test(error.message)) return reportOf(exports)?.text;
  if (MEMORY.test(error.message) && exports["rules_wasm_c.overflowed"]?.()) {
    return "This is a stack overflow: the C stack is used up. Raise the module's `stack`, or look for an endless recursion.";
  }
  if (CALL.test(error.message)) {
    return `${caller(error)} called through a function pointer that is null, damaged or of another type. Give a function of another type a wrapper.`;
  }
}

/**
 * Adds a line to the message of an engine's error, which then matches no pattern above.
 * @param {unknown} error
 * @param {Record<string, any>} exports Those of the instance that it left.
 */
export function explain(error, exports) {
  if (!(error instanceof Error)) return;
  const { message, stack } = error;
  const added = meaning(error, exports);
  if (!added) return;
  const longer = `${message}\n${added}`;
  // V8's stack starts with the message, and is what Node prints.
  error.stack = stack?.replace(message, () => longer);
  error.message = longer;
}
