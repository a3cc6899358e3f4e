// How a component's call fails. types.d.ts describes each.

export class Rejection extends Error {
  name = "Rejection";

  /**
   * @param {string} component
   * @param {import("./types.js").ComponentDeclaration["rejections"][number]} mode
   * @param {number} offset
   * @param {number} [size] The input's.
   */
  constructor(component, mode, offset, size) {
    const meaning = (offset === size ? mode.atEnd : offset ? mode.within : mode.atStart) ?? mode.meaning;
    super(`${component} rejected its input as ${mode.name} at byte ${offset}: ${meaning}`);
    this.mode = mode.name;
    this.offset = offset;
  }
}

export class InputTooLarge extends RangeError {
  name = "InputTooLarge";

  /**
   * @param {string} component
   * @param {number} size
   * @param {number} capacity
   */
  constructor(component, size, capacity) {
    super(`the input is ${size} bytes, but ${component} takes at most ${capacity}`);
    this.size = size;
    this.capacity = capacity;
  }
}

export class Trap extends Error {
  name = "Trap";

  /**
   * @param {string} component
   * @param {unknown} cause
   */
  constructor(component, cause) {
    super(`${component} trapped: ${cause}`, { cause });
  }
}
