// Decodes and encodes, off the page's thread.

import * as jp2 from "./codecs/jp2.js";
import * as jpeg from "./codecs/jpeg.js";
import * as png from "./codecs/png.js";
import * as webp from "./codecs/webp.js";
import { ENCODERS } from "./encoders.js";

/** @typedef {{file?: File, encoder: number, options: {}}} Job Without a file, it is for the last one. */
/** @typedef {{file: File, bitmap: ImageBitmap, decodeMs: number}} Side */
/** @typedef {{original?: Side, result?: Side & {label: string, ratio: number, encodeMs: number}, error?: string}} Reply */

/** By how a file starts, in hex. */
const DECODERS = new Map([
  [/^89504e47/, png.decode],
  [/^ffd8ff/, jpeg.decode],
  [/^52494646.{8}57454250/, webp.decode],
  [/^(0000000c6a502020|ff4fff51)/, jp2.decode],
]);

/**
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<[T, number]>}
 */
async function timed(work) {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

/** @param {File} file */
async function decodeInBrowser(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is no picture that this page can read. Choose a PNG, JPEG, WebP or JPEG 2000 file.`);
  });
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d"));
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

/** @param {File} file */
async function decodeFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const decode = [...DECODERS].find(([pattern]) => pattern.test(start))?.[1];
  // The download of a module is no part of its time.
  await decode?.load();
  const [pixels, decodeMs] = await timed(() => (decode ? decode(bytes) : decodeInBrowser(file)));
  return { pixels, side: { file, decodeMs, bitmap: await createImageBitmap(pixels) } };
}

/** @type {{file: File, pixels: ImageData} | undefined} */
let current;

/**
 * @param {Job} job
 * @param {Reply} reply Filled in as far as the job gets.
 */
async function run({ file, encoder, options }, reply) {
  if (file) {
    const { pixels, side } = await decodeFile(file);
    current = { file, pixels };
    reply.original = side;
  }
  if (!current) return;
  const { file: source, pixels } = current;
  const { label, extension, declaration, encode } = ENCODERS[encoder];
  await encode.load();
  const [bytes, encodeMs] = await timed(() => encode(pixels, options));
  const encoded = new File([bytes], `${source.name.replace(/\.[^.]*$/, "")}.${extension}`, { type: declaration.output.contentType });
  reply.result = { ...(await decodeFile(encoded)).side, label, encodeMs, ratio: encoded.size / source.size };
}

addEventListener("message", async (event) => {
  /** @type {Reply} */
  const reply = {};
  await run(event.data, reply).catch((error) => (reply.error = error.message));
  postMessage(reply, { transfer: [reply.original, reply.result].flatMap((side) => side?.bitmap ?? []) });
});
