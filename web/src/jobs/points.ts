import type { Arcut, Dataset, FeatureMatrix, FilledRows, FillRowsOptions, Labelling } from 'arcut';

import type { Point } from '../views/view';
import { firmPredictor, resultOf, type Output } from './core';

const kPointsPerClass = 150;
const kByGraph: FillRowsOptions = { graph: 'neighbours', features: 'none', gameOfClass: 1 };
const kByLine: FillRowsOptions = { graph: 'none', features: 'linear' };

export interface Cloud {
  features: FeatureMatrix | Point[];
  /** In the unit square. */
  places: Point[];
  /** The places are a flattened view of more columns. */
  flattened: boolean;
  classes: readonly string[];
  /** Empty for points that the reader drew. */
  truth: Labelling;
  /** The order in which labels are given away: each class in turn. */
  order: number[];
}

/** A shuffle of the rows in which the classes take turns, until one runs out. */
function orderOf(arcut: Arcut, truth: Labelling, classes: readonly string[], seed: number): number[] {
  const shuffled = arcut.makeFolds(truth.length, truth.length, seed).map(({ test }) => test[0]);
  const byClass = classes.map((_, label) => shuffled.filter((row) => truth[row] === label));
  const turns = Math.min(...byClass.map((rows) => rows.length));
  return Array.from({ length: turns }, (_, turn) => byClass.map((rows) => rows[turn])).flat();
}

function cloudOf(arcut: Arcut, features: FeatureMatrix, truth: Labelling, classes: string[], seed: number) {
  const flattened = features.columns > 2;
  const plane = (flattened ? arcut.core.call<FeatureMatrix>('principalPlane', features) : features).values;
  const places = Array.from(truth, (_, i): Point => [(1 + plane[2 * i]) / 2, (1 - plane[2 * i + 1]) / 2]);
  return { features, places, flattened, classes, truth, order: orderOf(arcut, truth, classes, seed) };
}

export function makeCloud(arcut: Arcut, shape: 'moons' | 'rings' | 'spirals' | 'arms', seed: number): Cloud {
  if (shape === 'arms') {
    const arms = arcut.core.call<Dataset & { classes: Labelling }>('arms', 3 * kPointsPerClass, seed);
    return cloudOf(arcut, arms.features, arms.classes, ['0', '1', '2'], seed);
  }
  const { features, labels } = arcut.core.call<Dataset>('points', shape, 2 * kPointsPerClass, seed);
  return cloudOf(arcut, features, labels.values, ['0', '1'], seed);
}

export function readCloud(arcut: Arcut, content: ArrayBuffer, seed: number): Cloud {
  const { features, labels, schema } = arcut.readTrainingData(content, { labels: ['last'] }).data;
  return cloudOf(arcut, features, labels.values, schema.labels[0].classes, seed);
}

/**
 * The core scales each column to the same spread, which would stretch a flat drawing until its gaps closed. Turned
 * so that its long axis lies at 45°, a drawing has the same spread in both columns already, and keeps its shape.
 */
function turnedToDiagonal(places: readonly Point[]): Point[] {
  const mean = (of: (place: Point) => number): number =>
    places.reduce((sum, place) => sum + of(place), 0) / places.length;
  const [midX, midY] = [mean(([x]) => x), mean(([, y]) => y)];
  const covariance = mean(([x, y]) => (x - midX) * (y - midY));
  const excess = mean(([x, y]) => (x - midX) ** 2 - (y - midY) ** 2);
  const angle = Math.PI / 4 - Math.atan2(2 * covariance, excess) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return places.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

export function drawnCloud(_: Arcut, places: Point[]): Cloud {
  const unknown = { truth: new Int8Array(), order: [], classes: ['0', '1', '2'] };
  return { ...unknown, features: turnedToDiagonal(places), places, flattened: false };
}

export type Filling = Output<typeof fillCloud>;

/** Where the truth is known, it also gives the shares of wrong labels among the points with none given. */
export function* fillCloud(arcut: Arcut, cloud: Cloud, known: Labelling) {
  const { features, truth } = cloud;
  // A class that no point was given takes no part.
  const present = [...cloud.classes.keys()].filter((label) => known.includes(label));
  const given = known.map((label) => present.indexOf(label));
  const labelsOf = ({ column }: FilledRows): Int32Array => column.ofRow.map((place) => present[place]);
  const cut = yield* resultOf(arcut.fillSteps(features, given, kByGraph));
  const line = truth.length > 0 ? yield* resultOf(arcut.fillSteps(features, given, kByLine)) : undefined;
  const rest = (labels: ArrayLike<number>): number[] => Array.from(labels).filter((_, i) => known[i] < 0);
  const wrong = (filled: FilledRows): number => {
    const predictor = firmPredictor(rest(labelsOf(filled)), cloud.classes.length);
    return (
      arcut.core.call<number>('expectedErrors', predictor, rest(truth)) / Math.max(1, rest(truth).length)
    );
  };
  const errors = line && { cut: wrong(cut), linear: wrong(line) };
  yield { labels: labelsOf(cut), edges: cut.game?.edges ?? [], errors };
}
