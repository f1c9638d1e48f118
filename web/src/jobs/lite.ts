// The jobs that the smaller WebAssembly module can run.
export * from './cuts';
export * from './denoising';
export * from './games';
export * from './wrong-labels';
