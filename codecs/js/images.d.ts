import type { Bytes, Component, ComponentDeclaration, Source } from "./components/runtime/types.js";

/** An `ImageData`, or its like: 8-bit RGBA with straight alpha, in packed rows from the top. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly colorSpace?: string;
  /** An RGB ICC profile. The codecs carry it, and never apply it. */
  readonly profile?: Uint8Array;
}

// A project for Node alone declares no `ImageData`.
type HostImageData = typeof globalThis extends { ImageData: { prototype: infer T } }
  ? T
  : { readonly width: number; readonly height: number; readonly data: Uint8ClampedArray<ArrayBuffer>; readonly colorSpace: "srgb" };

/** An `ImageData` where the host has that class, and a plain object with the same fields elsewhere. */
export type Decoded = HostImageData & { profile?: Uint8Array<ArrayBuffer> };

export interface DecodeOptions {
  /** Takes the pixels in place of a new buffer, which is quicker for one large image after another. */
  into?: ArrayBuffer;
}

/** Takes the module from a source, or else finds it. The result converts bytes to bytes, synchronously. */
export type Load<Options> = (source?: Source) => Promise<Component<Bytes, Uint8Array<ArrayBuffer>, Options>>;

export interface Encoder<Options> {
  /** Encodes pixels, or the bytes of a BMP file. */
  (image: Picture | Bytes, options?: Options): Promise<Uint8Array<ArrayBuffer>>;
  load: Load<Options>;
}

export interface Decoder<Options> {
  (file: Bytes, options?: Omit<Options, "rgba"> & DecodeOptions): Promise<Decoded>;
  load: Load<Options>;
}

export function encoder<Options>(load: Load<Options>, declaration: ComponentDeclaration): Encoder<Options>;

export function decoder<Options>(load: Load<Options>): Decoder<Options>;
