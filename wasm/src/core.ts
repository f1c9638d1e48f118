/** Input that the library refuses. The message names the cause and, for a file, its line. */
export class ArcutError extends Error {
  override name = 'ArcutError';
}

/** The options of `load`. */
export interface LoadOptions {
  /** In place of the packaged file: its address (in Node, its path), its bytes or a `WebAssembly.Module`. */
  wasm?: string | URL | Uint8Array | ArrayBuffer | object;
}

/** What wasm/bindings/bind.cpp exports. Its header explains the signatures. */
export interface Exports {
  signatures(): string;
  call(index: number, parameters: string[], values: unknown[]): { value?: unknown; error?: string };
}

type Method = (...values: unknown[]) => unknown;

function method(exports: Exports, index: number, parameters: string[][]): Method {
  const names = parameters.map(([name]) => name);
  const defaults = parameters.map(([, text]) => Number(text) || text);
  return (...given) => {
    const values = defaults.map((fallback, k) => given[k] ?? fallback);
    const { value, error } = exports.call(index, names, values);
    if (error !== undefined) throw new ArcutError(error);
    return value;
  };
}

/** Calls the C++ functions that the bindings register. Arguments and results are copied. */
export class Core {
  readonly #functions = new Map<string, Method>();

  constructor(exports: Exports) {
    for (const [index, signature] of exports.signatures().trim().split('\n').entries()) {
      const [[name], ...parameters] = signature.split(' ').map((word) => word.split('='));
      this.#functions.set(name, method(exports, index, parameters));
    }
  }

  call<Result>(name: string, ...values: unknown[]): Result {
    const found = this.#functions.get(name);
    if (found) return found(...values) as Result;
    throw new ArcutError(`${name} needs the whole library: import from 'arcut', not from 'arcut/lite'`);
  }

  /** The functions that serve as the library's methods just as they are. */
  methods(): object {
    return Object.fromEntries([...this.#functions].filter(([name]) => !/^start|\./.test(name)));
  }
}
