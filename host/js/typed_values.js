// Checks the arguments of a typed call, and copies values in and out. It trusts no pointer or length that the module gives.

import { bytesOf, typeName } from "./memory.js";

/** @import { TypedInstance } from "./typed.js" */
/** @typedef {{new (length: number): ArrayBufferView & ArrayLike<any>, BYTES_PER_ELEMENT: number, name: string}} NumberArrayType */

// Below this, a loop is quicker than a call of the encoder or the decoder.
const SHORT_TEXT = 24;
const MOST_COPIES = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class TypedValues {
  /** The function's. */
  name = "";
  /** Whether the library keeps the arguments that are placed next. */
  keeping = false;
  /** The length of the last text or array that was placed. */
  placed = 0;
  /** Bytes of text. */
  copied = 0;

  /** @param {TypedInstance} instance */
  constructor(instance) {
    this.instance = instance;
  }

  /**
   * @param {string} name
   * @param {string} wanted
   */
  wrongType(name, wanted) {
    return new TypeError(`${this.name}: ${name} must be ${wanted}`);
  }

  /**
   * @param {string} name
   * @param {any} value
   * @param {number} min
   * @param {number} max
   */
  integer(name, value, min, max) {
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw this.wrongType(name, `a whole number from ${min} to ${max}`);
  }

  /**
   * @param {string} name
   * @param {any} value
   * @param {boolean} signed
   */
  big(name, value, signed) {
    const big = Number.isSafeInteger(value) ? BigInt(value) : value;
    if (typeof big === "bigint" && big === (signed ? BigInt.asIntN(64, big) : BigInt.asUintN(64, big))) return big;
    throw this.wrongType(name, `a bigint or a safe integer that fits in 64 ${signed ? "signed" : "unsigned"} bits`);
  }

  /**
   * @param {string} name
   * @param {any} value
   * @param {"number" | "boolean" | "object"} type
   */
  checked(name, value, type) {
    if (typeof value === type && value !== null) return value;
    throw this.wrongType(name, type === "object" ? "an object" : `a ${type}`);
  }

  /**
   * @param {string} name
   * @param {number} length
   * @param {number} limit
   */
  length(name, length, limit) {
    if (length <= limit) return length;
    throw new RangeError(`${this.name}: ${name} has a length of ${length}, and the function takes at most ${limit}`);
  }

  /**
   * Returns all of memory, if it has the range.
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    const { bytes } = this.instance;
    if (address + size <= bytes.length) return bytes;
    throw new RangeError(`${this.name}: the module gave a bad pointer or length: ${size} bytes at ${address} lie outside its memory`);
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  data(address, size) {
    this.bytes(address, size);
    return this.instance.data;
  }

  /** @param {number} address */
  word(address) {
    return this.data(address, 4).getUint32(address, true);
  }

  /**
   * Returns the address of so many bytes, which last until the call ends.
   * @param {number} size
   */
  room(size) {
    const { instance } = this;
    // No two arguments share an address, even if they are empty.
    const rounded = size + 16 - (size % 16);
    if (!this.keeping && rounded <= instance.limit - instance.top) return (instance.top += rounded) - rounded;
    const block = size < 2 ** 32 ? instance.raw.exports.malloc(size || 1) >>> 0 : 0;
    if (!block) throw new RangeError(`${this.name}: the module is out of memory for an argument of ${size} bytes. Pass less, or raise its \`max_memory\`.`);
    instance.held.push({ block, callback: 0, key: 0, kept: this.keeping });
    return block;
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  zeros(address, size) {
    this.bytes(address, size).fill(0, address, address + size);
  }

  /**
   * @param {string} name
   * @param {unknown} text
   * @param {boolean} sized Whether its length goes with it, so that it may hold a NUL.
   */
  putText(name, text, sized) {
    this.placed = 0;
    if (text === null) return 0;
    if (typeof text !== "string") throw this.wrongType(name, "a string");
    if (!sized && text.includes("\0")) throw new RangeError(`${this.name}: ${name} has a NUL, where C would take it to end`);
    // A long text is measured, so that it takes no more room than it needs.
    const encoded = this.keeping || text.length > 1000 ? encoder.encode(text) : null;
    const most = (encoded ? encoded.length : 3 * text.length) + 1;
    const address = this.room(most);
    const bytes = this.bytes(address, most);
    let size = 0;
    if (encoded) {
      bytes.set(encoded, address);
      size = encoded.length;
    } else {
      for (let code; text.length < 2 * SHORT_TEXT && size < text.length && (code = text.charCodeAt(size)) < 128; size++) bytes[address + size] = code;
      if (size < text.length) size = encoder.encodeInto(text, bytes.subarray(address, address + most)).written;
    }
    bytes[address + (this.placed = size)] = 0;
    return address;
  }

  /**
   * @param {number} address
   * @param {number} [size] By default, up to the NUL.
   */
  text(address, size) {
    if (!address) return null;
    const bytes = this.bytes(address, size ?? 0);
    let short = "";
    for (let n = 0, code; (size ?? n) <= SHORT_TEXT; short += String.fromCharCode(code), n++) {
      code = bytes[address + n];
      if (size === undefined ? code === 0 : n === size) return short;
      if (!(code < 128)) break;
    }
    const end = size === undefined ? bytes.indexOf(0, address) : address + size;
    if (end < 0) throw new RangeError(`${this.name}: the module gave a bad pointer: the text at ${address} has no NUL before the end of its memory`);
    // An array may point to one long text any number of times.
    if ((this.copied += end - address) > MOST_COPIES * bytes.length) throw new RangeError(`${this.name}: the module's texts are together over ${MOST_COPIES} times the size of its memory`);
    return decoder.decode(bytes.subarray(address, end));
  }

  /**
   * Checks an array's type. Any view or buffer serves as bytes.
   * @param {string} name
   * @param {any} array
   * @param {NumberArrayType | ArrayConstructor} Type
   * @param {number} [count] That of an array in a struct.
   * @returns {any}
   */
  array(name, array, Type, count) {
    if (array === null && !count) return null;
    if (Type === Uint8Array && (ArrayBuffer.isView(array) || typeName(array) === "ArrayBuffer")) array = array instanceof Uint8Array ? array : bytesOf(array);
    else if (typeName(array) !== Type.name) throw this.wrongType(name, `of the type ${Type.name}`);
    if (count && array.length !== count) throw this.wrongType(name, `of length ${count}`);
    return array;
  }

  /**
   * Returns room for an array, with a zero element after it.
   * @param {ArrayLike<unknown> | null} array
   * @param {number} size
   */
  place(array, size) {
    const length = array?.length ?? 0;
    const address = array ? this.room((length + 1) * size) : 0;
    if (array) this.zeros(address + length * size, size);
    return address;
  }

  /**
   * Returns an array for one that the module has.
   * @param {number} address
   * @param {number} count
   * @param {number} size
   * @param {NumberArrayType | ArrayConstructor} Type
   */
  make(address, count, size, Type) {
    return address ? this.bytes(address, count * size) && new Type(count) : null;
  }

  /**
   * @param {ArrayLike<unknown> | null} array
   * @param {number} count How many elements the module says that it has written.
   */
  filled(array, count) {
    if (count <= (array?.length ?? 0)) return count;
    throw new RangeError(`${this.name}: the module says that it has written ${count} elements to a buffer of ${array?.length ?? 0}`);
  }

  /**
   * @param {number} address
   * @param {ArrayBufferView | null} numbers
   */
  writeNumbers(address, numbers) {
    if (numbers) this.bytes(address, numbers.byteLength).set(numbers instanceof Uint8Array ? numbers : bytesOf(numbers), address);
    return address;
  }

  /**
   * @param {number} address
   * @param {any} numbers
   * @param {number} [count]
   */
  readNumbers(address, numbers, count = numbers?.length) {
    const size = count * numbers?.BYTES_PER_ELEMENT;
    if (size) (numbers instanceof Uint8Array ? numbers : bytesOf(numbers)).set(this.bytes(address, size).subarray(address, address + size));
    return numbers;
  }

  /**
   * @param {number} address
   * @param {unknown[] | null} elements
   * @param {number} size
   * @param {(address: number, element: any) => void} write
   */
  writeEach(address, elements, size, write) {
    for (let n = 0, count = elements?.length ?? 0; n < count; n++) write(address + n * size, elements?.[n]);
    return address;
  }

  /**
   * @param {number} address
   * @param {unknown[] | null} elements
   * @param {number} size
   * @param {(address: number) => unknown} read
   * @param {number} [count]
   */
  readEach(address, elements, size, read, count = elements?.length ?? 0) {
    for (let n = 0; elements && n < count; n++) elements[n] = read(address + n * size);
    return elements;
  }
}
