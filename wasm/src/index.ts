import { library, type Arcut } from './arcut.js';
import type { LoadOptions } from './core.js';
import glue from './arcut.glue.js';
import { instantiate } from './instantiate.js';

export type { Arcut, LoadOptions };
export type { Round, Solution } from './arcut-lite.js';
export { ArcutError } from './core.js';
export type { RunOptions, Step, Steps } from './steps.js';
export type * from './types/index.js';

/** Starts the library. Each call makes an instance with its own memory, so keep the result. */
export async function load({ wasm }: LoadOptions = {}): Promise<Arcut> {
  return library(await instantiate(glue, wasm ?? new URL('./arcut.wasm', import.meta.url)));
}
