// Says in plain words why a file was refused, and what to do.

import { InputTooLarge, Rejection } from "./codecs/convert.js";
import { FORMATS } from "./formats.js";

/** @typedef {{text: string, mayBeLenient?: boolean}} Problem */

const TITLES = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(FORMATS.map(({ title }) => title));

/**
 * @param {unknown} error
 * @param {File} file
 * @param {string} [output] The codec's label, if the file itself has been read.
 * @returns {Problem}
 */
export function explain(error, { name, size }, output) {
  const mode = error instanceof Rejection ? error.mode : error instanceof InputTooLarge ? "too_many_pixels" : "";
  if (error instanceof Rejection && mode === "malformed") {
    if (!error.offset) return { text: `${name} is no picture that this page can read. Choose a ${TITLES} file.` };
    return { text: `${name} is ${error.offset === size ? "cut short" : "damaged"}. Download or copy it again.`, mayBeLenient: true };
  }
  switch (mode) {
    case "too_many_pixels":
    case "side_too_long":
    case "out_of_memory":
    case "output_full":
      if (output) return { text: `${name} is too large as ${output} at this size. Set a smaller width, or pick another codec.` };
      return { text: `${name} is too large for this page, which takes up to 100 megapixels. Choose a smaller picture.` };
    case "hdr":
      return { text: `${name} is an HDR picture. Export it as SDR, and choose that.` };
    case "unsupported":
      return { text: `${name} uses a part of its format that this page cannot read. Save it again from an image editor.` };
    default:
      return { text: `${name} could not be converted (${error}). Reload the page, and try again.` };
  }
}
