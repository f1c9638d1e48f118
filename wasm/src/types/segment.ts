import type { LabelMatrix, MatrixInput } from './arrays.js';
import type { Notes } from './files.js';
import type { GraphOptions } from './graphs.js';
import type { Convergence, Loss, SharedWeights } from './training.js';

/** Red, green, blue and alpha for each pixel, as in a canvas's `ImageData`. */
export interface Photo {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Each from 0 to 255. */
export type Colour = [red: number, green: number, blue: number];

/** What is left out is worked out from the picture, where that is beyond doubt. */
export interface StrokeColours {
  foreground?: Colour;
  background?: Colour;
  /** Says that the picture's greys are class indices, and which of them marks no stroke. */
  unlabelled?: number;
}

/** The result of `findStrokes`. */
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

/** A photo to learn from. `strokes` and `mask` have an entry for each pixel. */
export interface SegmentExample {
  photo: Photo;
  strokes: MatrixInput;
  /** The answer; -1 where it is not scored. */
  mask: MatrixInput;
}

/** The options of `trainSegment`. `lambda` is the regularisation, and is not tuned. */
export type SegmentOptions = Pick<GraphOptions, 'loss' | 'gap' | 'maxIterations'> & { lambda?: number };

/** Weights for `segment`. Save them with `writeModel`. */
export interface SegmentModel {
  loss: Loss;
  lambda: number;
  convergence: Convergence;
  passes: SharedWeights[];
}
