import type { Core } from '../core.js';
import glue from '../arcut-textbook.glue.js';
import { instantiate } from '../instantiate.js';

/** For the figures. This module has only the functions of wasm/bindings/textbook.cpp. */
export async function load(): Promise<{ core: Core }> {
  return { core: await instantiate(glue, new URL('../arcut-textbook.wasm', import.meta.url)) };
}
