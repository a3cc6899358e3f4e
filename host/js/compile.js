// Finds and compiles a module, in Node, a page or a worker.

/** @import { Source } from "./types.js" */

/**
 * @param {URL} url
 * @returns {Promise<Source>}
 */
async function read(url) {
  // A bundler inlines a small module, and a strict CSP does not let it be fetched.
  if (url.protocol === "data:") return Uint8Array.from(atob(url.pathname.split(",")[1]), (letter) => letter.charCodeAt(0));
  // An import of node:fs would trouble every bundler.
  const files = url.protocol === "file:" && /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
  return files ? files.readFile(url) : fetch(url);
}

/**
 * @param {Source} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compileSource(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return WebAssembly.compile(/** @type {BufferSource} */ (source));
  if (source instanceof URL) return compileSource(await read(source));
  const response = /** @type {Response} */ (source);
  if (!response.headers) throw new TypeError(`the source is of type ${typeof source}`);
  if (!response.ok) throw new Error(`${response.url} has status ${response.status}`);
  return response.headers.get("content-type") === "application/wasm" ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {string} name
 * @param {() => Source} locate Not called if there is a source, since some hosts have no `import.meta.url`.
 * @param {Source} [source]
 */
export async function compile(name, locate, source) {
  try {
    return await compileSource(source ?? locate());
  } catch (cause) {
    throw new Error(`cannot load ${name}.wasm (${cause}). Give that file as a WebAssembly.Module, bytes, a URL or a Response.`, { cause });
  }
}
