// Other WebAssembly builds of the same codecs, each at the settings that our uniforms stand for.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import decodeJpeg, { init as initJpegDecoder } from "@jsquash/jpeg/decode.js";
import encodeJpeg, { init as initJpegEncoder } from "@jsquash/jpeg/encode.js";
import decodePng, { init as initPngDecoder } from "@jsquash/png/decode.js";
import decodeWebp, { init as initWebpDecoder } from "@jsquash/webp/decode.js";
import encodeWebp, { init as initWebpEncoder } from "@jsquash/webp/encode.js";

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
 * Peers take RGBA pixels, so reading the BMP counts against us alone.
 * @param {Buffer} bmp Top-down and 32-bit.
 * @returns {ImageData}
 */
function pixelsOf(bmp) {
  const [offset, width, height] = [10, 18, 22].map((at) => Math.abs(bmp.readInt32LE(at)));
  const data = new Uint8ClampedArray(4 * width * height);
  for (let to = 0, from = offset; to < data.length; from += 4, to += 4) {
    data[to] = bmp[from + 2];
    data[to + 1] = bmp[from + 1];
    data[to + 2] = bmp[from];
    data[to + 3] = bmp[from + 3];
  }
  return { data, width, height, colorSpace: "srgb" };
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
