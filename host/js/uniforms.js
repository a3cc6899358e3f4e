// Turns a caller's options into the values of uniforms.

/** @import { ComponentDeclaration, Uniform } from "./types.js" */

/**
 * @param {Uniform} uniform
 * @param {any} value
 * @returns {number | bigint}
 */
function check({ key, kind, type, min, max }, value) {
  const given = typeof value === "string" ? JSON.stringify(value) : String(value);
  if (kind === "flag") {
    if (typeof value !== "boolean") throw new TypeError(`${key} is ${given}. Give true or false.`);
    return Number(value);
  }
  const whole = type[0] === "i";
  const fits = whole ? Number.isSafeInteger(value) || (type === "i64" && typeof value === "bigint") : typeof value === "number";
  if (!(fits && value >= min && value <= max)) {
    throw new (fits ? RangeError : TypeError)(`${key} is ${given}. Give a ${whole ? "whole " : ""}number from ${min} to ${max}.`);
  }
  return type === "i64" ? BigInt(value) : value;
}

/**
 * @param {Pick<ComponentDeclaration, "name" | "uniforms">} declaration
 * @param {object} options
 * @returns {[key: string, value: number | bigint][]}
 */
export function uniformValues({ name, uniforms }, options) {
  if (typeof options !== "object" || !options) throw new TypeError(`the options are ${options}. Give an object.`);
  return Object.entries(options).flatMap(([key, value]) => {
    const uniform = uniforms.find((candidate) => candidate.key === key);
    if (!uniform) throw new TypeError(`${name} has no option ${key}. It has ${uniforms.map((other) => other.key).join(", ") || "none"}.`);
    return value === undefined ? [] : [[key, check(uniform, value)]];
  });
}
