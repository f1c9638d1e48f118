import type { Arcut, Dataset, Evaluation, Game, Labelling, MultiLabelModel, MultiLabelOptions } from 'arcut';

import { generate, type Landscape } from './generators';
import type { Job } from './job';
import { passes } from './passes';

const kGiven = 0.5;
// With these set no tuning runs, so the curves start at once.
const kOptions = {
  features: 'linear',
  scaling: 'standard',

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
  const test = generate(arcut).landscapes(kLandscapes.test, 1);
  yield;
  yield {
    training: generate(arcut).landscapes(kLandscapes.training, 1 + kLandscapes.test),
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
  const landscape = generated ? generate(arcut).landscape(row + 1) : undefined;
  yield { example, half: arcut.reveal(example.labels, kGiven, row + 1).values, landscape };
}

export interface Tagging {
  game: Game;
  labels: Labelling;
  scores: Float64Array;
  /** The prediction with nothing pinned. */
  unpinned: Labelling;
}

export function* tag(
  arcut: Arcut,
  input: { model: MultiLabelModel; example: Dataset; pins: number[] },
): Job<Tagging> {
  const { model, example, pins } = input;
  const { labels, scores } = arcut.predict(model, example.features, [pins]);
  yield {
    game: arcut.gameFor(model, example.features, 0, pins),
    labels: labels.values,
    scores: scores.values,
    unpinned: arcut.predict(model, example.features).labels.values,
  };
}

export function* writeModel(arcut: Arcut, model: MultiLabelModel): Job<string> {
  yield arcut.writeModel(model);
}
