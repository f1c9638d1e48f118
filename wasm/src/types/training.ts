import type { Matrix } from './arrays.js';

/** What training minimises. `hinge` is the structured SVM. */
export type Loss = 'arc' | 'hinge';

/** The chances that a true 1 is recorded as 0, and a true 0 as 1. */
export type LabelNoise = [missed: number, falseAlarm: number];

/** One weight for each node feature and each edge feature. */
export interface SharedWeights {
  node: Float64Array;
  edge: Float64Array;
}

/** Where a solver stands. The optimum lies between `dual` and `objective`. */
export interface Convergence {
  iterations: number;
  objective: number;
  dual: number;
  /** (objective − dual) / objective. */
  gap: number;
  /** The mean training loss a free node. */
  bound: number;
  converged: boolean;
}

/** How far training has come. */
export interface Progress {
  stage: 'tuning' | 'training' | 'done';
  /** An estimate of the share of all work done. It never falls. */
  fraction: number;
  /** Of the final fit, once its first iteration has run. */
  convergence: Convergence;
}

/** The errors on a target that has one class a row. */
export interface TargetScore {
  name: string;
  classes: string[];
  scored: number;
  /** The share of wrong rows. */
  error: number;
  /** The same for always answering the commonest class in training. */
  constantError: number;
  /** A row for each true class, a column for each answer. Empty past 1,000 classes. */
  confusion: Matrix<Uint32Array>;
}

/** The counts and error rates of one label. */
export interface LabelScore {
  name: string;
  /** Of a two-valued target: the class that counts as 1. */
  positive: string;
  scored: number;
  positives: number;
  predicted: number;
  hamming: number;
  precision: number;
  recall: number;
  f1: number;
  /** Absent where the label took one value only. */
  auc?: number;
}

/** Losses are means over the answers that the data has and that were not given: one for each tag or other target. */
export interface Evaluation {
  examples: number;
  scored: number;
  hamming: number;
  /** Of always predicting each label's majority in training. */
  constantHamming: number;
  /** Of the predictor's mixed strategy. */
  expectedHamming: number;
  /** The same at the model's costs. */
  expectedCost: number;
  /** The training loss, which bounds `expectedCost`. */
  bound: number;
  /** The squared error of the probabilities, where the model has them. */
  brier?: number;
  subsetAccuracy: number;
  microF1: number;
  macroF1: number;
  labels: LabelScore[];
  /** Over the targets that have one class a row, if there are any. */
  error?: number;
  constantError?: number;
  targets: TargetScore[];
}
