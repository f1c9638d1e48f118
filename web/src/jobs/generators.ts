// The typed face of wasm/bindings/lesson_data.cpp.
import type { ArcutLite, Dataset, FeatureMatrix, Game, Matrix } from 'arcut/lite';

export type PointShape = 'moons' | 'rings' | 'spirals';

export interface Landscape {
  /** Four bytes a pixel. */
  picture: Matrix<Uint8Array>;
  glimpse: Matrix<Uint8Array>;
  example: Dataset;
}

export const generate = ({ core }: ArcutLite) => ({
  gridGame: (columns: number, rows: number, seed: number): Game => core.call('gridGame', columns, rows, seed),
  points: (shape: PointShape, count: number, seed: number): Dataset =>
    core.call('points', shape, count, seed),
  principalPlane: (features: FeatureMatrix): Matrix<Float32Array> => core.call('principalPlane', features),
  landscape: (seed: number): Landscape => core.call('landscape', seed),
  landscapes: (count: number, firstSeed: number): Dataset => core.call('landscapes', count, firstSeed),
});
