import { liteLibrary, type ArcutLite } from '../arcut-lite.js';
import glue from '../arcut-games.glue.js';
import { instantiate } from '../instantiate.js';

/** For the figures. This module has the methods on cuts and games of two classes, and no others. */
export async function load(): Promise<ArcutLite> {
  return liteLibrary(await instantiate(glue, new URL('../arcut-games.wasm', import.meta.url)));
}
