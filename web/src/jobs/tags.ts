import type { Arcut, Dataset, Edge, Matrix, MultiLabelModel, MultiLabelOptions } from 'arcut';

import { toTenths } from '../figure/format';
import type { Output } from './core';

export type Split = Output<typeof readSplit>;
export type TagsStep = Output<typeof trainTags>;
export type Tagging = Output<typeof tag>;

/** Each picture has four bytes a pixel. */
export type Landscape = Record<'picture' | 'glimpse', Matrix<Uint8Array>>;

const kGiven = 0.5;
// Giving these options turns tuning off, so the curves start at once.
const kOptions = {
  features: 'linear',
  scaling: 'standard',
  probabilities: false,
  given: kGiven,
  gap: 1e-3,
} satisfies MultiLabelOptions;
const kLambda = { landscapes: 1e-3, files: 2e-4 };
const kLandscapes = { training: 800, test: 300 };

/** The test landscapes have the seeds from 1 on. */
export function* makeLandscapes({ core }: Arcut) {
  const test = core.call<Dataset>('landscapes', kLandscapes.test, 1);
  yield;
  const training = core.call<Dataset>('landscapes', kLandscapes.training, 1 + kLandscapes.test);
  yield { training, test, lambda: kLambda.landscapes };
}

export function* readSplit(arcut: Arcut, trainingFile: ArrayBuffer, testFile: ArrayBuffer) {
  const training = arcut.readTrainingData(trainingFile).data;
  yield;
  yield { training, test: arcut.readTestData(testFile, training.schema).data, lambda: kLambda.files };
}

/** Marks the steps that end a pass of the final fit, when there is a new model to look at. */
export function* passes(steps: ReturnType<Arcut['trainSteps']>) {
  let seen = 0;
  for (const step of steps) {
    const { stage, convergence } = step.progress;
    const fresh = step.done || (stage !== 'tuning' && convergence.iterations > seen);
    if (fresh) seen = convergence.iterations;
    yield { ...step, fresh };
  }
}

/** Yields each pass's model, and how it does on the test rows with half of their labels given. */
export function* trainTags(arcut: Arcut, { training, test, lambda }: Split) {
  const given = arcut.reveal(test.labels, kGiven);
  for (const { fresh, result } of passes(arcut.trainSteps(training, { ...kOptions, lambda }))) {
    const model = fresh ? result() : undefined;
    yield model && { model, test: arcut.evaluate(model, test, given) };
  }
}

/**
 * One test row under the reader's pins. Every term is rounded before the game is played, so that the numbers printed
 * are the ones that decide.
 */
export function tag(arcut: Arcut, model: MultiLabelModel, test: Dataset, row: number, pins: number[]) {
  const example = arcut.selectRows(test, [row]);
  const free = arcut.gameFor(model, example.features, 0);
  // Each tag's unary from the features alone. The pushes are what each pinned tag adds to that.
  const own = Array.from(free.unary, toTenths);
  const edges = free.edges.map(([a, b, weight]): Edge => [a, b, toTenths(weight)]);
  const pushes = [...pins.keys()]
    .filter((from) => pins[from] >= 0)
    .map((from) => {
      const alone = pins.map((pin, other) => (other === from ? pin : -1));
      const { unary } = arcut.gameFor(model, example.features, 0, alone);
      return { from, on: Array.from(unary, (u, node) => toTenths(u - free.unary[node])) };
    });
  const unary = Float64Array.from(own, (u, node) =>
    toTenths(pushes.reduce((sum, { on }) => sum + on[node], u)),
  );
  const game = { ...free, unary, edges, known: Int8Array.from(pins) };
  const { prediction: labels, predictor: scores } = arcut.solveGame(game);
  const unpinned = arcut.solveGame({ ...free, unary: own, edges }).prediction;
  const half = arcut.reveal(example.labels, kGiven, row + 1).values;
  return { own, pushes, game, labels, scores, unpinned, truth: example.labels.values, half };
}

/** The pictures behind a generated test row. */
export const landscapeOf = ({ core }: Arcut, row: number): Landscape => core.call('landscape', row + 1);
