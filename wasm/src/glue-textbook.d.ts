// The build writes this module: Emscripten's loader for arcut-textbook.wasm.
import type { Glue } from './instantiate.js';

declare const glue: Glue;
export default glue;
