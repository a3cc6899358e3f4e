// The life of one typed call, or of one call of a closure: what it takes from the module, and gives back at its end.

import { Handle } from "./typed_handle.js";
import { TypedValues } from "./typed_values.js";

const MESSAGE_OFFSET = 0;
const CODE_OFFSET = 8;
const VALUES_OFFSET = 16;
const REFUSED = 2;

/** A failure that the library has reported. */
export class LibraryError extends Error {
  name = "LibraryError";

  /**
   * @param {string} name
   * @param {string} text
   * @param {number} code
   * @param {Record<string, number>} details
   */
  constructor(name, text, code, details) {
    const numbers = Object.entries({ ...(code && { code }), ...details }).map((entry) => entry.join(" "));
    super((text ? `${name}: ${text}` : `${name} failed`) + (numbers.length ? ` (${numbers.join(", ")})` : ""));
    this.function = name;
    this.code = code;
    this.details = details;
  }
}

export class TypedCall extends TypedValues {
  /** Whether the library may have seen the arguments. */
  entered = false;
  succeeded = false;
  releases = false;
  /** @type {Handle | null} Its closing frees the kept arguments. With none, they live as long as the instance. */
  keeper = null;
  /** Whether the keeper is a handle that the call should make. If it makes none, nothing is kept. */
  awaitsKeeper = false;
  /** @type {Handle[] | null} */
  closes = null;
  /** @type {Handle[] | null} */
  lent = null;
  /** Of the closures that share a context pointer. */
  key = 0;
  /** Whether the export is running, so that any exception is the module's. */
  running = false;
  stackBefore = 0;
  /** What the instance had at the start. */
  top = 0;
  held = 0;
  inUse = 0;
  /** @type {TypedCall | null} Serves the calls that are made during this one. */
  inner = null;

  /** @param {string} name */
  begin(name) {
    const { instance } = this;
    this.name = name;
    this.entered = this.succeeded = this.releases = this.awaitsKeeper = this.keeping = this.running = false;
    this.keeper = this.closes = this.lent = null;
    this.key = this.copied = 0;
    this.top = instance.top;
    this.held = instance.held.length;
    this.inUse = instance.inUse.length;
  }

  enter() {
    this.stackBefore = this.instance.boundary.enter();
    this.entered = this.running = true;
  }

  leave() {
    this.running = false;
    this.instance.boundary.leave(this.stackBefore);
  }

  /**
   * Returns the exception to throw in the place of one that was caught.
   * @param {unknown} error
   */
  caught(error) {
    return this.running ? this.instance.boundary.abandon(error, this.stackBefore) : error;
  }

  /**
   * Throws if a wrapper has failed.
   * @param {number} status
   * @param {boolean} releases
   * @param {string[]} [details]
   */
  wrapped(status, releases, details) {
    this.releases = releases;
    if (status) throw this.#failure(status, details);
  }

