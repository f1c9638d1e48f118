// The generated pictures that the denoisers train on.
import type { ArcutLite, GraphExample } from 'arcut/lite';

const kTrainingPictures = 4;
const kSize = { width: 32, height: 32 };
/** With it given no tuning runs, so each step is an iteration of the one fit. */
export const kLambda = 1e-4;

export interface DenoiserOptions {
  noise: number;
  seed: number;
  /** The share of the training pixels whose labels are wrong. */
  flipped?: number;
}

/** A seed's first picture is kept from training. */
export function picture(arcut: ArcutLite, { noise, seed, flipped }: DenoiserOptions, index: number) {
  const options = { ...kSize, noise, flipped: index === 0 ? 0 : flipped };
  const { grey, clean } = arcut.noisyPicture(options, seed * (kTrainingPictures + 1) + index);
  return { grey, example: arcut.denoisingExample(grey, clean) };
}

export const trainingPictures = (arcut: ArcutLite, options: DenoiserOptions): GraphExample[] =>
  Array.from({ length: kTrainingPictures }, (_, i) => picture(arcut, options, i + 1).example);
