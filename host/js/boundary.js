// Watches the calls into and out of one instance, for failures and for throws.

import { reportOf } from "./report.js";
import { explain } from "./traps.js";

/** A `wasm_throw`, a `longjmp` or a C++ exception that reached an import. */
export class Thrown extends Error {
  name = "Thrown";

  /**
   * @param {string} module
   * @param {number} code
   * @param {string} [what]
   */
  constructor(module, code, what) {
    super(what ? `${module}: ${what}` : `${module} threw ${code}`);
    this.code = code;
    this.what = what;
  }
}

/** @typedef {ReturnType<typeof boundary>} Boundary */

/** @param {string} name The module's. */
export function boundary(name) {
  /** @type {{cause: unknown} | undefined} What left the module's code halfway. */
  let failure;
  /** @type {WebAssembly.Global | undefined} The code in flight, if a throw can reach the host. */
  let thrown;
  /** @type {WebAssembly.Global} */
  let stack;
  /** @type {Record<string, any>} */
  let rawExports;
  let stackAtRest = 0;
  let importsRunning = 0;
  /** @type {WeakMap<any, number>} Only this instance's own throws may go on unwinding. */
  const codes = new WeakMap();

  function checkAlive() {
    if (failure) throw new Error(`this instance of ${name} has trapped or exited. Instantiate another.`, failure);
  }

  /**
   * @param {WebAssembly.Global} inFlight
   * @param {number} stackBefore
   * @param {string} [what]
   */
  function land(inFlight, stackBefore, what) {
    const error = new Thrown(name, inFlight.value, what);
    codes.set(error, error.code);
    inFlight.value = 0;
    stack.value = stackBefore;
    return error;
  }

  /** Comes just before a call of an export, and returns the stack pointer. To read a global is slow. */
  function enter() {
    checkAlive();
    return thrown && importsRunning ? stack.value : stackAtRest;
  }

  /**
   * Follows a call that has returned.
   * @param {number} stackBefore
   */
  function leave(stackBefore) {
    if (thrown?.value) throw land(thrown, stackBefore);
  }

  /**
   * Takes the exception of a call, and returns the one to throw.
   * @param {unknown} cause
   * @param {number} stackBefore
   */
  function abandon(cause, stackBefore) {
    const isFirst = !failure;
    failure ??= { cause };
    try {
      explain(cause, rawExports);
      const report = isFirst && reportOf(rawExports);
      if (!thrown || !report || !importsRunning || report.isFatal) return cause;
      const error = land(thrown, stackBefore, report.text);
      failure = undefined;
      return error;
    } catch {
      // The stack may be full. An outer call then explains it.
      return cause;
    }
  }

  return {
    isAlive: () => !failure,
    enter,
    leave,
    abandon,

    /** @param {Record<string, any>} exports */
    attach(exports) {
      rawExports = exports;
      thrown = exports["rules_wasm_c.thrown"];
      stack = exports["rules_wasm_c.stack"];
      stackAtRest = stack?.value ?? 0;
    },

    /**
     * @param {Function} exported
     * @returns {Function} It takes converted arguments, so that any exception is the module's.
     */
    inward: (exported) => (/** @type {unknown[]} */ ...values) => {
      const stackBefore = enter();
      let result;
      try {
        result = exported(...values);
      } catch (cause) {
        throw abandon(cause, stackBefore);
      }
      leave(stackBefore);
      return result;
    },

    /**
     * @param {Function} imported
     * @returns {Function}
     */
    outward: (imported) => (/** @type {unknown[]} */ ...values) => {
      let result;
      importsRunning++;
      try {
        result = imported(...values);
      } catch (error) {
        if (!thrown || !codes.has(error)) throw error;
        thrown.value = codes.get(error);
        // Unlike 0 and 0n, this converts to a zero of every type.
        result = false;
      } finally {
        importsRunning--;
      }
      // The import may have swallowed the failure of a nested call.
      checkAlive();
      return result;
    },
  };
}
