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
