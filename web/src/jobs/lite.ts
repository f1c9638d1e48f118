// The jobs that need training on graphs, which `arcut/lite` has.
export * from './denoising';
export * from './wrong-labels';
