// The core's functions for the lessons alone, which the package's types do not declare.
import type { ArcutLite, Dataset, FeatureMatrix, Game, Labelling, Matrix } from 'arcut/lite';

export type PointShape = 'moons' | 'rings' | 'spirals';

export interface Landscape {
  /** Four bytes a pixel. */
  picture: Matrix<Uint8Array>;
  glimpse: Matrix<Uint8Array>;
  example: Dataset;
}

/** The chance of saying each class, with a row for each node. */
export type Predictor = Matrix<Float64Array> | number[][];

/** The predictor that always says `labels`. */
export const firmPredictor = (labels: ArrayLike<number>, classes: number): Predictor =>
  Array.from(labels, (label) => Array.from({ length: classes }, (_, other) => Number(other === label)));

export const lessonCore = ({ core }: ArcutLite) => ({
  gridGame: (columns: number, rows: number, seed: number): Game => core.call('gridGame', columns, rows, seed),
  points: (shape: PointShape, count: number, seed: number): Dataset =>
    core.call('points', shape, count, seed),
  arms: (count: number, seed: number): { features: FeatureMatrix; classes: Labelling } =>
    core.call('arms', count, seed),
  principalPlane: (features: FeatureMatrix): Matrix<Float32Array> => core.call('principalPlane', features),
  landscape: (seed: number): Landscape => core.call('landscape', seed),
  landscapes: (count: number, firstSeed: number): Dataset => core.call('landscapes', count, firstSeed),
  expectedErrors: (predictor: Predictor, truth: ArrayLike<number>): number =>
    core.call('expectedErrors', predictor, truth),
});
