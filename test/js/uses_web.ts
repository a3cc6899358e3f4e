// Type-checked with the types of a page and with those of a worker, and never run.

import * as png from "rules-wasm-c-codecs/png";
import * as webp from "rules-wasm-c-codecs/webp";

import * as hello from "./libraries/hello.js";

declare const context: OffscreenCanvasRenderingContext2D;

const picture: ImageData = await png.decode(new Uint8Array());
context.putImageData(picture, 0, 0);
new Blob([await webp.encode(context.getImageData(0, 0, 1, 1))]);

await png.decode.load(await WebAssembly.compileStreaming(fetch("png.wasm")));
const { memory } = await hello.instantiate({ memory: new WebAssembly.Memory({ initial: 1 }), imports: { env: { print() {} } } });
memory.raw satisfies WebAssembly.Memory;
