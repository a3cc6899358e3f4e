// Moves RGBA pixels to and from the 32-bit BMP that the components take and give.

/** @import { Picture } from "./images.js" */

// The offsets of a V5 header's fields.
const FILE_SIZE = 2, PIXEL_OFFSET = 10, HEADER_SIZE = 14, WIDTH = 18, HEIGHT = 22, PLANES = 26, DEPTH = 28;
const COMPRESSION = 30, MASKS = 54, COLOUR_SPACE = 70, PROFILE_OFFSET = 126, PROFILE_SIZE = 130;

const V5 = 124, BIT_FIELDS = 3, SRGB = 0x73524742, EMBEDDED_PROFILE = 0x4d424544;

// The header, padded so that the pixels are aligned.
const PIXELS = 144;

const fieldsOf = (/** @type {ArrayBufferView} */ bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const bmpSize = (/** @type {Picture} */ { data, profile }) => PIXELS + data.length + (profile?.length ?? 0);

/**
 * @param {Picture} picture
 * @param {Uint8Array} bmp Of `bmpSize` bytes.
 */
export function writeBmp({ width, height, data, profile }, bmp) {
  bmp.fill(0, 0, PIXELS).set([0x42, 0x4d]);
  bmp[PLANES] = 1;
  bmp[DEPTH] = 32;
  const header = fieldsOf(bmp);
  for (const [at, value] of [
    [FILE_SIZE, bmp.length],
    [PIXEL_OFFSET, PIXELS],
    [HEADER_SIZE, V5],
    [WIDTH, width],
    [HEIGHT, -height],
    [COMPRESSION, BIT_FIELDS],
    ...[0, 1, 2, 3].map((channel) => [MASKS + 4 * channel, 0xff << (8 * channel)]),
    [COLOUR_SPACE, profile ? EMBEDDED_PROFILE : SRGB],
    [PROFILE_OFFSET, PIXELS - HEADER_SIZE + data.length],
    [PROFILE_SIZE, profile?.length ?? 0],
  ]) {
    header.setInt32(at, value, true);
  }
  bmp.set(new Uint8Array(data.buffer, data.byteOffset, data.length), PIXELS);
  if (profile) bmp.set(profile, PIXELS + data.length);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bmp As our decoders write it with `rgba`.
 * @param {ArrayBuffer} [into] Where the pixels go.
 */
export function readBmp(bmp, into) {
  const header = fieldsOf(bmp);
  const field = (/** @type {number} */ at) => header.getInt32(at, true);
  const width = field(WIDTH), height = -field(HEIGHT), size = 4 * width * height;
  if (into && into.byteLength < size) throw new RangeError(`\`into\` has ${into.byteLength} bytes, but ${width}x${height} pixels need ${size}`);
  const pixels = new Uint8ClampedArray(bmp.buffer, bmp.byteOffset + field(PIXEL_OFFSET), size);
  // The constructor does not clear what it is about to fill.
  const data = into ? new Uint8ClampedArray(into, 0, size) : new Uint8ClampedArray(pixels);
  if (into) data.set(pixels);

  if (!field(PROFILE_SIZE)) return { width, height, data };
  const profileAt = HEADER_SIZE + field(PROFILE_OFFSET);
  return { width, height, data, profile: bmp.slice(profileAt, profileAt + field(PROFILE_SIZE)) };
}
