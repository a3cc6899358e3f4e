// Calls a qip_component.

import { compile } from "./compile.js";
import { InputTooLarge, Rejection, Trap } from "./errors.js";
import { bytesOf, Memory, textOf } from "./memory.js";
import { explain } from "./traps.js";
import { uniformValues } from "./uniforms.js";

/** @import * as types from "./types.js" */
/** @typedef {types.Component<types.Bytes | string | undefined, Uint8Array | string, object>} AnyComponent */
/**
 * @template T
 * @typedef {(region: Uint8Array<ArrayBuffer>) => T} Visitor
 */

const PAGE = 65536;

/** An instance whose memory has grown by more than this is left to the garbage collector between calls. */
const KEPT_GROWTH = 16 << 20;

/**
 * Makes an instance. The module may be a build with other capacities.
 * @param {types.ComponentDeclaration} declaration
 * @param {WebAssembly.Module} module
 */
function open(declaration, module) {
  const exports = /** @type {Record<string, any>} */ (new WebAssembly.Instance(module).exports);
  const memory = new Memory(() => exports.memory);
  const [inputCapacity, outputCapacity] = /** @type {const} */ (["input", "output"]).map((side) => {
    const port = declaration[side];
    if (!port) return 0;
    const capacity = exports[`${side}_${port.utf8 ? "utf8" : "bytes"}_cap`];
    const typeAt = exports[`${side}_content_type_ptr`];
    if (!capacity || port.contentType !== (typeAt ? memory.text(typeAt(), exports[`${side}_content_type_size`]()) : "")) {
      throw new TypeError(`the module has another ${side} than ${declaration.name}.wasm. Give that file.`);
    }
    return capacity() >>> 0;
  });
  const absent = declaration.uniforms.find(({ key }) => !exports[`uniform_set_${key}`]);
  if (absent) throw new TypeError(`the module has no uniform ${absent.key}, so it is not ${declaration.name}.wasm. Give that file.`);
  return { exports, memory, inputCapacity, outputCapacity, initialSize: memory.raw.buffer.byteLength };
}

/**
 * @param {Uint8Array[]} parts
 * @param {Uint8Array} whole
 */
function join(parts, whole) {
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
}

/** @implements {AnyComponent} */
class Component {
  #declaration;
  #module;
  /** @type {ReturnType<typeof open> | undefined} */
  #instance;
  /** @type {WeakRef<ReturnType<typeof open>> | undefined} */
  #resting;
  #rendering = false;

  /**
   * @param {types.ComponentDeclaration} declaration
   * @param {WebAssembly.Module} module
   */
  constructor(declaration, module) {
    this.#declaration = declaration;
    this.#module = module;
    this.#instance = open(declaration, module);
  }

  /** @type {AnyComponent["render"]} */
  render(input, options) {
    const bytes = this.#inputBytes(input);
    const take = (/** @type {Uint8Array} */ output) => (this.#declaration.output.utf8 ? textOf(output) : output.slice());
    return this.renderParts([bytes], take, options);
  }

  /** @type {AnyComponent["renderInPlace"]} */
  renderInPlace(size, fill, take, options) {
    // The region still holds an earlier input.
    return this.#renderAlone(size, (region) => fill(region.fill(0)), take, options);
  }

  /** @type {AnyComponent["renderParts"]} */
  renderParts(parts, take, options) {
    // These views are our own, so each either fills its length or makes `set` throw. That saves the clearing.
    const views = parts.map(bytesOf);
    const size = views.reduce((sum, view) => sum + view.length, 0);
    return this.#renderAlone(size, (region) => join(views, region), take, options);
  }

  release() {
    this.#instance = this.#resting = undefined;
  }

  /** Memory cannot shrink. So one large job after another reuses it, and a program that goes on to other work gets it back. */
  #rest() {
    const instance = this.#instance;
    if (!instance || instance.memory.raw.buffer.byteLength - instance.initialSize <= KEPT_GROWTH) return;
    this.release();
    // Workers from before May 2025 lack the class.
    if (globalThis.WeakRef) this.#resting = new WeakRef(instance);
  }

  /**
   * A render within another would leave its bytes in the other's input or output.
   * @template T
   * @param {[size: number, fill: Visitor<void>, take: Visitor<T>, options?: object]} call
   */
  #renderAlone(...call) {
    if (this.#rendering) throw new Error(`${this.#declaration.name} is already rendering. Call it after that has returned.`);
    this.#rendering = true;
    try {
      return this.#render(...call);
    } finally {
      this.#rendering = false;
      this.#rest();
    }
  }

  /**
   * @template T
   * @param {number} size
   * @param {Visitor<void>} fill Writes every byte.
   * @param {Visitor<T>} take
   */
  #render(size, fill, take, options = {}) {
    const { name, rejections } = this.#declaration;
    // Nothing may throw between the setters and the render, or their values would reach the next call.
    const values = uniformValues(this.#declaration, options);
    const { exports, memory, inputCapacity, outputCapacity } = (this.#instance ??= this.#resting?.deref() ?? open(this.#declaration, this.#module));
    if (size > inputCapacity) throw new InputTooLarge(name, size, inputCapacity);
    const inputAt = exports.input_ptr?.() ?? 0, lacking = inputAt + size - memory.raw.buffer.byteLength;
    // Only a growing component's memory can be too small.
    if (lacking > 0) memory.raw.grow(Math.ceil(lacking / PAGE));
    fill(memory.view(inputAt, size));

    let result;
    try {
      for (const [key, value] of values) exports[`uniform_set_${key}`](value);
      result = exports.render(size);
    } catch (cause) {
      this.release();
      explain(cause, exports);
      throw new Trap(name, cause);
    }
    const low = Number(result & 0xffffffffn);
    if (result < 0n && rejections.length) throw new Rejection(name, rejections[low % rejections.length], Math.floor(low / rejections.length), size);
    if (result < 0n || low > outputCapacity) throw new Error(`${name} broke the component contract: render returned ${result}`);
    return take(memory.view(Number(result >> 32n), low));
  }

  /** @param {types.Bytes | string | undefined} input */
  #inputBytes(input) {
    const { name, input: port } = this.#declaration;
    if (!port && input !== undefined) throw new TypeError(`${name} takes no input. Pass undefined.`);
    if (!port) return new Uint8Array();
    if (typeof input === "string" && !port.utf8) throw new TypeError(`${name} takes bytes, but got a string. Read the file, or encode the text.`);
    const bytes = bytesOf(/** @type {types.Bytes | string} */ (input));
    // The host answers for well-formed text.
    if (port.utf8 && typeof input !== "string") textOf(bytes, true);
    return bytes;
  }
}

/**
 * The component that each library's `load` would give at once.
 * @type {WeakMap<types.ComponentDeclaration, AnyComponent>}
 */
export const loaded = new WeakMap();

/**
 * Makes a library's `load`.
 * @param {types.ComponentDeclaration} declaration
 * @param {() => types.Source} locate
 * @returns {(source?: types.Source) => Promise<AnyComponent>}
 */
export function loader(declaration, locate) {
  /** @type {Promise<Component> | undefined} */
  let current;
  return (source) => {
    if (current && source === undefined) return current;
    const loading = compile(declaration.name, locate, source).then((module) => new Component(declaration, module));
    loaded.delete(declaration);
    loading.then(
      (component) => current === loading && loaded.set(declaration, component),
      // The next call tries again.
      () => current === loading && (current = undefined),
    );
    return (current = loading);
  };
}
