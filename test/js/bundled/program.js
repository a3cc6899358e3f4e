// Encodes and decodes a pixel in Node. Given a folder, it takes the modules from there.

import { readFileSync } from "node:fs";

import { load } from "rules-wasm-c-codecs/components/webp-to-bmp-bgra32";
import { decode, encodeLossless, Rejection } from "rules-wasm-c-codecs/webp";

async function main(folder) {
  const { fromBase64 } = Uint8Array;
  if (folder) {
    await encodeLossless.load(readFileSync(`${folder}/bmp-bgra32-to-webp-lossless.wasm`));
    await decode.load(readFileSync(`${folder}/webp-to-bmp-bgra32.wasm`));
  }
  const { data } = await decode(await encodeLossless({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) }));
  const refusal = await decode(data).catch((error) => error);
  console.log(`${data} ${refusal instanceof Rejection} ${load === decode.load} ${Uint8Array.fromBase64 === fromBase64}`);
}

main(process.argv[2]);
