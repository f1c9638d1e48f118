import type { LabelMatrix, MatrixInput } from './arrays.js';
import type { Convergence, Loss, SharedWeights } from './training.js';

/** Red, green, blue and alpha for each pixel, as in a canvas's `ImageData`. */
export interface Photo {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export type Colour = [red: number, green: number, blue: number];

export interface Strokes {
  /** 1 for foreground, 0 for background, -1 where nothing is painted. */
  labels: LabelMatrix;
  foreground: Colour;
  background: Colour;
}

export interface SegmentExample {
  photo: Photo;
  strokes: MatrixInput;
  /** The answer; -1 where it is not scored. */
  mask: MatrixInput;
}

export interface SegmentOptions {
  loss?: Loss;
  lambda?: number;
  /** The relative duality gap to stop at. */
  gap?: number;
  maxIterations?: number;
}

export interface SegmentModel {
  loss: Loss;
  lambda: number;
  convergence: Convergence;
  passes: SharedWeights[];
}
