// The types of the runtime. Its JavaScript is checked against them.

// A project for Node alone declares no `WebAssembly`, so these stand in where it is absent.
type WasmModule = typeof globalThis extends { WebAssembly: { Module: { prototype: infer T } } } ? T : object;
type WasmMemory = typeof globalThis extends { WebAssembly: { Memory: { prototype: infer T } } } ? T : { readonly buffer: ArrayBuffer; grow(pages: number): number };

export type Bytes = ArrayBuffer | ArrayBufferView;

/** A compiled module, its bytes, or where they are. */
export type Source = WasmModule | Bytes | URL | Response;

/** Checked access to a module's memory. What lies outside it is a `RangeError`. */
export interface Memory {
  readonly raw: WasmMemory;
  /** The bytes in place. A call into the module may change them, and growth empties the view. */
  view(address: number, size: number): Uint8Array<ArrayBuffer>;
  /** A copy of the bytes. */
  read(address: number, size: number): Uint8Array<ArrayBuffer>;
  /** UTF-8 text, by default up to its NUL. */
  text(address: number, size?: number): string;
  /** Writes bytes, or text as UTF-8 with no NUL. Returns how many bytes that was. */
  write(address: number, data: Bytes | string): number;
}

/** A host for WASI preview 1, such as the `WASI` of `node:wasi`. */
export interface Wasi {
  wasiImport: object;
  start(instance: object): number | void;
  initialize(instance: object): void;
}

export interface InstanceOptions {
  /** By default, the `.wasm` file beside the library. */
  source?: Source;
  /** For a module that imports its memory. By default, a new one of the declared size. */
  memory?: WasmMemory;
}

/** What a `wasm_module` states beyond its bytes. */
export interface ModuleDeclaration {
  name: string;
  /** For each export, a wrapper that converts the arguments as the engine would. */
  functions: Map<string, (call: Function) => Function>;
  addresses: string[];
  wasi: boolean;
  importedMemory: { initial: number; maximum?: number } | null;
  /** For a module with `api`. */
  typed?: (raw: RawInstance, unguarded: RawInstance["exports"], boundary: object) => { visible: object; serve(callback: number, key: number): void };
}

export interface RawInstance {
  exports: Record<string, Function>;
  addresses: Record<string, number>;
  memory: Memory;
}

/** What the generated code of typed calls gives their runtime. */
export interface TypedDeclaration {
  bind(instance: object, exports: RawInstance["exports"]): { api: Record<string, Function>; callbacks: ((closure: Function) => void)[] };
  handles: { name: string; destructor: string }[];
  scratch: number;
  scratchSize: number;
}

/** A pointer that only the library looks behind, and only its own instance takes. */
export interface Handle<Type extends string = string> {
  readonly type: Type;
  /** The pointer, for the raw exports. It is 0 once the handle is closed. */
  readonly address: number;
  /** Calls its destructor, if it has one and is not borrowed. Any later use throws. */
  close(): void;
}

/** A failure that the library has reported. The instance stays usable. */
export class LibraryError extends Error {
  private constructor();
  readonly function: string;
  /** The function's result, if that is a number. */
  readonly code: number;
  /** The out-parameters that describe the failure. */
  readonly details: Record<string, number>;
}

/** A `wasm_throw`, a `longjmp` or a C++ exception that reached an import. The instance stays usable. If this leaves an import, the unwinding goes on. */
export class Thrown extends Error {
  private constructor();
  /** The code of a `wasm_throw`. */
  readonly code: number;
  /** Describes a `longjmp` or an exception. */
  readonly what: string | undefined;
}

export interface Port {
  capacity: number;
  contentType: string;
  utf8: boolean;
}

export interface Uniform {
  key: string;
  type: "i32" | "i64" | "f32" | "f64";
  kind: "range" | "flag" | "bits";
  default: number | bigint;
  min: number | bigint;
  max: number | bigint;
}

/** What a `qip_component` states. */
export interface ComponentDeclaration {
  name: string;
  input: Port | null;
  output: Port;
  uniforms: Uniform[];
  rejections: { name: string; meaning: string; atStart?: string; within?: string; atEnd?: string }[];
}

/** A compiled component. Its calls are synchronous, and share one instance. */
export interface Component<Input, Output, Options> {
  /** Runs the component once. The caller owns the result. */
  render(input: Input, options?: Options): Output;
  /** As `render`, with no copy: `fill` writes the input over `size` zeros, and `take` reads the output. Neither may keep its view or render again. */
  renderInPlace<T>(size: number, fill: (input: Uint8Array<ArrayBuffer>) => void, take: (output: Uint8Array<ArrayBuffer>) => T, options?: Options): T;
  /** As `renderInPlace`, for an input that is these parts, one after another. */
  renderParts<T>(parts: Bytes[], take: (output: Uint8Array<ArrayBuffer>) => T, options?: Options): T;
  /** Lets go of the instance and its memory. The next call makes another. */
  release(): void;
}

/** The component refused its input. */
export class Rejection<Mode extends string = string> extends Error {
  private constructor();
  readonly mode: Mode;
  /** Where in the input the fault was found, or 0. */
  readonly offset: number;
}

/** The input is past the component's capacity. Both sizes are in bytes. */
export class InputTooLarge extends RangeError {
  private constructor();
  readonly size: number;
  readonly capacity: number;
}

/** The component has a defect. The next call has a new instance. */
export class Trap extends Error {
  private constructor();
}
