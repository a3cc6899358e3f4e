// The page: sends the chosen picture and settings to the worker, and shows what comes back.

import { ENCODERS, FORMATS } from "./formats.js";
import { paintSample } from "./sample.js";
import { readSettings, showSettings } from "./settings.js";

/** @import { Job, Reply } from "./worker.js" */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));
const download = /** @type {HTMLAnchorElement} */ (element("download"));

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

let encoder = 0;
/** @type {File | undefined} A picture that the worker has yet to get. */
let unsent;
let working = false;
// Only the newest settings matter, so changes during a job make one more job.
let stale = false;

function convert() {
  stale = working;
  if (working) return;
  working = true;
  element("stage").ariaBusy = "true";
  URL.revokeObjectURL(download.href);
  download.removeAttribute("href");
  worker.postMessage(/** @satisfies {Job} */ ({ file: unsent, encoder, options: readSettings(element("settings")) }));
  unsent = undefined;
}

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  unsent = file;
  convert();
}

const sizeText = (/** @type {number} */ bytes) => (bytes < 1e3 ? `${bytes} B` : bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`);
const timeText = (/** @type {number} */ ms) => (ms < 1e3 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1e3).toFixed(1)} s`);

/**
 * @param {"original" | "result"} side
 * @param {ImageBitmap | null} bitmap
 * @param {Record<"name" | "size" | "detail", string>} texts
 */
function showSide(side, bitmap, texts) {
  const canvas = /** @type {HTMLCanvasElement} */ (element(side));
  Object.assign(canvas, { width: bitmap?.width ?? 1, height: bitmap?.height ?? 1 });
  if (bitmap) canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap?.close();
  for (const [part, text] of Object.entries(texts)) element(`${side}-${part}`).textContent = text;
}

/** @param {Reply} reply */
function show({ original, result, error }) {
  if (original) {
    const { file, bitmap, decodeMs } = original;
    showSide("original", bitmap, { name: file.name, size: sizeText(file.size), detail: `${bitmap.width} × ${bitmap.height} · decoded in ${timeText(decodeMs)}` });
  }
  if (result) {
    const { file, bitmap, label, ratio, encodeMs, decodeMs } = result;
    showSide("result", bitmap, { name: label, size: sizeText(file.size), detail: `encoded in ${timeText(encodeMs)} · decoded in ${timeText(decodeMs)}` });
    element("change").textContent = `${ratio > 1 ? "+" : "−"}${Math.floor(Math.abs(ratio - 1) * 100)}%`;
    Object.assign(download, { href: URL.createObjectURL(file), download: file.name });
  } else {
    showSide("result", null, { name: "No result", size: "", detail: "" });
  }
  element("change").hidden = !result;
  Object.assign(element("error"), { hidden: !error, textContent: error });
  element("stage").ariaBusy = "false";
  working = false;
  if (stale) convert();
}

worker.addEventListener("message", (event) => show(event.data));
worker.addEventListener("error", () => show({ error: "The worker did not start. Serve this folder over HTTP." }));

ENCODERS.forEach(({ label, declaration }, index) => {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "codec", checked: index === encoder });
  radio.addEventListener("change", () => {
    encoder = index;
    showSettings(element("settings"), declaration.uniforms);
    convert();
  });
  element("codecs").appendChild(document.createElement("label")).append(radio, label);
});
showSettings(element("settings"), ENCODERS[encoder].declaration.uniforms);

element("settings").addEventListener("input", convert);
element("split").addEventListener("input", () => element("stage").style.setProperty("--split", `${input("split").value}%`));
// A browser counts as images only the formats that it knows.
input("file").accept = ["image/*", ...FORMATS.flatMap(({ extensions }) => extensions.map((extension) => `.${extension}`))].join();
element("file").addEventListener("change", () => open(input("file").files?.[0]));
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") open(event.dataTransfer?.files[0]);
  });
}

open(await paintSample());
