import { download } from '#download';
import { checks } from './checks.js';

/** Input that the library refuses. The message names the cause and, for a file, its line. */
export class ArcutError extends Error {
  override name = 'ArcutError';
}

export interface LoadOptions {
  /** The WebAssembly file's address (in Node, its path), bytes or module, in place of the packaged one. */
  wasm?: URL | string | BufferSource | WebAssembly.Module;
}

interface Outcome {
  value?: unknown;
  error?: string;
}

/** What wasm/bindings/bind.cpp exports. */
interface Exports {
  call(name: string, values: unknown[]): Outcome;
}

export type Glue = (hooks: {
  checks: typeof checks;
  locateFile(name: string): string;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}) => Promise<Exports>;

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

export async function instantiate(glue: Glue, wasm: NonNullable<LoadOptions['wasm']>): Promise<Core> {
  const source = typeof wasm === 'string' || wasm instanceof URL ? await download(wasm) : wasm;
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  const exports = await new Promise<Exports>((resolve, reject) => {
    glue({
      checks,
      locateFile: (name) => name,
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  return new Core(exports);
}
