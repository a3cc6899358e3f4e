// A page that encodes a pixel, and has a worker decode it.

import { encodeLossless } from "rules-wasm-c-codecs/webp/encodeLossless";

import { render } from "./libraries/shout.js";

const worker = new Worker(new URL("./app_worker.js", import.meta.url), { type: "module" });
worker.onmessage = async ({ data }) => (document.body.innerHTML = `<p>${await render("done")} ${data}`);
encodeLossless(new ImageData(Uint8ClampedArray.of(1, 2, 3, 4), 1)).then((file) => worker.postMessage(file));
