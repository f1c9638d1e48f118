/** `hinge` is the structured SVM. */
export type Loss = 'arc' | 'hinge';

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

export interface Progress {
  stage: 'tuning' | 'training' | 'done';
  /** An estimate of the share of all work done. It never falls. */
  fraction: number;
  /** Of the final fit, once its first iteration has run. */
  convergence: Convergence;
}

export interface LabelScore {
  name: string;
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

/** Losses are means over the scored nodes: those that have an answer and were not given. */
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
  subsetAccuracy: number;
  microF1: number;
  macroF1: number;
  labels: LabelScore[];
}
