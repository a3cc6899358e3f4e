// Takes bytes through the stages of components/image/route.bzl.

import { loaded } from "./growing/runtime/component.js";

/** @import { ComponentDeclaration } from "./growing/runtime/types.js" */
/** @import { Stage, Step } from "./images.js" */
/** @typedef {Record<string, unknown>} Settings */

/**
 * @param {Uint8Array} bytes
 * @param {string[]} signatures In hex, with `..` for any byte.
 */
export function startsAs(bytes, signatures) {
  const fits = (/** @type {string} */ pair, /** @type {number} */ at) => pair === ".." || parseInt(pair, 16) === bytes[at];
  return signatures.some((signature) => signature.match(/../g)?.every(fits));
}

/**
 * Leaves the steps that may apply, whatever the file.
 * @param {Stage} stage
 * @param {Settings} settings
 */
export function narrow(stage, settings) {
  const steps = stage.filter(({ to, given }) => (!to || to === settings.to) && (!given || (settings[given] ?? false) !== false));
  return steps.slice(0, steps.findIndex(({ signatures }) => !signatures) + 1 || undefined);
}

/**
 * @param {Stage} stage
 * @param {Uint8Array} bytes
 */
export const stepFor = (stage, bytes) => stage.find(({ signatures }) => !signatures || startsAs(bytes, signatures));

/**
 * @param {ComponentDeclaration} declaration
 * @param {Settings} settings
 */
const uniformsOf = ({ uniforms }, settings) => Object.fromEntries(uniforms.map(({ key }) => [key, settings[key]]));

/**
 * Once their modules are loaded, the stages run at one go, and each reads the memory of the one before.
 * @template T
 * @param {Uint8Array[]} parts
 * @param {Stage[]} stages As `narrow` leaves them.
 * @param {Settings} settings Each component gets those that it has.
 * @param {(output: Uint8Array<ArrayBuffer>) => T} take May not keep its view.
 * @param {boolean} [borrowed] Whether the parts lie in a module's memory.
 * @returns {T | Promise<T>}
 */
export function run(parts, stages, settings, take, borrowed = false) {
  if (!stages.length) return take(/** @type {Uint8Array<ArrayBuffer>} */ (parts[0]));
  const [stage, ...later] = stages, step = stepFor(stage, parts[0]);
  if (!step) return run(parts, later, settings, take, borrowed);
  const component = loaded.get(step.declaration);
  if (component) return component.renderParts(parts, (output) => run([output], later, settings, take, true), uniformsOf(step.declaration, settings));

  const kept = borrowed ? parts.map((part) => part.slice()) : parts;
  return step.load().then(
    () => run(kept, stages, settings, take),
    (error) => {
      if (!step.optional) throw error;
      return run(kept, [stage.filter((other) => other !== step), ...later], settings, take);
    },
  );
}
