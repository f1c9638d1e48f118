// The jobs that train denoisers on generated pictures. They need training on graphs, which `arcut/lite` has.
import type { ArcutLite, GraphExample, GraphModel, GraphOptions, Labelling, Matrix } from 'arcut/lite';

import { errorCost, errorRate, resultOf, type Output } from './core';

export type DenoiserStep = Output<typeof trainDenoiser>;
export type Restored = Output<typeof restore>;
export type Speck = Output<typeof weighSpeck>;
export type Patch = Output<typeof findPatch>;
export type Contest = Output<typeof trainOnWrongLabels>;

type Grey = Matrix<Float32Array>;

const kTrainingPictures = 4;
const kSize = { width: 32, height: 32 };
/** Giving λ turns tuning off, so each step is an iteration of a single fit. */
const kLambda = 1e-4;

export interface DenoiserOptions {
  noise: number;
  seed: number;
  /** The share of the training pixels whose labels are wrong. */
  flipped?: number;
  /** Whether they are wrong at random, or where outlines were drawn off. */
  slips?: 'specks' | 'outlines';
}

/** Each seed has several pictures. The one at index 0 is held out from training. */
function picture(arcut: ArcutLite, { noise, seed, flipped, slips }: DenoiserOptions, index: number) {
  const options = { ...kSize, noise, flipped: index === 0 ? 0 : flipped, outlines: slips === 'outlines' };
  const { grey, clean } = arcut.noisyPicture(options, seed * (kTrainingPictures + 1) + index);
  return { grey, example: arcut.denoisingExample(grey, clean) };
}

const trainingPictures = (arcut: ArcutLite, options: DenoiserOptions): GraphExample[] =>
  Array.from({ length: kTrainingPictures }, (_, i) => picture(arcut, options, i + 1).example);

// These pictures have no wrong labels, so training does not try to mend any.
const kOptions = { lambda: kLambda, labelNoise: 0 };

/** A model's labels for a picture, and its errors there as a count and as a share. */
function answerOf(arcut: ArcutLite, model: GraphModel, example: GraphExample) {
  const labels = arcut.predictGraphLabels(model, example);
  const truth = example.labels;
  return { labels, truth, errors: errorCost(arcut, labels, truth), wrong: errorRate(arcut, labels, truth) };
}

/** Yields the loss, bound and gap on the training pictures, and the answer on one that training has not seen. */
export function* trainDenoiser(arcut: ArcutLite, options: DenoiserOptions) {
  const examples = trainingPictures(arcut, options);
  const { grey, example: unseen } = picture(arcut, options, 0);
  let best;
  let least = NaN;
  for (const { progress, result } of arcut.trainGraphsSteps(examples, kOptions)) {
    const { gap, objective, converged } = progress.convergence;
    // Many steps narrow the gap without finding better weights.
    if (!best || objective !== least) {
      least = objective;
      const model = result();
      const { expectedHamming: loss, bound } = arcut.evaluateGraphs(model, examples);
      yield;
      const { adversary } = arcut.solveGame(arcut.gameForGraph(model, unseen));
      best = { loss, bound, adversary, ...answerOf(arcut, model, unseen) };
    }
    yield { ...best, grey, gap, converged };
  }
}

/** Two trained models: without edges, and with them. */
export function* fitDenoisers(arcut: ArcutLite, options: DenoiserOptions) {
  const examples = trainingPictures(arcut, options);
  const fit = (edges: boolean) => resultOf(arcut.trainGraphsSteps(examples, { ...kOptions, edges }));
  yield [yield* fit(false), yield* fit(true)];
}

/** Adds noise to a drawing, and gives each model's answer. */
export function restore(arcut: ArcutLite, models: GraphModel[], clean: Matrix<Labelling>, noise: number) {
  const grey = arcut.addNoise(clean, noise);
  const example = arcut.denoisingExample(grey, clean);
  return { grey, results: models.map((model) => answerOf(arcut, model, example)) };
}

/**
 * The model's edge weight, to one decimal, and the unary that each pixel of a speck needs to keep the label 1.
 * A speck is 2 × 2 pixels in a ring of known 0s. With unaries of 0, their level is minus the unary needed.
 */
