// Makes `convert` and `inspect` from the catalog and the route.

import { Rejection } from "./growing/runtime/errors.js";
import { uniformValues } from "./growing/runtime/uniforms.js";
import { checkedFile, checkedPicture, isPicture } from "./picture.js";
import { narrow, run, startsAs, stepFor } from "./stages.js";

/** @import { Bytes, Uniform } from "./growing/runtime/types.js" */
/** @import { ConvertSettings, Format, Info, Picture, Stage, Step } from "./images.js" */

/** The options that are checked as a uniform is, though no component has them. */
const SWITCHES = ["lossless", "round", "srgb"].map((key) => /** @type {Uniform} */ ({ key, kind: "flag" }));

/** Every header component takes so much at once. */
const PIECE = 65 * 1024;

const either = (/** @type {string[]} */ words) => words.join(", ").replace(/, (?!.*, )/, " or ");

/**
 * @param {Format[]} formats
 * @param {Uint8Array} file
 */
function formatOf(formats, file) {
  const format = formats.find(({ signatures }) => startsAs(file, signatures));
  if (format) return format;
  const meaning = file.length ? `the file is of another format: it is not a ${either(formats.map(({ title }) => title))} image` : "the file is empty";
  throw new Rejection("convert", { name: "malformed", meaning }, 0);
}

/**
 * @param {Format[]} formats
 * @param {ConvertSettings} options
 */
function settingsOf(formats, { to, fit = "inside", ...options }) {
  const outputs = formats.filter(({ writes }) => writes), format = outputs.find(({ extensions }) => extensions.includes(to));
  if (!format) throw new TypeError(`\`to\` is ${JSON.stringify(to)}. Choose ${either(outputs.map(({ name }) => name))}.`);
  if (options.lossless && format.writes !== "lossless") {
    throw new TypeError(`${format.title} output is lossy. Leave out \`lossless\`, or write ${either(outputs.filter(({ writes }) => writes === "lossless").map(({ title }) => title))}.`);
  }
  if (fit !== "inside" && fit !== "cover") throw new TypeError(`\`fit\` is ${JSON.stringify(fit)}. Choose inside or cover.`);
  return { options, settings: { still: true, exact: Boolean(options.lossless && !options.round), cover: fit === "cover", ...options, to: format.name } };
}

/**
 * @param {Format[]} formats
 * @param {Stage[]} route
 */
export function converter(formats, route) {
  return async (/** @type {Picture | Bytes} */ image, /** @type {ConvertSettings} */ asked) => {
    if (typeof asked !== "object" || !asked) throw new TypeError(`the options are ${asked}. Give an object such as { to: "webp" }.`);
    const { options, settings } = settingsOf(formats, asked);
    const parts = isPicture(image) ? checkedPicture(image).parts : [checkedFile(image)], { title } = formatOf(formats, parts[0]);
    const stages = route.map((stage, index) => (index ? narrow(stage, settings) : [/** @type {Step} */ (stepFor(stage, parts[0]))]));
    const uniforms = [...SWITCHES, ...stages.flat().flatMap(({ declaration }) => declaration.uniforms)];
    uniformValues({ name: `a conversion from ${title} to ${settings.to}`, uniforms: [...new Map(uniforms.map((uniform) => [uniform.key, uniform])).values()] }, options);

    // What is sure to run loads meanwhile. If that fails, it fails again in its turn.
    for (const [step] of stages) if (step && !step.signatures) step.load().catch(() => {});
    return run(parts, stages, settings, (file) => file.slice());
  };
}

/**
 * Follows components/sdk/header.h.
 * @param {Format[]} formats
 */
export function inspector(formats) {
  /** @type {(file: Bytes) => Promise<Info>} */
  return async (given) => {
    const file = checkedFile(given), { name, header } = formatOf(formats, file), component = await header.load();
    let found = { width: 0, height: 0, frames: 0, alpha: 0, notes: 0n };
    for (let at = 0, wanted = 1; wanted; ) {
      if (at + wanted > file.length) {
        if (found.width && found.height) break;
        throw new Rejection(header.declaration.name, { name: "malformed", meaning: "the file is cut short" }, file.length);
      }
      const result = new DataView(component.render(file.subarray(at, at + Math.max(PIECE, wanted)), found).buffer);
      const [width, height, frames, alpha] = [0, 4, 8, 12].map((offset) => result.getUint32(offset, true));
      found = { width, height, frames, alpha, notes: result.getBigInt64(16, true) };
      wanted = Number(result.getBigInt64(24, true));
      at += Number(result.getBigInt64(32, true));
    }
    return { format: name, width: found.width, height: found.height, frames: found.frames || 1, alpha: Boolean(found.alpha) };
  };
}
