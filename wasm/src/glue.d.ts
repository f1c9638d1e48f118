// The build writes these modules: NAME.glue.js is Emscripten's loader for NAME.wasm.
declare module '*.glue.js' {
  const glue: import('./instantiate.js').Glue;
  export default glue;
}
