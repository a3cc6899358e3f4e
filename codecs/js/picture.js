// Checks what a caller gives as a file or as pixels.

import { bmpParts } from "./bmp.js";
import { bytesOf } from "./growing/runtime/memory.js";

/** @import { Bytes } from "./growing/runtime/types.js" */
/** @import { Picture } from "./images.js" */

const isEightBit = (/** @type {Uint8Array | Uint8ClampedArray} */ array) => ArrayBuffer.isView(array) && array.BYTES_PER_ELEMENT === 1;

/**
 * @param {Picture | Bytes} image
 * @returns {image is Picture}
 */
export const isPicture = (image) => typeof image === "object" && image && "data" in image;

/** @param {Bytes} file */
export function checkedFile(file) {
  if (typeof file === "string") throw new TypeError("expected a file's bytes, but got a string. Read the file first.");
  return bytesOf(file);
}

/**
 * Reads each field once, and takes views of its own, so that what is checked is what is encoded.
 * @param {Picture} picture
 */
export function checkedPicture({ width, height, data, colorSpace = "srgb", profile }) {
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new RangeError(`the picture is ${width}x${height}. Give a whole width and height above 0.`);
  }
  if (!isEightBit(data)) throw new TypeError("the picture's data is not 8-bit. Give a Uint8ClampedArray or a Uint8Array.");
  if (profile && !isEightBit(profile)) throw new TypeError("the picture's profile is no Uint8Array. Give the bytes of an ICC profile as one.");
  const picture = { width, height, data: bytesOf(data), profile: profile ? bytesOf(profile) : new Uint8Array() };
  const size = 4 * width * height;
  if (picture.data.length !== size) throw new RangeError(`the picture has ${picture.data.length} bytes, but ${width}x${height} RGBA pixels need ${size}`);
  if (colorSpace !== "srgb" && !picture.profile.length) throw new TypeError(`the picture is in ${colorSpace}, but the file would be read as sRGB. Convert it, or give it a \`profile\`.`);
  return { pixels: width * height, parts: bmpParts(picture) };
}
