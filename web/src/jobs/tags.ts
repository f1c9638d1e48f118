import type {
  Arcut,
  Dataset,
  Edge,
  Evaluation,
  Game,
  Labelling,
  MultiLabelModel,
  MultiLabelOptions,
} from 'arcut';

import { toTenths } from '../figure/format';
import { lessonCore, type Landscape } from './core';
import { passes, type Job } from './job';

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

export interface Split {
  training: Dataset;
  test: Dataset;
  lambda: number;
}

/** The test landscapes have the seeds from 1 on. */
export function* makeLandscapes(arcut: Arcut): Job<Split> {
  const { landscapes } = lessonCore(arcut);
  const test = landscapes(kLandscapes.test, 1);
  yield;
  yield {
    training: landscapes(kLandscapes.training, 1 + kLandscapes.test),
    test,
    lambda: kLambda.landscapes,
  };
}

export function* readSplit(arcut: Arcut, files: { training: ArrayBuffer; test: ArrayBuffer }): Job<Split> {
  const training = arcut.readTrainingData(files.training).data;
  yield;
  yield { training, test: arcut.readTestData(files.test, training.schema).data, lambda: kLambda.files };
}

export interface TagsStep {
  model: MultiLabelModel;
  /** On the test rows, with half of their labels given. */
  test: Evaluation;
}

export function* trainTags(arcut: Arcut, { training, test, lambda }: Split): Job<TagsStep> {
  const given = arcut.reveal(test.labels, kGiven);
  for (const { fresh, result } of passes(arcut.trainSteps(training, { ...kOptions, lambda }))) {
    const model = fresh ? result() : undefined;
    yield model && { model, test: arcut.evaluate(model, test, given) };
  }
}

export interface Example {
  example: Dataset;
  /** Half of its true labels. */
  half: Labelling;
  landscape: Landscape | undefined;
}

export function* pickExample(
  arcut: Arcut,
  input: { test: Dataset; row: number; generated: boolean },
): Job<Example> {
  const { test, row, generated } = input;
  const example = arcut.selectRows(test, [row]);
  const landscape = generated ? lessonCore(arcut).landscape(row + 1) : undefined;
  yield { example, half: arcut.reveal(example.labels, kGiven, row + 1).values, landscape };
}

export interface Tagging {
  /** Each tag's unary from the features alone. */
  own: number[];
  /** What each pinned tag adds to that. */
  pushes: { from: number; on: number[] }[];
  game: Game;
  labels: Labelling;
  scores: Float64Array;
  /** The prediction with nothing pinned. */
  unpinned: Labelling;
}

/** Every term is rounded before the game is played, so that the numbers printed are the ones that decide. */
export function* tag(
  arcut: Arcut,
  input: { model: MultiLabelModel; example: Dataset; pins: number[] },
): Job<Tagging> {
  const { model, example, pins } = input;
  const free = arcut.gameFor(model, example.features, 0);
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
  yield { own, pushes, game, labels, scores, unpinned };
}
