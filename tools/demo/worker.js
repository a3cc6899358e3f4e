// Converts, off the page's thread. It keeps nothing between jobs, so the page may end it at any time.

import { convert, inspect, Rejection } from "./codecs/convert.js";
import { explain } from "./explain.js";
import { ENCODERS } from "./formats.js";

/** @import { ConvertOptions } from "./codecs/convert.js" */

/** @typedef {{source: Blob, preview: Blob, width: number, height: number, frames?: number}} Opened Without `frames`, the browser cannot count them. */
/** @typedef {{file: File, lenient: boolean, opened?: Opened, encoder: number, options: {}}} Job */
/** @typedef {{blob: Blob, width: number, height: number, milliseconds: number}} Result */
/** @typedef {{opened?: Opened, result?: Result, problem?: import("./explain.js").Problem}} Reply All but `opened` end the job. */

/** @type {ConvertOptions} */
const PREVIEW = { to: "png", level: 1, frame: 0 };

const bytesOf = async (/** @type {Blob} */ blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {File} file */
async function countFrames(file) {
  const type = (await file.slice(0, 4).text()) === "GIF8" ? "image/gif" : file.type;
  if (typeof ImageDecoder === "undefined" || !type || !(await ImageDecoder.isTypeSupported(type))) return undefined;
  const decoder = new ImageDecoder({ data: await file.arrayBuffer(), type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const count = decoder.tracks.selectedTrack?.frameCount;
  decoder.close();
  return count;
}

/**
 * For a format that the codecs lack.
 * @param {File} file
 * @returns {Promise<Opened>}
 */
async function openInBrowser(file) {
  const bitmap = await createImageBitmap(file), { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  const source = await canvas.convertToBlob();
  return { source, preview: source, width, height, frames: await countFrames(file).catch(() => undefined) };
}

/**
 * The preview is a PNG in the picture's own colour space, so that the page can show any format, upright and still.
 * @param {Job} job
 * @returns {Promise<Opened>}
 */
async function open({ file, lenient }) {
  const bytes = await bytesOf(file);
  try {
    const preview = new Blob([await convert(bytes, { ...PREVIEW, lenient })], { type: "image/png" });
    return { ...(await inspect(bytes)), source: file, preview };
  } catch (error) {
    if (!(error instanceof Rejection && error.mode === "malformed" && error.offset === 0)) throw error;
    return openInBrowser(file).catch(() => Promise.reject(error));
  }
}

/**
 * @param {Job} job
 * @param {Blob} source
 * @returns {Promise<Result>}
 */
async function encode({ encoder, lenient, options }, source) {
  const { to, lossless, declaration } = ENCODERS[encoder], input = await bytesOf(source), start = performance.now();
  const bytes = await convert(input, { to, lossless, round: true, frame: 0, lenient, ...options });
  const milliseconds = performance.now() - start, { width, height } = await inspect(bytes);
  return { blob: new Blob([bytes], { type: declaration.output.contentType }), width, height, milliseconds };
}

const reply = (/** @type {Reply} */ message) => postMessage(message);

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  let { opened } = job;
  try {
    if (!opened) reply({ opened: (opened = await open(job)) });
    reply({ result: await encode(job, opened.source) });
  } catch (error) {
    reply({ problem: explain(error, job.file, opened && ENCODERS[job.encoder].label) });
  }
});
