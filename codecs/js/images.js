// Makes an encoder of ImageData, or a decoder to it, from a component.

import { readBmp, WIDTH } from "./bmp.js";
import { Rejection } from "./growing/runtime/errors.js";
import { typeName } from "./growing/runtime/memory.js";
import { uniformValues } from "./growing/runtime/uniforms.js";
import { checkedFile, checkedPicture, isPicture } from "./picture.js";
import { narrow, run } from "./stages.js";

/** @import { ComponentDeclaration } from "./growing/runtime/types.js" */
/** @import { Decoder, Encoder, Load, Stage } from "./images.js" */

/**
 * Refuses as the module would, but before the pixels are copied to it.
 * @param {ComponentDeclaration} declaration
 * @param {number} pixels
 * @param {number | bigint} limit
 */
function checkPixelLimit(declaration, pixels, limit = Infinity) {
  const mode = declaration.rejections.find(({ name }) => name === "too_many_pixels");
  if (mode && pixels > limit) throw new Rejection(declaration.name, mode, WIDTH);
}

/**
 * @param {Load<object>} load
 * @param {ComponentDeclaration} declaration
 * @returns {Encoder<object>}
 */
export function encoder(load, declaration) {
  /** @type {(...parameters: Parameters<Encoder<object>>) => ReturnType<Encoder<object>>} */
  const encode = async (image, options = {}) => {
    const component = await load();
    if (!isPicture(image)) return component.render(image, options);
    // A getter among the options could change the picture, so they come first.
    const limit = new Map(uniformValues(declaration, options)).get("max_pixels");
    const { pixels, parts } = checkedPicture(image);
    checkPixelLimit(declaration, pixels, limit);
    return component.renderParts(parts, (file) => file.slice(), options);
  };
  return Object.assign(encode, { load });
}

/**
 * @param {Load<object>} load
 * @param {ComponentDeclaration} declaration
 * @param {Stage} colourStage
 * @returns {Decoder<object>}
 */
export function decoder(load, declaration, colourStage) {
  /** @type {(...parameters: Parameters<Decoder<object>>) => ReturnType<Decoder<object>>} */
  const decode = async (file, { into, keep_profile = false, ...options } = {}) => {
    if (ArrayBuffer.isView(into)) throw new TypeError("`into` is a view. Give its buffer.");
    if (into && !typeName(into).endsWith("ArrayBuffer")) throw new TypeError(`\`into\` is of type ${typeName(into)}. Give an ArrayBuffer.`);
    if (typeof keep_profile !== "boolean") throw new TypeError(`keep_profile is ${keep_profile}. Give true or false.`);
    uniformValues(declaration, options);
    const settings = { ...options, frame: Reflect.get(options, "frame") ?? 0, rgba: true, srgb: !keep_profile };
    // A host that cannot get the colour module has the profile instead.
    const stages = [[{ load, declaration }], narrow(colourStage, settings).map((step) => ({ ...step, optional: true }))];
    const picture = await run([checkedFile(file)], stages, settings, (bmp) => readBmp(bmp, into));
    if (typeof ImageData === "undefined") return { ...picture, colorSpace: "srgb" };
    return Object.assign(new ImageData(picture.data, picture.width, picture.height), picture.profile && { profile: picture.profile });
  };
  return Object.assign(decode, { load });
}
