/// <reference lib="esnext.disposable" />

/** The loaded module. */
export interface InitOutput {
  /** What `Universe.cells()` points into. */
  readonly memory: WebAssembly.Memory;
}

/** An address, a response, bytes or a compiled module. */
export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

/** Loads the module once: the package's own copy, unless you give another. Call it before anything else. */
export default function init(source?: { module_or_path: InitInput | Promise<InitInput> }): Promise<InitOutput>;

/** Loads the module once, without waiting. */
export function initSync(source: { module: BufferSource | WebAssembly.Module }): InitOutput;
