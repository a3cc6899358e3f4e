// Times one conversion from file to file, by our package or by a peer on one thread.
//
//   node convert_worker.js CONTENDER INPUT OUTPUT FORMAT WIDTH [PACKAGE_DIR]

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { runLaps } from "./laps.js";
import { loadSharp } from "./sharp.js";

const [contender, inputPath, outputPath, format, widthText, packageFolder] = process.argv.slice(2);
const input = readFileSync(inputPath), width = Number(widthText), to = /** @type {"webp" | "jpeg" | "png"} */ (format);

const QUALITY = 75;

/** @param {boolean} likeOurs Whether JPEG gets the settings of MozJPEG that ours has, or sharp's quicker defaults. */
async function sharpWith(likeOurs) {
  const sharp = await loadSharp();
  const jpeg = likeOurs ? { trellisQuantisation: true, overshootDeringing: true, quantisationTable: 3 } : {};
  const options = { webp: { quality: QUALITY }, jpeg: { quality: QUALITY, ...jpeg }, png: {} }[to];
  return () => (width ? sharp(input).resize({ width }) : sharp(input)).toFormat(to, options).toBuffer();
}

/** @type {Record<string, () => Promise<() => Promise<Uint8Array>>>} */
const contenders = {
  async ours() {
    const { convert } = await import(pathToFileURL(resolve(packageFolder, "convert.js")).href);
    const options = { webp: { quality: QUALITY, sharp_yuv: false, low_memory: false }, jpeg: { quality: QUALITY }, png: {} }[to];
    return () => convert(input, { to, width, ...options });
  },
  sharp: () => sharpWith(true),
  plainSharp: () => sharpWith(false),
  async vips() {
    const vips = await /** @type {any} */ (await import("wasm-vips")).default({ dynamicLibraries: [] });
    vips.concurrency(1);
    vips.Cache.max(0);
    const options = { webp: { Q: QUALITY }, jpeg: { Q: QUALITY, optimize_coding: true, trellis_quant: true, overshoot_deringing: true, quant_table: 3 }, png: {} }[to];
    return async () => {
      const image = width ? vips.Image.thumbnailBuffer(input, width, { height: 1e6 }) : vips.Image.newFromBuffer(input, "", { access: "sequential" });
      const file = image.writeToBuffer(`.${to}`, { ...options, keep: "none" });
      image.delete();
      return file;
    };
  },
};

const start = performance.now();
runLaps(await contenders[contender](), performance.now() - start, outputPath);
