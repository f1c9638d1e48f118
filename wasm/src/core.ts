/** Input that the library refuses. The message names the cause and, for a file, its line. */
export class ArcutError extends Error {
  override name = 'ArcutError';
}

export interface LoadOptions {
  /** In place of the packaged file: its address (in Node, its path), its bytes or a `WebAssembly.Module`. */
  wasm?: string | URL | Uint8Array | ArrayBuffer | object;
}

interface Outcome {
  value?: unknown;
  error?: string;
}

/** What wasm/bindings/bind.cpp exports. */
export interface Exports {
  call(name: string, values: unknown[]): Outcome;
}

/** Calls the C++ functions that the bindings register. Arguments and results are copied. */
export class Core {
  readonly #exports: Exports;

  constructor(exports: Exports) {
    this.#exports = exports;
  }

  call<Result>(name: string, ...values: unknown[]): Result {
    const { value, error } = this.#exports.call(name, values);
    if (error !== undefined) throw new ArcutError(error);
    return value as Result;
  }
}
