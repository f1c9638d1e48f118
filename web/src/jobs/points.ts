import type {
  Arcut,
  Edge,
  FeatureMatrix,
  FeaturesInput,
  FilledRows,
  FillRowsOptions,
  Labelling,
} from 'arcut';

import type { Point } from '../views/view';
import { firmPredictor, lessonCore, type PointShape } from './core';
import { resultOf, type Job } from './job';

const kPointsPerClass = 150;
const kByGraph: FillRowsOptions = { graph: 'neighbours', features: 'none', gameOfClass: 1 };
const kByLine: FillRowsOptions = { graph: 'none', features: 'linear' };

export interface Cloud {
  features: FeaturesInput;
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

function cloudOf(
  arcut: Arcut,
  features: FeatureMatrix,
  truth: Labelling,
  classes: readonly string[],
  seed: number,
): Cloud {
  const flattened = features.columns > 2;
  const plane = (flattened ? lessonCore(arcut).principalPlane(features) : features).values;
  const places = Array.from(truth, (_, i): Point => [(1 + plane[2 * i]) / 2, (1 - plane[2 * i + 1]) / 2]);
  return { features, places, flattened, classes, truth, order: orderOf(arcut, truth, classes, seed) };
}

export function* makeArms(arcut: Arcut, seed: number): Job<Cloud> {
  const { features, classes: truth } = lessonCore(arcut).arms(3 * kPointsPerClass, seed);
  yield cloudOf(arcut, features, truth, ['0', '1', '2'], seed);
}

export function* makeCloud(arcut: Arcut, { shape, seed }: { shape: PointShape; seed: number }): Job<Cloud> {
  const { features, labels } = lessonCore(arcut).points(shape, 2 * kPointsPerClass, seed);
  yield cloudOf(arcut, features, labels.values, ['0', '1'], seed);
}

export function* readCloud(
  arcut: Arcut,
  { content, seed }: { content: ArrayBuffer; seed: number },
): Job<Cloud> {
  const { features, labels, schema } = arcut.readTrainingData(content, { labels: ['last'] }).data;
  yield cloudOf(arcut, features, labels.values, schema.labels[0].classes, seed);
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

export function* drawnCloud(_: Arcut, places: Point[]): Job<Cloud> {
  const unknown = { truth: new Int8Array(), order: [], classes: ['0', '1', '2'] };
  yield { ...unknown, features: turnedToDiagonal(places), places, flattened: false };
}

export interface Filling {
  labels: Int32Array;
  edges: Edge[];
  /** Among the points with no label given, where the truth is known. */
  errors?: { cut: number; linear: number };
}

export function* fillCloud(arcut: Arcut, { cloud, known }: { cloud: Cloud; known: Labelling }): Job<Filling> {
  const { features, truth } = cloud;
  // A class that no point was given takes no part.
  const present = [...cloud.classes.keys()].filter((label) => known.includes(label));
  const given = known.map((label) => present.indexOf(label));
  const labelsOf = ({ column }: FilledRows): Int32Array => column.ofRow.map((place) => present[place]);
  const cut = yield* resultOf(arcut.fillSteps(features, given, kByGraph));
  const filling = { labels: labelsOf(cut), edges: cut.game?.edges ?? [] };
  if (truth.length === 0) return yield filling;
  const line = yield* resultOf(arcut.fillSteps(features, given, kByLine));
  const rest = (labels: ArrayLike<number>): number[] => Array.from(labels).filter((_, i) => known[i] < 0);
  const wrong = (filled: FilledRows): number => {
    const predictor = firmPredictor(rest(labelsOf(filled)), cloud.classes.length);
    return lessonCore(arcut).expectedErrors(predictor, rest(truth)) / Math.max(1, rest(truth).length);
  };
  yield { ...filling, errors: { cut: wrong(cut), linear: wrong(line) } };
}
