import type { Bytes, Component, ComponentDeclaration, Source } from "./growing/runtime/types.js";

/** An `ImageData`, or its like: 8-bit RGBA with straight alpha, in packed rows from the top. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly colorSpace?: string;
  /** An RGB ICC profile, if the pixels are not sRGB. An encoder stores it in the file. */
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
  /** Leaves the pixels in their own RGB colour space, and gives its `profile` unless that is sRGB. */
  keep_profile?: boolean;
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

/** The options of `convert`, apart from the codecs' own. */
export interface ConvertSettings<To extends string = string> {
  /** The output's format. */
  to: To;
  /** How the picture goes into `width` and `height`. `inside`, the default, never enlarges it. `cover` gives exactly that size, and crops. */
  fit?: "inside" | "cover";
  /** Converts the colours to sRGB, in place of keeping their colour space. */
  srgb?: boolean;
  /** Writes a file that keeps every pixel, and refuses samples that 8 bits cannot hold. */
  lossless?: boolean;
  /** Lets `lossless` round samples to 8 bits. */
  round?: boolean;
}

/** What a file's headers say. */
export interface Info<Name extends string = string> {
  format: Name;
  /** The size is that of the upright picture. */
  width: number;
  height: number;
  /** 1 for a still picture. */
  frames: number;
  /** Whether the file has a place for alpha, even if every pixel is opaque. */
  alpha: boolean;
}

// The rest is for the package's own scripts. components/image/route.bzl describes a step.

export interface Step {
  load: Load<object>;
  declaration: ComponentDeclaration;
  signatures?: string[];
  to?: string;
  given?: string;
  optional?: boolean;
}

export type Stage = Step[];

export interface Format {
  name: string;
  title: string;
  extensions: string[];
  signatures: string[];
  writes: "" | "lossy" | "lossless";
  header: Step;
}

export function encoder<Options>(load: Load<Options>, declaration: ComponentDeclaration): Encoder<Options>;

export function decoder<Options>(load: Load<Options>, declaration: ComponentDeclaration, colourStage: Stage): Decoder<Options>;
