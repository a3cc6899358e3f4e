// Moves RGBA pixels to and from the 32-bit BMP that the components take and give.

/** @import { Picture } from "./images.js" */

// The offsets of a V5 header's fields.
const FILE_SIZE = 2, PIXEL_OFFSET = 10, HEADER_SIZE = 14, WIDTH = 18, HEIGHT = 22, PLANES = 26, DEPTH = 28;
const ALPHA_MASK = 66, COLOUR_SPACE = 70, PROFILE_OFFSET = 126, PROFILE_SIZE = 130;

const V5 = 124, SRGB = 0x73524742, EMBEDDED_PROFILE = 0x4d424544;

// The header, padded so that the pixels are aligned.
const PIXELS = 144;

const fieldsOf = (/** @type {ArrayBufferView} */ bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/**
 * Copies pixels, and swaps red with blue on the way. That is quicker than the encoders' reading of RGBA masks.
 * @param {DataView} from
 * @param {DataView} to
 * @param {number} size In bytes.
 */
function copySwapped(from, to, size) {
  // Read in one byte order and written in the other, a pixel needs only a rotation. V8 does not unroll this itself.
  let at = 0;
  for (; at < size - 12; at += 16) {
    const a = from.getInt32(at), b = from.getInt32(at + 4), c = from.getInt32(at + 8), d = from.getInt32(at + 12);
    to.setInt32(at, (a >>> 8) | (a << 24), true);
    to.setInt32(at + 4, (b >>> 8) | (b << 24), true);
    to.setInt32(at + 8, (c >>> 8) | (c << 24), true);
    to.setInt32(at + 12, (d >>> 8) | (d << 24), true);
  }
  for (; at < size; at += 4) to.setInt32(at, (from.getInt32(at) >>> 8) | (from.getInt32(at) << 24), true);
}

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
    // Without it, a wholly clear picture would be read as opaque.
    [ALPHA_MASK, 0xff000000],
    [COLOUR_SPACE, profile ? EMBEDDED_PROFILE : SRGB],
    [PROFILE_OFFSET, PIXELS - HEADER_SIZE + data.length],
    [PROFILE_SIZE, profile?.length ?? 0],
  ]) {
    header.setInt32(at, value, true);
  }
  copySwapped(fieldsOf(data), fieldsOf(bmp.subarray(PIXELS)), data.length);
  if (profile) bmp.set(profile, PIXELS + data.length);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bmp As our decoders write it: top-down, with a true alpha byte.
 * @param {ArrayBuffer} [into] Where the pixels go.
 */
export function readBmp(bmp, into) {
  const header = fieldsOf(bmp);
  const field = (/** @type {number} */ at) => header.getInt32(at, true);
  const width = field(WIDTH), height = -field(HEIGHT), size = 4 * width * height;
  if (into && into.byteLength < size) throw new RangeError(`\`into\` has ${into.byteLength} bytes, but ${width}x${height} pixels need ${size}`);
  const data = new Uint8ClampedArray(into ?? new ArrayBuffer(size), 0, size);
  copySwapped(fieldsOf(bmp.subarray(field(PIXEL_OFFSET))), fieldsOf(data), size);

  if (field(HEADER_SIZE) !== V5 || !field(PROFILE_SIZE)) return { width, height, data };
  const profileAt = HEADER_SIZE + field(PROFILE_OFFSET);
  return { width, height, data, profile: bmp.slice(profileAt, profileAt + field(PROFILE_SIZE)) };
}
