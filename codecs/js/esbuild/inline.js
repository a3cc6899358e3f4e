// Loads a module that esbuild has put in a bundle for Node.

import { loader } from "../growing/runtime/component.js";

/** @import { ComponentDeclaration, Source } from "../growing/runtime/types.js" */

/**
 * With no `--target`, esbuild unpacks the bytes with a function that came in Node 25.
 * It is lent for this one synchronous call, so no other code sees it.
 * @param {() => Source} unpack
 */
function withFromBase64(unpack) {
  if ("fromBase64" in Uint8Array) return unpack();
  Object.assign(Uint8Array, { fromBase64: (/** @type {string} */ text) => Buffer.from(text, "base64") });
  try {
    return unpack();
  } finally {
    Reflect.deleteProperty(Uint8Array, "fromBase64");
  }
}

/**
 * @param {ComponentDeclaration} declaration
 * @param {() => Source} unpack
 * @returns {ReturnType<typeof loader>}
 */
export function inlineLoader(declaration, unpack) {
  const load = loader(declaration, () => withFromBase64(unpack));
  return (source) =>
    load(source).catch((cause) => {
      if (source) throw cause;
      throw new Error(`${cause.message} Or bundle with esbuild 0.27.2 or later, or give an earlier one --packages=external.`, { cause });
    });
}
