// Reads the benchmark's BMP files.

/**
 * @param {Buffer} bmp Top-down and 32-bit, with blue first.
 * @returns {ImageData}
 */
export function pixelsOf(bmp) {
  const [offset, width, height] = [10, 18, 22].map((at) => bmp.readInt32LE(at));
  if (bmp.readUInt16LE(28) !== 32 || height > 0) throw new Error("this is no 32-bit top-down BMP");
  const data = new Uint8ClampedArray(bmp.subarray(offset, offset - 4 * width * height));
  for (let at = 0; at < data.length; at += 4) {
    data[at] = bmp[offset + at + 2];
    data[at + 2] = bmp[offset + at];
  }
  return { width, height: -height, data, colorSpace: "srgb" };
}
