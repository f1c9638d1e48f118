import type { Labelling, MatrixInput, Numbers } from './arrays.js';

/** A picture or a volume, as the game with a node for each cell and an edge between neighbours. */
export interface Grid {
  /** One to three sizes, such as `[height, width]`. The last axis varies fastest. */
  shape: readonly number[];
  /** Each cell's unary for label 1 or, cell after cell, for each class. It may be infinite. */
  unary: Numbers;
  /**
   * A number, or a typed array with the weight of each cell's edge to the next cell. Or a plain array with one
   * of those for each direction: the axes in order, then any diagonals. A picture's are down-right and
   * down-left, and a volume's are those of `Grid` in C++.
   */
  weights: number | (Numbers & ArrayBufferView) | readonly (number | Numbers)[];
  /** Joins a pixel to 8 neighbours, and a voxel to 26. */
  diagonals?: boolean;
  /** For each cell a label that it must take, or else `null` or -1. */
  known?: Numbers;
  /** The distances between the classes, as in `PottsGameInput`. */
  pairwise?: MatrixInput;
}

/** A cut of a grid that is made again after each stroke, in a time that follows the change. */
export interface GridCut {
  /**
   * Adds to the unaries of the cells with these indices: one number for all, or one for each. Infinite evidence
   * fixes a cell's label, whatever it had before. A grid of whole numbers refuses a fraction.
   */
  addEvidence(cells: Numbers, evidence: number | Numbers): void;
  /** The best labelling for all the evidence so far. */
  labels(): Labelling;
  /** Frees the memory now. If you never call it, the garbage collector does so in time. */
  close(): void;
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
