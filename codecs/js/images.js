// Makes an encoder of ImageData, or a decoder to it, from a component.

import { bmpSize, readBmp, writeBmp } from "./bmp.js";
import { bytesOf } from "./components/runtime/memory.js";

/** @import { Decoder, Encoder, Load, Picture } from "./images.js" */

/** @param {Picture} picture */
function checkPicture({ width, height, data, colorSpace = "srgb", profile }) {
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new RangeError(`the picture is ${width}x${height}. Give a whole width and height above 0.`);
  }
  if (data?.BYTES_PER_ELEMENT !== 1) throw new TypeError("the picture's data is not 8-bit. Give a Uint8ClampedArray or a Uint8Array.");
  if (data.length !== 4 * width * height) throw new RangeError(`the picture has ${data.length} bytes, but ${width}x${height} RGBA pixels need ${4 * width * height}`);
  if (profile && profile.BYTES_PER_ELEMENT !== 1) throw new TypeError("the picture's profile is no Uint8Array. Give the bytes of an ICC profile as one.");
  if (colorSpace !== "srgb" && !profile) throw new TypeError(`the picture is in ${colorSpace}, but the file would be read as sRGB. Convert it, or give it a \`profile\`.`);
}

/**
 * @param {Load<object>} load
 * @returns {Encoder<object>}
 */
export function encoder(load) {
  /** @type {(...parameters: Parameters<Encoder<object>>) => ReturnType<Encoder<object>>} */
  const encode = async (image, options) => {
    const component = await load();
    if (!(typeof image === "object" && image && "data" in image)) return component.render(image, options);
    checkPicture(image);
    return component.renderInPlace(bmpSize(image), (bmp) => writeBmp(image, bmp), (file) => file.slice(), options);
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
    const component = await load();
    const bytes = bytesOf(file);
    const picture = component.renderInPlace(bytes.length, (input) => input.set(bytes), (bmp) => readBmp(bmp, into), { ...options, rgba: true });
    if (typeof ImageData === "undefined") return { ...picture, colorSpace: "srgb" };
    return Object.assign(new ImageData(picture.data, picture.width, picture.height), picture.profile && { profile: picture.profile });
  };
  return Object.assign(decode, { load });
}
