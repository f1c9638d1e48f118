import type { ClassNames, FeatureMatrix, FeaturesInput, Labelling, Matrix, MatrixInput } from './arrays.js';
import type { Costs, Edge } from './game.js';
import type { Convergence, Evaluation, LabelNoise, Loss } from './training.js';

/** The text around and between the tags of a cell. */
export interface ListMarks {
  before: string;
  between: string;
  after: string;
}

/** A column to predict. A two-valued one makes one label; the others make one for each class or tag. */
export interface Target {
  name: string;
  kind: 'two-valued' | 'classes' | 'tags';
  /** Of two values, the second counts as 1. */
  classes: string[];
  marks: ListMarks;
}

/** How a table's columns became numbers. */
export interface Schema {
  /** A feature with more than two categories takes one 0/1 column for each. */
  features: { name: string; categories: string[]; unit: string }[];
  targets: Target[];
  /** The columns of a label matrix. They follow from the targets. */
  readonly labels: { name: string; classes: [string, string] }[];
  /** How the training file was written, if that is known. */
  notation?: { decimal?: string; unitsRow: boolean };
  origins: Float64Array;
  /** The words that were said to mean a missing value. */
  missing: string[];
  /** The width of a training table that had no header. */
  unnamedColumns: number;
}

/** Rows with their labels, for training or evaluation. */
export interface DatasetInput {
  /** Columns are numbered where this is left out. */
  schema?: Schema;
  features: FeaturesInput;
  /** A row of 0 and 1 for each example, or one class for each. */
  labels: MatrixInput | ClassNames;
  /** Of two class names, the one that counts as 1. */
  positive?: string;
  /** A name or number for each row. The rows of one group, such as a patient, share a fold. */
  groups?: ClassNames;
}

/** Rows with their labels, as the library returns them. */
export interface Dataset {
  schema: Schema;
  features: FeatureMatrix;
  labels: Matrix<Labelling>;
  /** A number for each row, or empty. */
  groups: Uint32Array;
}

/** `kernel` is the Gaussian kernel. */
export type FeatureKind = 'linear' | 'kernel';
/** How features are brought to a common scale. */
export type ScalingKind = 'none' | 'standard' | 'range' | 'quantile' | 'unit-rows';
/** How labels are joined: not at all, with a weight for each pair, or by their word vectors. */
export type EdgeKind = 'none' | 'pairs' | 'vectors';

/** `features`, `scaling`, `lambda` and `gamma`, where left out, are tuned on the training rows. */
export interface MultiLabelOptions {
  loss?: Loss;
  features?: FeatureKind;
  scaling?: ScalingKind;
  lambda?: number;
  gamma?: number;
  /** The regularisation of edges; it follows `lambda` by default. */
  mu?: number;
  /** The most landmarks that kernel features take. */
  maxRank?: number;
  /** `rows` is a little more accurate than the default, but puts training rows in the model. */
  landmarks?: 'centres' | 'rows';
  edges?: EdgeKind;
  /** For `edges: 'vectors'`: one row a label, as `readLabelVectors` gives them. */
  labelVectors?: MatrixInput;
  /** How many of its most related labels each label may share an edge with. */
  partners?: number;
  /** Trains for completion, with this share of each row's labels given. */
  given?: number;
  /** The cost of a missed 1, where a false 1 costs 1. */
  missCost?: number;
  /** The share of wrong training labels. By default they are taken as they are. */
  labelNoise?: number | LabelNoise;
  /** With every setting given, `false` trains several times as fast, and leaves the model without them. */
  probabilities?: boolean;
  /** The relative duality gap to stop at. */
  gap?: number;
  maxPasses?: number;
  seed?: number;
}

/** The options of `crossValidate`. `folds` is 5 by default. */
export type FoldOptions = MultiLabelOptions & { folds?: number };

/** What training chose or was told. */
export interface MultiLabelSettings {
  features: FeatureKind;
  scaling: ScalingKind;
  edges: EdgeKind;
  lambda: number;
  mu: number;
  gamma: number;
  given: number;
  labelNoise: LabelNoise;
  /** Whether the loss allows for that noise. In a version-2 model, at times only probabilities did. */
  corrected: boolean;
}

/** A table's model. Save it with `writeModel`. */
export interface MultiLabelModel {
  schema: Schema;
  loss: Loss;
  costs: Costs;
  settings: MultiLabelSettings;
  convergence: Convergence;
  scaling: {
    kind: ScalingKind;
    fill: Float32Array;
    centre: Float32Array;
    factor: Float32Array;
    quantiles: Matrix<Float32Array>;
    sparse: boolean;
    /** The limits that values are clipped to; empty where no column had far outliers. */
    least: Float32Array;
    most: Float32Array;
  };
  landmarks: FeatureMatrix;
  /** A row for each feature or landmark, a column for each label. */
  weights: Matrix<Float32Array>;
  intercepts: Float32Array;
  /** Between labels. */
  edges: Edge[];
  majority: Labelling;
  /** For completion. A given label adds (its value − its share) × its row of weights to the unaries. */
  given?: { shares: Float32Array; weights: Matrix<Float32Array> };
  /** The logistic regression behind the probabilities. */
  logistic?: Pick<MultiLabelModel, 'weights' | 'intercepts' | 'given'>;
  /** Of its logits, or in a version-2 model of the levels. Empty if the model has no probabilities. */
  calibration: { slopes: Float32Array; offsets: Float32Array; smoothing?: number };
  /** Whether a target's classes play one game. In a version-1 model each played the rest. */
  classGames: boolean;
}

/** The result of `predict`, with a column for each label. */
export interface MultiLabelPrediction {
  labels: Matrix<Labelling>;
  /** The predictor's strategy; for a hinge model, the labels again. */
  scores: Matrix<Float64Array>;
  /** Each row's class by name, if the model has one target and that is not tags. */
  classes?: string[];
}

/** The errors on all test rows together, and on each fold. */
export interface CrossValidation {
  pooled: Evaluation;
  folds: { evaluation: Evaluation; settings: MultiLabelSettings; convergence: Convergence }[];
}

/** A recorded label that the model disagrees with. */
export interface Doubt {
  /** From 0. */
  row: number;
  label: string;
  recorded: string;
  answer: string;
  /** How firmly the model disagrees: in log odds if the model has probabilities, and otherwise in levels. */
  margin: number;
}

/** A feature, and the mean slope of a label's unary along it. */
export interface Influence {
  name: string;
  weight: number;
}

/** The result of `readLabelVectors`. */
export interface LabelVectors {
  /** One row a label; NaN throughout where it has no vector. */
  vectors: Matrix<Float32Array>;
  /** The names of those labels. */
  missing: string[];
}
