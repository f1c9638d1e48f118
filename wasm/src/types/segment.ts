import type { LabelMatrix, MatrixInput } from './arrays.js';
import type { Notes } from './files.js';
import type { Convergence, Loss, SharedWeights } from './training.js';

/** Red, green, blue and alpha for each pixel, as in a canvas's `ImageData`. */
export interface Photo {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export type Colour = [red: number, green: number, blue: number];

/** What is left out is worked out from the picture, where that is beyond doubt. */
export interface StrokeColours {
  foreground?: Colour;
  background?: Colour;
  /** Says that the picture's greys are class indices, and which of them marks no stroke. */
  unlabelled?: number;
}

export interface Strokes extends Notes {
  /** A class from 0, or -1 where nothing is painted. Of two classes, 1 is the foreground. */
  labels: LabelMatrix;
  /** The colour of class 1. */
  foreground: Colour;
  /** The colour of class 0. */
  background: Colour;
  /** The colour of each class. */
  colours: Colour[];
  /** Whether the colours are greys whose values are class indices. */
  indexed: boolean;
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
