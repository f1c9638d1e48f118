import { liteLibrary, type ArcutLite } from './arcut-lite.js';
import type { LoadOptions } from './core.js';
import glue from './arcut-lite.glue.js';
import { instantiate } from './instantiate.js';

export type { ArcutLite, LoadOptions };
export type { Round, Solution } from './arcut-lite.js';
export { ArcutError } from './core.js';
export type { RunOptions, Step, Steps } from './steps.js';
export type * from './types/index.js';

/** Starts the smaller build, which has flows, games and learning on graphs. */
export async function load({ wasm }: LoadOptions = {}): Promise<ArcutLite> {
  return liteLibrary(await instantiate(glue, wasm ?? new URL('./arcut-lite.wasm', import.meta.url)));
}
