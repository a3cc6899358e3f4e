// A pointer that only the library looks behind.

/** @import { Resource, TypedInstance } from "./typed.js" */

export class Handle {
  closed = false;
  borrowed = false;
  /** @type {Handle | null} The handle whose closing ends a borrowed one. */
  parent = null;
  /** @type {Resource[]} */
  kept = [];
  #instance;
  #kind;
  #address;

  /**
   * @param {TypedInstance} instance
   * @param {number} kind
   * @param {number} address
   */
  constructor(instance, kind, address) {
    this.#instance = instance;
    this.#kind = kind;
    this.#address = address;
  }

  get type() {
    return this.#instance.declaration.handles[this.#kind].name;
  }

  get address() {
    return this.closed || this.parent?.closed ? 0 : this.#address;
  }

  /** @param {TypedInstance} instance */
  kindIn(instance) {
    return instance === this.#instance ? this.#kind : -1;
  }

  invalidate() {
    const handles = this.#instance.handles[this.#kind];
    if (handles.get(this.#address) === this) handles.delete(this.#address);
    this.closed = true;
  }

  close() {
    const { destructor } = this.#instance.declaration.handles[this.#kind];
    if (this.address && destructor && !this.borrowed && this.#instance.isAlive()) this.#instance.api[destructor](this);
    else this.invalidate();
  }
}

// For `using`, in the engines that have it.
if ("dispose" in Symbol) Object.assign(Handle.prototype, { [/** @type {symbol} */ (Symbol.dispose)]: Handle.prototype.close });
