/** Row-major: the cell (r, c) is `values[r * columns + c]`. */
export interface Matrix<Values> {
  rows: number;
  columns: number;
  values: Values;
}

/** A typed or plain array. `null` counts as NaN. */
export type Numbers = ArrayLike<number | null>;

/** One class a row. `null` and -1 are unknown. */
export type ClassNames = ArrayLike<string | number | boolean | null | undefined>;

/** A `Matrix`, or one array a row. */
export type MatrixInput = Matrix<Numbers> | readonly Numbers[];

/** One small array an edge; or, which is faster, a typed array of one edge after another or a `Matrix` of them. */
export type EdgesInput<Edge> = readonly Readonly<Edge>[] | (Numbers & ArrayBufferView) | Matrix<Numbers>;

/** A label from 0 for each node, and -1 where it is unknown. On the way in, `null` is unknown too. */
export type Labelling = Int8Array;

/** A row of labels for each example, or for each row of a picture. */
export type LabelMatrix = Matrix<Labelling>;

/** One row an example, dense or in compressed sparse rows. NaN is a missing value. */
export interface FeatureMatrix extends Matrix<Float32Array> {
  /** Sparse: the column of each value, rising within a row. Dense: empty. */
  indices: Uint32Array;
  /** Sparse: `rows + 1` offsets into `values`. Dense: empty. */
  rowStarts: Uint32Array;
  /** Empty, or by column what its values count from: 32 bits alone would blur 1.7e9 ± 10. */
  origins: Float64Array;
}

/** One row an example: a dense matrix, or compressed sparse rows as in `FeatureMatrix`. */
export type FeaturesInput = MatrixInput | (Matrix<Numbers> & { indices: Numbers; rowStarts: Numbers });
