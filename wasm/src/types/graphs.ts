import type { LabelMatrix, Labelling, Matrix, MatrixInput, Numbers } from './arrays.js';
import type { Costs } from './game.js';
import type { Convergence, Loss, SharedWeights } from './training.js';

export interface GraphInput {
  /** One row a node. */
  nodeFeatures: MatrixInput;
  /** One row of two nodes an edge. */
  edges?: MatrixInput;
  /** One row an edge, never negative. */
  edgeFeatures?: MatrixInput;
  /** The answers, for training and scoring. */
  labels?: Numbers;
  /** The labels that prediction is given, with -1 elsewhere. */
  known?: Numbers;
}

export interface GraphExample extends GraphInput {
  nodeFeatures: Matrix<Float32Array>;
  edges: Matrix<Int32Array>;
  edgeFeatures: Matrix<Float32Array>;
  labels: Labelling;
  known: Labelling;
}

export interface GraphOptions {
  loss?: Loss;
  /** The regularisation of node weights, on standardised features. */
  lambda?: number;
  /** The regularisation of edge weights; `lambda` by default. */
  mu?: number;
  /** False trains without edges. */
  edges?: boolean;
  /** The cost of a missed 1, where a false 1 costs 1. */
  missCost?: number;
  /** The relative duality gap to stop at. */
  gap?: number;
  maxIterations?: number;
}

export interface GraphModel {
  loss: Loss;
  costs: Costs;
  lambda: number;
  mu: number;
  convergence: Convergence;
  /** On features in the user's units. */
  weights: SharedWeights;
  intercept: number;
  majority: number;
}

export interface GraphPrediction {
  labels: Labelling;
  /** The predictor's strategy; for a hinge model, the labels again. */
  scores: Float64Array;
}

export interface NoiseOptions {
  width?: number;
  height?: number;
  /** The deviation of the Gaussian noise on each pixel. */
  noise?: number;
  /** The share of the `clean` labels that are wrong. */
  flipped?: number;
}

export interface NoisyPicture {
  clean: LabelMatrix;
  grey: Matrix<Float32Array>;
}
