// Makes an encoder of ImageData, or a decoder to it, from a component.

import { bmpParts, readBmp, WIDTH } from "./bmp.js";
import { Rejection } from "./components/runtime/errors.js";
import { bytesOf, typeName } from "./components/runtime/memory.js";
import { uniformValues } from "./components/runtime/uniforms.js";

/** @import { ComponentDeclaration } from "./components/runtime/types.js" */
/** @import { Decoder, Encoder, Load, Picture } from "./images.js" */

const isEightBit = (/** @type {Uint8Array | Uint8ClampedArray} */ array) => ArrayBuffer.isView(array) && array.BYTES_PER_ELEMENT === 1;

/**
 * Reads each field once, and takes views of its own, so that what is checked is what is encoded.
 * @param {Picture} picture
 */
function checkedPicture({ width, height, data, colorSpace = "srgb", profile }) {
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new RangeError(`the picture is ${width}x${height}. Give a whole width and height above 0.`);
  }
  if (!isEightBit(data)) throw new TypeError("the picture's data is not 8-bit. Give a Uint8ClampedArray or a Uint8Array.");
  if (profile && !isEightBit(profile)) throw new TypeError("the picture's profile is no Uint8Array. Give the bytes of an ICC profile as one.");
  const picture = { width, height, data: bytesOf(data), profile: profile ? bytesOf(profile) : new Uint8Array() };
  const size = 4 * width * height;
  if (picture.data.length !== size) throw new RangeError(`the picture has ${picture.data.length} bytes, but ${width}x${height} RGBA pixels need ${size}`);
  if (colorSpace !== "srgb" && !picture.profile.length) throw new TypeError(`the picture is in ${colorSpace}, but the file would be read as sRGB. Convert it, or give it a \`profile\`.`);
  return picture;
}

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
    if (!(typeof image === "object" && image && "data" in image)) return component.render(image, options);
    // A getter among the options could change the picture, so they come first.
    const limit = new Map(uniformValues(declaration, options)).get("max_pixels");
    const picture = checkedPicture(image);
    checkPixelLimit(declaration, picture.width * picture.height, limit);
    return component.renderParts(bmpParts(picture), (file) => file.slice(), options);
  };
  return Object.assign(encode, { load });
}

/**
 * @param {Load<object>} load
 * @returns {Decoder<object>}
 */
export function decoder(load) {
  /** @type {(...parameters: Parameters<Decoder<object>>) => ReturnType<Decoder<object>>} */
  const decode = async (file, { into, ...options } = {}) => {
    if (typeof file === "string") throw new TypeError("expected a file's bytes, but got a string. Read the file first.");
    if (ArrayBuffer.isView(into)) throw new TypeError("`into` is a view. Give its buffer.");
    if (into && !typeName(into).endsWith("ArrayBuffer")) throw new TypeError(`\`into\` is of type ${typeName(into)}. Give an ArrayBuffer.`);
    const component = await load();
    const picture = component.renderParts([file], (bmp) => readBmp(bmp, into), { ...options, rgba: true });
    if (typeof ImageData === "undefined") return { ...picture, colorSpace: "srgb" };
    return Object.assign(new ImageData(picture.data, picture.width, picture.height), picture.profile && { profile: picture.profile });
  };
  return Object.assign(decode, { load });
}
