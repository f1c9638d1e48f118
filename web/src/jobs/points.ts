import type { Arcut, Dataset, Edge, FeaturesInput, FilledRows, FillRowsOptions, Labelling } from 'arcut';

import type { Point } from '../views/view';
import { generate, type PointShape } from './generators';
import type { Job } from './job';
import { errorRate } from './scores';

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

function cloudOf(arcut: Arcut, { features, labels, schema }: Dataset, seed: number): Cloud {
  const flattened = features.columns > 2;
  const plane = (flattened ? generate(arcut).principalPlane(features) : features).values;
  const truth = labels.values;
  const shuffled = arcut.makeFolds(labels.rows, labels.rows, seed).map(({ test }) => test[0]);
  const [zeros, ones] = [0, 1].map((label) => shuffled.filter((row) => truth[row] === label));
  return {
    features,
    places: Array.from(truth, (_, i) => [(1 + plane[2 * i]) / 2, (1 - plane[2 * i + 1]) / 2]),
    flattened,
    classes: schema.labels[0].classes,
    truth,
    order: zeros.slice(0, ones.length).flatMap((zero, i) => [zero, ones[i]]),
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
  const { column, game } = yield* fill(arcut, features, known, {
    graph: 'neighbours',
    features: 'none',
    gameOfClass: 1,
  });
  const filling = { labels: column.ofRow, edges: game?.edges ?? [] };
  if (truth.length === 0) {
    yield filling;
    return;
  }
  const line = yield* fill(arcut, features, known, { graph: 'none', features: 'linear' });
  const rest = (labels: ArrayLike<number>): number[] => Array.from(labels).filter((_, i) => known[i] < 0);
  const wrong = ({ ofRow }: FilledRows['column']): number => errorRate(arcut, rest(ofRow), rest(truth));
  yield { ...filling, errors: { cut: wrong(column), linear: wrong(line.column) } };
}