  /**
   * @param {number} status
   * @param {string[]} [details]
   */
  #failure(status, details) {
    const { area } = this.instance;
    const number = (/** @type {number} */ offset) => Number(this.data(area + offset, 8).getBigInt64(area + offset, true));
    const text = this.text(this.word(area + MESSAGE_OFFSET))?.trim() ?? "";
    this.entered = status !== REFUSED;
    if (!this.entered) return new RangeError(`${this.name}: ${text}`);
    return new LibraryError(this.name, text, number(CODE_OFFSET), Object.fromEntries((details ?? []).map((name, n) => [name, number(VALUES_OFFSET + 8 * n)])));
  }

  end() {
    const { instance } = this;
    instance.top = this.top;
    while (instance.inUse.length > this.inUse) instance.inUse.pop();
    try {
      if (this.releases || instance.held.length > this.held || this.closes || this.lent) this.#tidy();
    } finally {
      instance.idle = this;
    }
  }

  #tidy() {
    const { instance } = this;
    if (this.releases && instance.isAlive()) instance.raw.exports.wasm_api_release();
    for (const resource of instance.held.splice(this.held)) {
      if (!resource.kept || !this.entered || (this.awaitsKeeper && !this.keeper)) instance.release(resource);
      else this.keeper?.kept.push(resource);
    }
    for (const handle of this.lent ?? []) if (handle.borrowed) handle.invalidate();
    for (const handle of this.closes ?? []) {
      if (this.entered) handle.invalidate();
      // If the library has refused to close it, it may still use what it keeps.
      if (this.succeeded) for (const resource of handle.kept.splice(0)) instance.release(resource);
    }
  }

  /**
   * @param {string} name
   * @param {unknown} handle
   * @param {number} kind
   */
  putHandle(name, handle, kind) {
    if (handle === null) return 0;
    const { instance } = this;
    if (!(handle instanceof Handle) || handle.kindIn(instance) !== kind) {
      throw this.wrongType(name, `a handle of ${instance.declaration.handles[kind].name} from the same instance`);
    }
    const { address } = handle;
    if (!address) throw new Error(`${this.name}: ${name} is closed`);
    instance.inUse.push(handle);
    return address;
  }

  /**
   * For a handle that the call destroys or takes over.
   * @param {string} name
   * @param {Handle | null} handle
   * @param {number} kind
   */
  putClosing(name, handle, kind) {
    const address = this.putHandle(name, handle, kind);
    if (!handle) return address;
    if (handle.borrowed) throw new Error(`${this.name}: ${name} is borrowed, so the library must not be asked to destroy it`);
    if (this.instance.inUse.indexOf(handle) < this.inUse) throw new Error(`${this.name}: ${name} is in use by the call that has called back. Close it after that.`);
    (this.closes ??= []).push(handle);
    return address;
  }

  /**
   * One pointer has one handle while that is open.
   * @param {number} address
   * @param {number} kind
   * @param {(made: Handle) => void} [prepare] Is given a handle that is new.
   */
  #handle(address, kind, prepare) {
    if (!address) return null;
    const handles = (this.instance.handles[kind] ??= new Map());
    let handle = handles.get(address);
    if (handle?.address) return handle;
    handles.set(address, (handle = new Handle(this.instance, kind, address)));
    prepare?.(handle);
    return handle;
  }

  /**
   * @param {number} address
   * @param {number} kind
   */
  own(address, kind) {
    // A function such as realloc may give the address that it has just closed.
    this.closes?.find((closed) => closed.address === address && closed.kindIn(this.instance) === kind)?.invalidate();
    const handle = this.#handle(address, kind);
    return handle && Object.assign(handle, { borrowed: false, parent: null });
  }

  /**
   * @param {number} address
   * @param {number} kind
   * @param {Handle | null} parent A new handle ends with it.
   */
  borrow(address, kind, parent) {
    return this.#handle(address, kind, (made) => Object.assign(made, { borrowed: true, parent: parent?.parent ?? parent }));
  }

  /**
   * A new handle ends when the closure returns.
   * @param {number} address
   * @param {number} kind
   */
  lend(address, kind) {
    return this.#handle(address, kind, (made) => {
      made.borrowed = true;
      (this.lent ??= []).push(made);
    });
  }

  /**
   * Registers a closure, and returns its key.
   * @param {string} name
   * @param {unknown} closure
   * @param {number} callback
   * @param {number} slots If it is not 0, the closure has no context pointer.
   * @param {number} [handle] The address that is its context pointer. It takes the place of any earlier closure there.
   */
  putClosure(name, closure, callback, slots, handle) {
    if (handle === 0) throw this.wrongType("the handle", "an open one");
    if (closure === null) return 0;
    if (typeof closure !== "function") throw this.wrongType(name, "a function");
    const { instance } = this;
    const closures = (instance.closures[callback] ??= new Map());
    if (slots && closures.size >= slots) {
      throw new RangeError(`${this.name}: ${name} would be one more than the ${slots} closures that may be alive at once. Raise that number in its \`callback\` hint.`);
    }
    let key = handle ?? (slots ? 0 : this.key);
    // In turn, so that a pointer which the library should not have kept is likely to find no closure.
    while (!handle && (!key || closures.has(key))) key = (++instance.lastKey % (slots || 0xffffffff)) + 1;
    if (!handle && !slots) this.key = key;
    if (!closures.has(key)) instance.held.push({ block: 0, callback, key, kept: this.keeping });
    closures.set(key, closure);
    return key;
  }
}
