// The page: sends the chosen picture and settings to the worker, and shows what comes back.

import { element, input, pointAt } from "./dom.js";
import { ENCODERS, FORMATS } from "./formats.js";
import { Jobs } from "./jobs.js";
import { paintSample } from "./sample.js";
import { controlsFor, readSettings } from "./settings.js";
import { frame, showPicture } from "./viewer.js";

/** @import { Opened, Reply, Result } from "./worker.js" */
/** @import { Problem } from "./explain.js" */

const download = /** @type {HTMLAnchorElement} */ (element("download"));
const jobs = new Jobs(show);
// Before any control listens, so that each has a picture to work on.
const sample = await paintSample();

let encoder = 0;
/** @type {{file: File, lenient: boolean, opened?: Opened}} */
let picture;

const sizeText = (/** @type {number} */ bytes) => (bytes < 1e3 ? `${bytes} B` : bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`);
const timeText = (/** @type {number} */ ms) => (ms < 1e3 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1e3).toFixed(1)} s`);

/**
 * @param {string} id
 * @param {string} [text] Without one, the element is hidden.
 */
const say = (id, text = "") => Object.assign(element(id), { textContent: text, hidden: !text });

/**
 * @param {"original" | "result"} side
 * @param {{name: string, size?: string, detail?: string}} texts
 */
function showCard(side, { name, size, detail }) {
  for (const [part, text] of Object.entries({ name, size, detail })) say(`${side}-${part}`, text);
}

/** @param {Opened} opened */
function showOriginal({ preview, width, height, frames }) {
  const { name, size } = picture.file;
  frame({ width, height });
  showPicture("original", preview);
  showCard("original", { name, size: sizeText(size), detail: `${width} × ${height}` });
  if (frames !== 1) say("notice", frames ? `${name} has ${frames} frames. Only the first is used.` : `If ${name} is an animation, only its first frame is used.`);
}

/** @param {Result} [result] */
function showResult(result) {
  const { label, to } = ENCODERS[encoder], { file, opened } = picture;
  showPicture("result", result?.blob);
  pointAt(download, "href", result?.blob);
  say("change");
  if (!result) return showCard("result", { name: "No result" });
  const { blob, width, height, milliseconds } = result, ratio = blob.size / file.size;
  frame(result);
  showCard("result", { name: label, size: sizeText(blob.size), detail: `${width} × ${height} · converted in ${timeText(milliseconds)}` });
  download.download = `${file.name.replace(/\.[^.]*$/, "")}.${to}`;
  // Lost frames are no saving.
  if (opened?.frames === 1) say("change", `${ratio > 1 ? "+" : "−"}${Math.floor(Math.abs(ratio - 1) * 100)}%`);
}

/** @param {Problem} [problem] */
function showProblem(problem) {
  say("error-text", problem?.text);
  element("error").hidden = !problem;
  element("lenient").hidden = !problem?.mayBeLenient || picture.lenient;
}

/** @param {Reply} reply */
function show({ opened, result, problem }) {
  if (opened) return showOriginal((picture.opened = opened));
  showResult(result);
  showProblem(problem);
  say("status");
  element("stage").ariaBusy = "false";
}

function convert() {
  element("stage").ariaBusy = "true";
  say("status", `Converting ${picture.file.name}…`);
  pointAt(download, "href");
  const size = { ...readSettings(element("size")), fit: input("cover").checked ? "cover" : "inside" };
  jobs.run({ ...picture, encoder, options: { ...size, ...readSettings(element("settings")) } });
}

/** @param {File | undefined} file */
function open(file, lenient = false) {
  if (!file) return;
  picture = { file, lenient };
  showPicture("original");
  showCard("original", { name: file.name, size: sizeText(file.size) });
  showResult();
  showProblem();
  say("notice");
  convert();
}

ENCODERS.forEach(({ label, declaration }, index) => {
  // Each codec keeps its own controls, and so its settings.
  const controls = controlsFor(declaration.uniforms);
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "codec", checked: index === encoder });
  radio.addEventListener("change", () => {
    encoder = index;
    element("settings").replaceChildren(...controls);
    convert();
  });
  if (radio.checked) element("settings").replaceChildren(...controls);
  element("codecs").appendChild(document.createElement("label")).append(radio, label);
});

for (const id of ["size", "settings"]) element(id).addEventListener("input", convert);
element("lenient").addEventListener("click", () => open(picture.file, true));
// A browser counts as images only the formats that it knows.
input("file").accept = ["image/*", ...FORMATS.flatMap(({ extensions }) => extensions.map((extension) => `.${extension}`))].join();
element("file").addEventListener("change", () => {
  open(input("file").files?.[0]);
  // Or to choose the same file again would be no change.
  input("file").value = "";
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") open(event.dataTransfer?.files[0]);
  });
}

open(sample);
