// What typed calls keep with an instance. internal/capi describes the area that it shares with the module's glue.

import { TypedCall } from "./typed_call.js";

/** @import { Boundary } from "./boundary.js" */
/** @import { Handle } from "./typed_handle.js" */
/** @import { RawInstance, TypedDeclaration } from "./types.js" */
/** @typedef {{block: number, callback: number, key: number, kept: boolean}} Resource A block of the module's heap, or if that is 0 a closure. */

const GLUE = "wasm_api_";

export class TypedInstance {
  /** @type {Resource[]} Calls nest, and each takes back what it has added to this and to `inUse`. */
  held = [];
  /** @type {Handle[]} */
  inUse = [];
  /** @type {Map<number, Handle>[]} By type and address. */
  handles = [];
  /** @type {Map<number, Function>[]} By callback and key. */
  closures = [];
  lastKey = 0;
  /** @type {TypedCall} The first that is not running. To make one for each call would take longer than a short call does. */
  idle = new TypedCall(this);
  #bytes = new Uint8Array();
  #data = new DataView(this.#bytes.buffer);

  /**
   * @param {TypedDeclaration} declaration
   * @param {RawInstance} raw
   * @param {RawInstance["exports"]} unguarded Each typed function calls its own, which an engine can then inline.
   * @param {Boundary} boundary
   */
  constructor(declaration, raw, unguarded, boundary) {
    this.declaration = declaration;
    this.raw = raw;
    this.boundary = boundary;
    this.isAlive = boundary.isAlive;
    this.area = raw.addresses[`${GLUE}area`];
    this.top = this.area + declaration.scratch;
    this.limit = this.top + declaration.scratchSize;
    const { api, callbacks } = declaration.bind(this, unguarded);
    this.api = api;
    this.callbacks = callbacks;
  }

  /** Growth empties the old views. */
  get bytes() {
    if (this.#bytes.length === 0) this.#data = new DataView((this.#bytes = new Uint8Array(this.raw.memory.raw.buffer)).buffer);
    return this.#bytes;
  }

  /** It is current once `bytes` has been read. */
  get data() {
    return this.#data;
  }

  /** @param {string} name */
  begin(name) {
    const call = this.idle;
    this.idle = call.inner ??= new TypedCall(this);
    call.begin(name);
    return call;
  }

  /** @param {Resource} resource */
  release({ block, callback, key }) {
    if (!block) this.closures[callback].delete(key);
    else if (this.isAlive()) this.raw.exports.free(block);
  }

  /**
   * @param {number} callback
   * @param {number} key
   */
  serve(callback, key) {
    const closure = this.closures[callback]?.get(key >>> 0);
    if (!closure) throw new Error("the module called a closure that is no longer alive. If the library keeps it after the call that takes it, add `kept` to its hint.");
    this.callbacks[callback](closure);
  }

  /** The instance as its user sees it, without the glue. */
  get visible() {
    const own = (/** @type {object} */ all) => Object.fromEntries(Object.entries(all).filter(([name]) => !name.startsWith(GLUE)));
    return { ...this.raw, exports: own(this.raw.exports), addresses: own(this.raw.addresses), api: this.api };
  }
}
