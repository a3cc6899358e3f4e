// The encoders on offer.

import { declaration as jpegLossy } from "./codecs/components/bmp-bgra32-to-jpeg-lossy.js";
import { declaration as webpLossless } from "./codecs/components/bmp-bgra32-to-webp-lossless.js";
import { declaration as webpOpaque } from "./codecs/components/bmp-bgra32-to-webp-lossy-opaque.js";
import { declaration as webpLossy } from "./codecs/components/bmp-bgra32-to-webp-lossy.js";
import * as jpeg from "./codecs/jpeg.js";
import * as webp from "./codecs/webp.js";

export const ENCODERS = [
  { label: "WebP", extension: "webp", declaration: webpLossy, encode: webp.encode, decode: webp.decode },
  { label: "JPEG", extension: "jpg", declaration: jpegLossy, encode: jpeg.encode, decode: jpeg.decode },
  { label: "WebP lossless", extension: "webp", declaration: webpLossless, encode: webp.encodeLossless, decode: webp.decode },
  { label: "WebP opaque", extension: "webp", declaration: webpOpaque, encode: webp.encodeOpaque, decode: webp.decode },
];