export function weighSpeck(arcut: ArcutLite, model: GraphModel) {
  const ring = [0, -1, -1, 0].map((inside) => [0, inside, inside, 0]);
  const known = ring.flat();
  const { edges } = arcut.gameForGraph(model, arcut.denoisingExample(ring));
  const weight = Number(edges[0][2].toFixed(1));
  const game = { unary: known.map(() => 0), edges: edges.map(([a, b]) => [a, b, weight] as const), known };
  return { weight, needed: -arcut.levels(game)[known.indexOf(-1)] };
}

/** The patch whose game teaches most: its cuts sever edges, the edges overrule pixels, and it lasts some rounds. */
export function* findPatch(arcut: ArcutLite, model: GraphModel, grey: Grey) {
  const [columns, rows] = [4, 3];
  let best;
  for (let top = 0; top + rows <= grey.rows; top += 2) {
    for (let left = 0; left + columns <= grey.columns; left += 2) {
      const lines = Array.from({ length: rows }, (_, y) =>
        grey.values.subarray((top + y) * grey.columns + left).subarray(0, columns),
      );
      const game = arcut.gameForGraph(model, arcut.denoisingExample(lines));
      const { adversary, prediction, cuts } = arcut.solveByDoubleOracle(game);
      const split = adversary.includes(0) && adversary.includes(1);
      const overruled = prediction.some((label, i) => label !== Number(game.unary[i] > 0));
      const interest = 20 * Number(split) + 10 * Number(overruled) + Math.min(cuts, 8);
      if (!best || interest > best.interest) best = { left, top, columns, rows, game, interest };
    }
    yield;
  }
  yield best;
}

// Three learners train on the same pictures, some of whose labels are wrong.

const kLearners = {
  hinge: { loss: 'hinge' },
  plain: { labelNoise: 0 },
  mending: {},
} satisfies Record<string, GraphOptions>;

export type Learner = keyof typeof kLearners;

/** Yields whenever a learner has found better weights. */
export function* trainOnWrongLabels(arcut: ArcutLite, options: DenoiserOptions) {
  const examples = trainingPictures(arcut, options);
  const truths = trainingPictures(arcut, { ...options, flipped: 0 });
  const { grey, example: unseen } = picture(arcut, options, 0);
  const labelsOf = (pictures: GraphExample[]): Labelling[] => pictures.map(({ labels }) => labels);
  const joined = (pictures: Labelling[]): number[] => pictures.flatMap((labels) => [...labels]);
  const wrongAmong = (labels: Labelling[]): number =>
    errorRate(arcut, joined(labels), joined(labelsOf(truths)));
  const control = yield* resultOf(arcut.trainGraphsSteps(truths, { ...kLearners.hinge, lambda: kLambda }));
  const pictures = {
    /** The share of the training labels that are wrong. `stillWrong` is that share once ARC has mended them. */
    flipped: wrongAmong(labelsOf(examples)),
    /** The share of the unseen picture that the hinge gets wrong when it learns from the true labels. */
    hingeFromTruth: answerOf(arcut, control, unseen).wrong,
    unseen: { grey, truth: unseen.labels },
  };

  // A pixel's one feature runs from black at 0 to white at 1, and an edge's is 1.
  const assess = (model: GraphModel) => ({
    ...answerOf(arcut, model, unseen),
    edgeWeight: model.weights.edge[0],
    /** The unary of a white pixel, less that of a black one. */
    contrast: model.weights.node[0],
  });

  const runs = Object.entries(kLearners).map(([learner, own]) => ({
    learner: learner as Learner,
    steps: arcut.trainGraphsSteps(examples, { ...own, lambda: kLambda }),
    objective: NaN,
  }));
  const learned = {} as Record<Learner, ReturnType<typeof assess>>;
  let mended = labelsOf(examples);
  try {
    for (let running = true; running;) {
      let improved = false;
      running = false;
      for (const run of runs) {
        const step = run.steps.next();
        if (step.done) continue;
        running = true;
        const model = step.value.result();
        if (model.convergence.objective !== run.objective) {
          run.objective = model.convergence.objective;
          learned[run.learner] = assess(model);
          if (run.learner === 'mending') mended = examples.map((example) => arcut.mendLabels(model, example));
          improved = true;
        }
        yield;
      }
      if (!improved) continue;
      const training = examples.map(({ labels }, i) => ({ recorded: labels, mended: mended[i] }));
      yield { ...pictures, training, stillWrong: wrongAmong(mended), learned: { ...learned } };
    }
  } finally {
    for (const { steps } of runs) steps.return();
  }
}
