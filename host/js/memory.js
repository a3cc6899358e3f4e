// Checked access to a module's memory.

/** @import * as types from "./types.js" */

/** Unlike `instanceof`, this knows the objects of another realm. */
export const typeName = (/** @type {unknown} */ value) => Object.prototype.toString.call(value).slice(8, -1);

/**
 * Views bytes, or encodes text.
 * @param {types.Bytes | string} data
 * @returns {Uint8Array}
 */
export function bytesOf(data) {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeName(data) === "ArrayBuffer") return new Uint8Array(data);
  throw new TypeError(`expected bytes, but got ${typeName(data)}. Pass a Uint8Array or an ArrayBuffer.`);
}

/**
 * Decodes UTF-8, and keeps a byte order mark.
 * @param {Uint8Array} bytes
 * @param {boolean} [fatal] Whether ill-formed text throws.
 */
export const textOf = (bytes, fatal = false) => new TextDecoder("utf-8", { fatal, ignoreBOM: true }).decode(bytes);

/** @implements {types.Memory} */
export class Memory {
  #find;

  /** @param {() => WebAssembly.Memory} find */
  constructor(find) {
    this.#find = find;
  }

  get raw() {
    return this.#find();
  }

  /** @type {types.Memory["view"]} */
  view(address, size) {
    const { buffer } = this.raw;
    // A pointer past 2 GiB arrives as a negative i32.
    const start = address === (address | 0) ? address >>> 0 : address;
    if (start !== start >>> 0 || size !== size >>> 0 || start + size > buffer.byteLength) {
      throw new RangeError(`${size} bytes at ${start} are not within the module's ${buffer.byteLength} bytes of memory`);
    }
    return new Uint8Array(buffer, start, size);
  }

  /** @type {types.Memory["read"]} */
  read(address, size) {
    return this.view(address, size).slice();
  }

  /** @type {types.Memory["text"]} */
  text(address, size) {
    if (size === undefined) {
      const { buffer, byteOffset } = this.view(address, 0);
      size = new Uint8Array(buffer, byteOffset).indexOf(0);
      if (size < 0) throw new RangeError(`the text at ${byteOffset} has no NUL before the end of memory`);
    }
    return textOf(this.view(address, size));
  }

  /** @type {types.Memory["write"]} */
  write(address, data) {
    const bytes = bytesOf(data);
    this.view(address, bytes.length).set(bytes);
    return bytes.length;
  }
}
