// Other builds of the same codecs, each at the settings that our uniforms stand for.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import decodeAvif, { init as initAvifDecoder } from "@jsquash/avif/decode.js";
import encodeAvif, { init as initAvifEncoder } from "@jsquash/avif/encode.js";
import decodeJpeg, { init as initJpegDecoder } from "@jsquash/jpeg/decode.js";
import encodeJpeg, { init as initJpegEncoder } from "@jsquash/jpeg/encode.js";
import decodePng, { init as initPngDecoder } from "@jsquash/png/decode.js";
import decodeWebp, { init as initWebpDecoder } from "@jsquash/webp/decode.js";
import encodeWebp, { init as initWebpEncoder } from "@jsquash/webp/encode.js";

import { pixelsOf } from "./pixels.js";
import { loadSharp } from "./sharp.js";

/**
 * Does the work that is not timed, and returns the conversion that is.
 * @typedef {(input: Buffer<ArrayBuffer>, uniforms: Record<string, number>) => () => Promise<Uint8Array>} Prepare
 */

const require = createRequire(import.meta.url);

/**
 * @param {Function} init A jSquash codec's.
 * @param {string} path Its module, within @jsquash.
 */
async function load(init, path) {
  await init(await WebAssembly.compile(readFileSync(require.resolve(`@jsquash/${path}`))));
}

/**
 * @param {Function} init
 * @param {string} path
 * @param {(pixels: ImageData, uniforms: Record<string, number>) => Promise<ArrayBuffer>} encode
 * @returns {() => Promise<Prepare>}
 */
const encoder = (init, path, encode) => async () => {
  await load(init, path);
  return (input, uniforms) => {
    // Peers take bare pixels, so reading the BMP counts against us alone.
    const pixels = pixelsOf(input);
    return async () => new Uint8Array(await encode(pixels, uniforms));
  };
};

/**
 * @param {Function} init
 * @param {string} path
 * @param {(file: ArrayBuffer) => Promise<ImageData>} decode
 * @returns {() => Promise<Prepare>}
 */
const decoder = (init, path, decode) => async () => {
  await load(init, path);
  return (input) => {
    const file = new Uint8Array(input).buffer;
    return async () => new Uint8Array((await decode(file)).data.buffer);
  };
};

const WEBP_SIMD = "webp/codec/enc/webp_enc_simd.wasm";

/** @type {Record<string, () => Promise<Prepare>>} */
export const peers = {
  webpLossy: encoder(initWebpEncoder, WEBP_SIMD, (pixels, { quality, method, sharp_yuv, low_memory }) =>
    encodeWebp(pixels, { quality, method, use_sharp_yuv: sharp_yuv, low_memory }),
  ),
  webpLossless: encoder(initWebpEncoder, WEBP_SIMD, (pixels) => encodeWebp(pixels, { lossless: 1, exact: 1, method: 4, quality: 75 })),
  jpegEncoder: encoder(initJpegEncoder, "jpeg/codec/enc/mozjpeg_enc.wasm", (pixels) =>
    encodeJpeg(pixels, { quality: 85, baseline: true, progressive: false, auto_subsample: false, chroma_subsample: 2 }),
  ),
  webpDecoder: decoder(initWebpDecoder, "webp/codec/dec/webp_dec.wasm", decodeWebp),
  jpegDecoder: decoder(initJpegDecoder, "jpeg/codec/dec/mozjpeg_dec.wasm", decodeJpeg),
  pngDecoder: decoder(initPngDecoder, "png/codec/pkg/squoosh_png_bg.wasm", decodePng),
  avifDecoder: decoder(initAvifDecoder, "avif/codec/dec/avif_dec.wasm", async (file) => /** @type {ImageData} */ (await decodeAvif(file))),
  // Its default is 4:2:0.
  avifEncoder: encoder(initAvifEncoder, "avif/codec/enc/avif_enc.wasm", (pixels, { quality, speed }) => encodeAvif(pixels, { quality, speed })),

  async avifDecoderOfSharp() {
    const sharp = await loadSharp();
    return (input) => () => sharp(input).raw().toBuffer();
  },

  async avifEncoderOfSharp() {
    const sharp = await loadSharp();
    return (input, { quality, speed }) => {
      const { data, width, height } = pixelsOf(input), isOpaque = data.every((byte, at) => at % 4 < 3 || byte === 255);
      const picture = () => sharp(data, { raw: { width, height, channels: 4 } });
      return () => (isOpaque ? picture().removeAlpha() : picture()).avif({ quality, effort: 9 - speed, chromaSubsampling: "4:2:0" }).toBuffer();
    };
  },

  async jp2Decoder() {
    const library = await require("@cornerstonejs/codec-openjpeg/decodewasmjs")({ print() {} });
    const codec = new library.J2KDecoder();
    return (input) => async () => {
      codec.getEncodedBuffer(input.length).set(input);
      codec.decode();
      return codec.getDecodedBuffer().slice();
    };
  },
};
