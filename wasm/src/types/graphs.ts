import type { EdgesInput, LabelMatrix, Labelling, Matrix, MatrixInput, Numbers } from './arrays.js';
import type { Costs } from './game.js';
import type { Convergence, LabelNoise, Loss, SharedWeights } from './training.js';

/** A graph to learn from or to label. */
export interface GraphInput {
  /** One row a node. */
  nodeFeatures: MatrixInput;
  /** One row of two nodes an edge. */
  edges?: EdgesInput<Numbers>;
  /** One row an edge, never negative. */
  edgeFeatures?: MatrixInput;
  /** The answers, for training and scoring: classes from 0. */
  labels?: Numbers;
  /** The labels that prediction is given, with -1 elsewhere. */
  known?: Numbers;
  /** Where node features come for each class: a row then holds those of so many classes, in turn. */
  featureClasses?: number;
  /** By column, what the node features count from. Left out, it is chosen for them. */
  nodeOrigins?: Numbers;
  /** Of the grid that `graphForGrid` made this graph from. The grid solver then cuts it. */
  shape?: Numbers;
}

/** A graph, as the library returns it. */
export interface GraphExample extends GraphInput {
  nodeFeatures: Matrix<Float32Array>;
  edges: Matrix<Int32Array>;
  edgeFeatures: Matrix<Float32Array>;
  labels: Labelling;
  known: Labelling;
  featureClasses: number;
  nodeOrigins: Float64Array;
  shape: Uint32Array;
}

/** The options of `trainGraphs` and `trainGrids`. */
export interface GraphOptions {
  loss?: Loss;
  /** The regularisation of node weights, on standardised features; tuned by default. */
  lambda?: number;
  /** The regularisation of edge weights; `lambda` by default. */
  mu?: number;
  /** False trains without edges. */
  edges?: boolean;
  /** The cost of a missed 1, where a false 1 costs 1. */
  missCost?: number;
  /**
   * By default training mends the labels that the model plainly disagrees with. A given share of wrong labels is
   * corrected for instead, unless it is higher than the labels allow. 0 takes the labels as they are.
   */
  labelNoise?: number | LabelNoise;
  /** The relative duality gap to stop at. With more than two classes it is an estimate. */
  gap?: number;
  maxIterations?: number;
  /** By default, one more than the highest label. */
  classes?: number;
}

/** A model of graphs or grids. Save it with `writeModel`. */
export interface GraphModel {
  loss: Loss;
  costs: Costs;
  lambda: number;
  mu: number;
  /** The rates that training corrected for or, if it `mended` labels, their share. */
  labelNoise: LabelNoise;
  mended?: boolean;
  convergence: Convergence;
  /** On features in the user's units. */
  weights: SharedWeights;
  intercept: number;
  majority: number;
  /**
   * Where there are more than two. `weights.node` is a set for each class in turn, or if `shared` one set over
   * features that come for each class.
   */
  classes?: { intercepts: Float64Array; shared: boolean };
}

/** The result of `predictGraph`. */
export interface GraphPrediction {
  labels: Labelling;
  /** The predictor's strategy; for a hinge model, the labels again. With more classes, a run of them a node. */
  scores: Float64Array;
  /** The levels of the game: the higher, the surer a 1; infinite at known nodes. With more classes, each class's unary at each node, given the neighbours. */
  levels: Float64Array;
}

/** The options of `noisyPicture`. */
export interface NoiseOptions {
  width?: number;
  height?: number;
  /** The deviation of the Gaussian noise on each pixel. */
  noise?: number;
  /** The share of the `clean` labels that are wrong. */
  flipped?: number;
  /** Whether they are wrong where outlines were drawn off, rather than at random. */
  outlines?: boolean;
}

/** A picture's labels, and its grey values with noise. */
export interface NoisyPicture {
  clean: LabelMatrix;
  grey: Matrix<Float32Array>;
}
