// Decodes and encodes, off the page's thread.

import { ENCODERS, FORMATS } from "./formats.js";

/** @typedef {{file?: File, encoder: number, options: {}}} Job Without a file, it is for the last one. */
/** @typedef {{file: File, bitmap: ImageBitmap, decodeMs: number}} Side */
/** @typedef {{original?: Side, result?: Side & {label: string, ratio: number, encodeMs: number}, error?: string}} Reply */

/** Enough of a file for any signature. */
const SIGNATURE_SIZE = 64;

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
    const titles = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(FORMATS.map(({ title }) => title));
    throw new Error(`${file.name} is no picture that this page can read. Choose a ${titles} file.`);
  });
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d"));
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

/** @param {File} file */
async function decodeFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = Array.from(bytes.subarray(0, SIGNATURE_SIZE), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const decode = FORMATS.find(({ signature }) => signature.test(start))?.decode;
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
