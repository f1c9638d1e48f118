import type { Numbers } from './arrays.js';

/** A picture or a volume, as the game with a node for each cell and an edge between neighbours. */
export interface Grid {
  /** One to three sizes, such as `[height, width]`. The last axis varies fastest. */
  shape: readonly number[];
  /** Each cell's evidence for label 1 or, cell after cell, for each class. */
  unary: Numbers;
  /**
   * A number, or a typed array with the weight of each cell's edge to the next cell. Or a plain array with one
   * of those for each direction: the axes in order, then down-right and down-left.
   */
  weights: number | (Numbers & ArrayBufferView) | readonly (number | Numbers)[];
  /** Joins a picture's pixel to eight neighbours. */
  diagonals?: boolean;
}

/** A picture or a volume to learn from or to label. */
export interface GridExample {
  shape: readonly number[];
  /** Any number of channels for each cell in turn, such as another classifier's log probabilities. */
  features: Numbers;
  /** Likewise, a picture at whose outlines a cut should cost less. */
  guide?: Numbers;
  /** A class from 0 for each cell, or -1 for unknown. */
  labels?: Numbers;
}

export interface GameLoss {
  /** Summed over the nodes. With more than two classes it is an estimate, which may be too low. */
  value: number;
  byUnary: Float64Array;
  /** An entry for each edge; in a grid, for each number of `weights` in turn. */
  byWeights: Float64Array;
}
