// Instantiates any wasm_module.

import { boundary } from "./boundary.js";
import { compile } from "./compile.js";
import { Memory } from "./memory.js";

/** @import { InstanceOptions, ModuleDeclaration, Wasi } from "./types.js" */
/** @typedef {InstanceOptions & {imports?: Record<string, Record<string, Function>>, wasi?: Wasi}} Options */

/**
 * @param {ModuleDeclaration} declaration
 * @param {WebAssembly.Module} module
 * @param {Options} options
 * @param {Memory} memory
 * @param {(imported: Function) => Function} outward
 * @param {Function} callback Serves the closures of typed calls.
 */
function link(declaration, module, { imports, wasi }, memory, outward, callback) {
  // With no prototype, any name is a plain key.
  const linked = Object.create(null);
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    linked[from] ??= Object.create(null);
    if (kind === "memory") {
      linked[from][name] = memory.raw;
    } else if (declaration.wasi && from === "wasi_snapshot_preview1") {
      const imported = /** @type {any} */ (wasi).wasiImport[name];
      // The engine names one that is missing.
      linked[from][name] = imported && outward(imported);
    } else if (declaration.typed && from === "rules_wasm_c" && name === "callback") {
      linked[from][name] = outward(callback);
    } else if (typeof imports?.[from]?.[name] === "function") {
      linked[from][name] = outward(imports[from][name].bind(imports[from], memory));
    } else {
      throw new TypeError(`${declaration.name} imports ${from}.${name}. Give that function in \`imports\`.`);
    }
  }
  return linked;
}

/**
 * @param {ModuleDeclaration} declaration
 * @param {() => URL} locate
 * @param {Options} [options]
 */
export async function instantiate(declaration, locate, options = {}) {
  const { name, functions, addresses, importedMemory } = declaration;
  const wasi = declaration.wasi ? options.wasi : null;
  if (declaration.wasi && !wasi) throw new TypeError(`${name} uses WASI. Give a host for it as \`wasi\`, such as the one in node:wasi.`);
  if (options.memory && !importedMemory) throw new TypeError(`${name} has its own memory. Take out \`memory\`, or build it with import_memory.`);

  const module = await compile(name, locate, options.source);
  const present = WebAssembly.Module.exports(module).map((entry) => entry.name);
  const absent = [...functions.keys(), ...addresses].find((key) => !present.includes(key));
  if (absent !== undefined) throw new TypeError(`the module does not export ${absent}, so it is not ${name}.wasm. Give that file.`);

  let raw = importedMemory && (options.memory ?? new WebAssembly.Memory(importedMemory));
  const memory = new Memory(() => {
    if (!raw) throw new Error(`${name} is still running its constructors, so its memory is out of reach. Build it with import_memory.`);
    return raw;
  });
  // A WASI host serves no call until it has the memory, which it looks for among the exports.
  const isCommand = functions.has("_start");
  const initializeWasi = () => isCommand || wasi?.initialize({ exports: { memory: raw } });
  if (raw) initializeWasi();
  const border = boundary(name);
  const { attach, inward, outward } = border;
  const serve = (/** @type {number} */ callback, /** @type {number} */ key) => typed?.serve(callback, key);
  const instance = await WebAssembly.instantiate(module, link(declaration, module, options, memory, outward, serve)).catch((cause) => {
    if (raw || cause.code !== "ERR_WASI_NOT_STARTED") throw cause;
    throw new Error(`a constructor of ${name} calls WASI while its memory is out of reach. Build it with import_memory.`, { cause });
  });
  const exports = /** @type {Record<string, any>} */ (instance.exports);
  attach(exports);
  if (!raw) {
    raw = exports.memory;
    initializeWasi();
  }
  const guarded = Object.fromEntries([...functions].map(([key, converting]) => [key, converting(inward(exports[key]))]));
  const untyped = {
    exports: guarded,
    addresses: Object.fromEntries(addresses.map((key) => [key, exports[key].value >>> 0])),
    memory,
    ...(wasi && isCommand && { start: () => wasi.start({ exports: { _start: guarded._start, memory: raw } }) ?? 0 }),
  };
  const typed = declaration.typed?.(untyped, exports, border);
  return typed?.visible ?? untyped;
}
