// Pictures for the tests.

import { readFileSync } from "node:fs";

import { convert } from "rules-wasm-c-codecs/convert";

export const sample = (name) => readFileSync(`samples/${name}`);

/** The files of //test/looks, by name. */
export const LOOKS = Object.fromEntries(Object.entries(JSON.parse(readFileSync("looks.json", "utf8"))).map(([name, text]) => [name, Buffer.from(text, "base64")]));

/** A baseline JPEG, enlarged from a sample. */
export const largeJpeg = (width, height) => convert(sample("cutout.png"), { to: "jpeg", width, height, fit: "cover" });

/** The most by which two pictures differ, in what shows of them. */
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  const shown = ({ data }, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
  return Math.round(a.data.reduce((most, _, at) => Math.max(most, Math.abs(shown(a, at) - shown(b, at))), 0));
}
