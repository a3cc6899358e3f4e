// Moves RGBA pixels to and from the 32-bit BMP that the components take and give.

// The offsets of a V5 header's fields.
export const WIDTH = 18;
const FILE_SIZE = 2, PIXEL_OFFSET = 10, HEADER_SIZE = 14, HEIGHT = 22, PLANES = 26, DEPTH = 28;
const COMPRESSION = 30, MASKS = 54, ALPHA_MASK = 66, COLOUR_SPACE = 70, PROFILE_OFFSET = 126, PROFILE_SIZE = 130;

const BM = 0x424d, V5 = 124, BIT_FIELDS = 3, SRGB = 0x73524742, EMBEDDED_PROFILE = 0x4d424544;

// Where an ICC profile names its colour space, and "RGB ".
const PROFILE_SPACE = 16, RGB = 0x20424752;

// The header, padded so that the pixels are aligned.
const PIXELS = 144;

const fieldsOf = (/** @type {ArrayBufferView} */ bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/**
 * @param {{width: number, height: number, data: Uint8Array, profile: Uint8Array}} picture
 * @returns {Uint8Array[]} The file, in parts, so that the pixels are not copied here.
 */
export function bmpParts({ width, height, data, profile }) {
  const bmp = new Uint8Array(PIXELS);
  bmp[PLANES] = 1;
  bmp[DEPTH] = 32;
  const header = fieldsOf(bmp);
  header.setUint16(0, BM);
  for (const [at, value] of [
    [FILE_SIZE, PIXELS + data.length + profile.length],
    [PIXEL_OFFSET, PIXELS],
    [HEADER_SIZE, V5],
    [WIDTH, width],
    [HEIGHT, -height],
    [COMPRESSION, BIT_FIELDS],
    ...[0, 1, 2, 3].map((channel) => [MASKS + 4 * channel, 0xff << (8 * channel)]),
    [COLOUR_SPACE, profile.length ? EMBEDDED_PROFILE : SRGB],
    [PROFILE_OFFSET, PIXELS - HEADER_SIZE + data.length],
    [PROFILE_SIZE, profile.length],
  ]) {
    header.setInt32(at, value, true);
  }
  return [bmp, data, profile];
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
  // Without the colour module, a CMYK picture still has its black ink there.
  if (!field(ALPHA_MASK)) for (let at = 3; at < size; at += 4) data[at] = 255;

  const profileAt = HEADER_SIZE + field(PROFILE_OFFSET);
  if (!field(PROFILE_SIZE) || field(profileAt + PROFILE_SPACE) !== RGB) return { width, height, data };
  return { width, height, data, profile: bmp.slice(profileAt, profileAt + field(PROFILE_SIZE)) };
}
