// The jobs that need only cuts and games, which the smallest WebAssembly module can run.
export * from './cuts';
export * from './games';
