import type { ClassNames, FeatureMatrix, Matrix } from './arrays.js';
import type { ColumnChoice, FileContent, Notes, ReadOptions } from './files.js';
import type { Edge, Game } from './game.js';
import type { ListMarks, MultiLabelModel, Schema } from './multi-label.js';
import type { Loss, SharedWeights } from './training.js';

/** Each row joins no other, its nearest rows, or all rows. */
export type FillGraph = 'none' | 'neighbours' | 'complete';

/** Which classifiers add to a row's unary, beside the spreading of known labels. */
export type FillFeatures = 'none' | 'linear' | 'kernel' | 'blended';

/** The options that `fill` and `fillTable` share. */
export interface FillOptions {
  loss?: Loss;
  /** By default 'neighbours'. */
  graph?: FillGraph;
  /** By default 'blended'. */
  features?: FillFeatures;
  /** Of the classifiers. Without it, the kernel classifier is tuned where there are enough labels. */
  lambda?: number;
  neighbours?: number;
  seed?: number;
}

/** The options of `fill`. */
export interface FillRowsOptions extends FillOptions {
  /** Asks for the game of this class against the rest. Of two classes, only class 1 has one. */
  gameOfClass?: number;
  /** Your own network, between rows that count from 0. A pair counts once, with its largest weight. */
  links?: readonly Readonly<Edge>[];
  /** A name or number for each row. The rows of one group are hidden together when the error is estimated. */
  groups?: ClassNames;
  /** Asks for the column's `probabilities`, which need 10 labelled rows. */
  probabilities?: boolean;
}

/** The options of `fillTable`. */
export interface FillTableOptions extends FillOptions, ReadOptions, ColumnChoice {
  /** Appends, for each label column, a score and a mark on the filled rows. */
  scores?: boolean;
  /** Appends calibrated probabilities, and sets each column's. They need 10 labelled rows. */
  probabilities?: boolean;
  /** Asks for a classifier of new rows, trained on the filled table. */
  withModel?: boolean;
  /** Your own network: an edge list, with two ids and perhaps a weight in each row. */
  links?: FileContent;
  /** The table's column that holds those ids. */
  id?: string;
}

/** The classes of one label column, and how far to trust them. */
export interface FilledColumn {
  /** The class of every row; a labelled row keeps its own. */
  ofRow: Int32Array;
  /** The predictor's strategy for that class; 1 for a labelled row. */
  scores: Float64Array;
  filled: number;
  /** How many labelled rows were hidden to measure the two errors; 0 where there were too few. */
  validated: number;
  validationError: number;
  /** Of always answering the commonest class. */
  constantError: number;
  /** Whether the first error is lower by more than chance would explain. If not, check the classes. */
  beatsConstant: boolean;
  graph: FillGraph;
  features: FillFeatures;
  /** False without links, and where the hidden labels spoke against them. */
  usedLinks: boolean;
  /** A row for each row and a column for each class. Empty unless asked for. */
  probabilities: Matrix<Float64Array>;
}

/** The result of `fill`. */
export interface FilledRows {
  column: FilledColumn;
  /** The names that `ofRow` counts. */
  classes: string[];
  game?: Game;
}

/** The result of `fillTable`. */
export interface FilledTable extends Notes {
  /** The table's own text, with the blanks filled. */
  csv: string;
  columns: FilledColumn[];
  model?: MultiLabelModel;
}

/** What `fill` saved in version 1. It holds the table's rows, since new rows join their graph. */
export interface FillModel {
  schema: Schema;
  loss: Loss;
  neighbours: number;
  rows: FeatureMatrix;
  columns: {
    target: { name: string; column: number; classes: string[]; ofRow: Int32Array; tagOf?: ListMarks };
    graph: FillGraph;
    classifiers: MultiLabelModel[];
    weights: SharedWeights;
  }[];
  /** Whether far outliers are clipped before the rows are joined. */
  robustScaling: boolean;
}
