import type { Arcut, Dataset, Edge, FeaturesInput, FilledRows, FillRowsOptions, Labelling } from 'arcut';

import type { Point } from '../views/view';
import { generate, type PointShape } from './generators';
import type { Job } from './job';
import { classErrors } from './scores';

const kPoints = 300;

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

const inUnitSquare = (x: number, y: number): Point => [(1 + x) / 2, (1 - y) / 2];

function cloudOf(arcut: Arcut, { features, labels, schema }: Dataset, seed: number): Cloud {
  const flattened = features.columns > 2;
  const plane = (flattened ? generate(arcut).principalPlane(features) : features).values;
  const [truth, { classes }] = [labels.values, schema.labels[0]];
  const places = Array.from(truth, (_, i) => inUnitSquare(plane[2 * i], plane[2 * i + 1]));
  return { features, places, flattened, classes, truth, order: orderOf(arcut, truth, classes, seed) };
}

/** The core's two spirals, half a turn apart, dealt out to three arms a third of a turn apart. */
export function* makeArms(arcut: Arcut, seed: number): Job<Cloud> {
  const classes = ['0', '1', '2'];
  const { features, labels } = generate(arcut).points('spirals', (kPoints / 2) * classes.length, seed);
  const truth = labels.values.map((_, row) => row % classes.length);
  const rows = Array.from(truth, (label, row) => {
    const [x, y] = features.values.subarray(2 * row);
    const turn = 2 * Math.PI * (label / classes.length - labels.values[row] / 2);
    return [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)];
  });
  const places = rows.map(([x, y]) => inUnitSquare(x, y));
  yield {
    features: rows,
    places,
    flattened: false,
    classes,
    truth,
    order: orderOf(arcut, truth, classes, seed),
  };
}

export function* makeCloud(arcut: Arcut, { shape, seed }: { shape: PointShape; seed: number }): Job<Cloud> {
  yield cloudOf(arcut, generate(arcut).points(shape, kPoints, seed), seed);
}

export function* readCloud(
  arcut: Arcut,
  { content, seed }: { content: ArrayBuffer; seed: number },
): Job<Cloud> {
  yield cloudOf(arcut, arcut.readTrainingData(content, { labels: ['last'] }).data, seed);
}

export interface Filling {
  labels: Int32Array;
  edges: Edge[];
  /** Among the points with no label given, where the truth is known. */
  errors?: { cut: number; linear: number };
}

function* fill(
  arcut: Arcut,
  features: FeaturesInput,
  known: Labelling,
  options: FillRowsOptions,
): Generator<undefined, FilledRows> {
  for (const { done, result } of arcut.fillSteps(features, known, options)) {
    if (done) return result();
    yield;
  }
  throw new Error('filling ended without a result');
}

export function* fillCloud(arcut: Arcut, { cloud, known }: { cloud: Cloud; known: Labelling }): Job<Filling> {
  const { features, truth } = cloud;
  // A class that no point was given takes no part.
  const present = [...cloud.classes.keys()].filter((label) => known.includes(label));
  const given = known.map((label) => present.indexOf(label));
  const labelsOf = ({ column }: FilledRows): Int32Array => column.ofRow.map((place) => present[place]);
  const cut = yield* fill(arcut, features, given, { graph: 'neighbours', features: 'none', gameOfClass: 1 });
  const filling = { labels: labelsOf(cut), edges: cut.game?.edges ?? [] };
  if (truth.length === 0) {
    yield filling;
    return;
  }
  const line = yield* fill(arcut, features, given, { graph: 'none', features: 'linear' });
  const rest = (labels: ArrayLike<number>): number[] => Array.from(labels).filter((_, i) => known[i] < 0);
  const wrong = (filled: FilledRows): number =>
    classErrors(arcut, rest(labelsOf(filled)), rest(truth)) / Math.max(1, rest(truth).length);
  yield { ...filling, errors: { cut: wrong(cut), linear: wrong(line) } };
}
