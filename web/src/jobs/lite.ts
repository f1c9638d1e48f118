// The jobs that the smaller WebAssembly module can run.
export * from './denoising';
export * from './games';
