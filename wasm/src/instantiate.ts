import { download } from '#download';
import { checks } from './checks.js';
import { Core, type Exports, type LoadOptions } from './core.js';

export type Glue = (hooks: {
  checks: typeof checks;
  locateFile(name: string): string;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}) => Promise<Exports>;

export async function instantiate(glue: Glue, wasm: NonNullable<LoadOptions['wasm']>): Promise<Core> {
  const source = typeof wasm === 'string' || wasm instanceof URL ? await download(wasm) : wasm;
  const module =
    source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source as BufferSource);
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
