// The jobs that train denoisers on generated pictures. They need training on graphs, which `arcut/lite` has.
import type {
  ArcutLite,
  Game,
  GraphExample,
  GraphModel,
  GraphOptions,
  Labelling,
  LabelMatrix,
  Matrix,
} from 'arcut/lite';

import { resultOf, type Job } from './job';
import { errorCost, errorRate } from './tallies';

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

export interface DenoiserStep {
  model: GraphModel;
  /** On the training pictures. */
  loss: number;
  bound: number;
  gap: number;
  /** A picture that training has not seen. */
  grey: Matrix<Float32Array>;
  clean: Labelling;
  prediction: Labelling;
  /** The chance that the adversary says 1. */
  adversary: Float64Array;
  /** The prediction's errors, as a count and as a share. */
  errors: number;
  wrong: number;
}

export function* trainDenoiser(arcut: ArcutLite, options: DenoiserOptions): Job<DenoiserStep> {
  const examples = trainingPictures(arcut, options);
  const { grey, example: unseen } = picture(arcut, options, 0);
  let step: DenoiserStep | undefined;
  for (const { progress, result } of arcut.trainGraphsSteps(examples, kOptions)) {
    const [model, { gap, objective }] = [result(), progress.convergence];
    // Many steps narrow the gap without finding better weights.
    if (step?.model.convergence.objective !== objective) {
      const { expectedHamming: loss, bound } = arcut.evaluateGraphs(model, examples);
      yield;
      const { prediction, adversary } = arcut.solveGame(arcut.gameForGraph(model, unseen));
      step = {
        model,
        gap,
        loss,
        bound,
        grey,
        clean: unseen.labels,
        prediction,
        adversary,
        errors: errorCost(arcut, prediction, unseen.labels),
        wrong: arcut.evaluateGraphs(model, [unseen]).hamming,
      };
    }
    yield { ...step, model, gap };
  }
}

/** Two trained models: without edges, and with them. */
export function* fitDenoisers(arcut: ArcutLite, options: DenoiserOptions): Job<GraphModel[]> {
  const examples = trainingPictures(arcut, options);
  const fit = (edges: boolean) => resultOf(arcut.trainGraphsSteps(examples, { ...kOptions, edges }));
  yield [yield* fit(false), yield* fit(true)];
}

export interface Restored {
  grey: Matrix<Float32Array>;
  /** One for each model. */
  results: { labels: Labelling; wrong: number }[];
}

export function* restore(
  arcut: ArcutLite,
  { models, clean, noise }: { models: GraphModel[]; clean: LabelMatrix; noise: number },
): Job<Restored> {
  const grey = arcut.addNoise(clean, noise);
  const example = arcut.denoisingExample(grey, clean);
  const results = models.map((model) => ({
    labels: arcut.predictGraphLabels(model, example),
    wrong: arcut.evaluateGraphs(model, [example]).hamming,
  }));
  yield { grey, results };
}

export interface Speck {
  /** The model's edge weight, to one decimal. */
  weight: number;
  /** The unary that each pixel needs to keep the label 1. */
  needed: number;
}

/** A speck is 2 × 2 pixels in a ring of known 0s. With unaries of 0, their level is minus the unary needed. */
export function* weighSpeck(arcut: ArcutLite, model: GraphModel): Job<Speck> {
  const ring = [
    [0, 0, 0, 0],
    [0, -1, -1, 0],
    [0, -1, -1, 0],
    [0, 0, 0, 0],
  ];
  const known = ring.flat();
  const { edges } = arcut.gameForGraph(model, arcut.denoisingExample(ring));
  const weight = Number(edges[0][2].toFixed(1));
  const game = { unary: known.map(() => 0), edges: edges.map(([a, b]) => [a, b, weight] as const), known };
  yield { weight, needed: -arcut.levels(game)[known.indexOf(-1)] };
}

export interface Patch {
  left: number;
  top: number;
  columns: number;
  rows: number;
  game: Game;
}

/** The patch whose game teaches most: its cuts sever edges, the edges overrule pixels, and it lasts some rounds. */
export function* findPatch(
  arcut: ArcutLite,
  { model, grey }: { model: GraphModel; grey: Matrix<Float32Array> },
): Job<Patch> {
  const [columns, rows] = [4, 3];
  let best: (Patch & { interest: number }) | undefined;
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

export interface Learned {
  /** Of the unseen picture. */
  prediction: Labelling;
  errors: number;
  wrong: number;
  edgeWeight: number;
  /** The unary of a white pixel, less that of a black one. */
  contrast: number;
}

export interface Contest {
  training: { recorded: Labelling; mended: Labelling }[];
  /** The share of the training labels that are wrong. */
  flipped: number;
  /** The same share, once ARC has mended them. */
  stillWrong: number;
  /** The share of the unseen picture that the hinge gets wrong when it learns from the true labels. */
  hingeFromTruth: number;
  unseen: { grey: Matrix<Float32Array>; truth: Labelling };
  learned: Record<Learner, Learned>;
}

/** Yields whenever a learner has found better weights. */
export function* trainOnWrongLabels(arcut: ArcutLite, options: DenoiserOptions): Job<Contest> {
  const examples = trainingPictures(arcut, options);
  const truths = trainingPictures(arcut, { ...options, flipped: 0 });
  const { grey, example: unseen } = picture(arcut, options, 0);
  const labelsOf = (pictures: GraphExample[]): Labelling[] => pictures.map(({ labels }) => labels);
  const joined = (pictures: Labelling[]): number[] => pictures.flatMap((labels) => [...labels]);
  const wrongAmong = (labels: Labelling[]): number =>
    errorRate(arcut, joined(labels), joined(labelsOf(truths)));
  const control = yield* resultOf(arcut.trainGraphsSteps(truths, { ...kLearners.hinge, lambda: kLambda }));
  const pictures = {
    flipped: wrongAmong(labelsOf(examples)),
    hingeFromTruth: errorRate(arcut, arcut.predictGraphLabels(control, unseen), unseen.labels),
    unseen: { grey, truth: unseen.labels },
  };

  const assess = (model: GraphModel): Learned => {
    const prediction = arcut.predictGraphLabels(model, unseen);
    return {
      prediction,
      errors: errorCost(arcut, prediction, unseen.labels),
      wrong: errorRate(arcut, prediction, unseen.labels),
      // A pixel's one feature runs from black at 0 to white at 1, and an edge's is 1.
      edgeWeight: model.weights.edge[0],
      contrast: model.weights.node[0],
    };
  };

  const runs = Object.entries(kLearners).map(([learner, own]) => ({
    learner: learner as Learner,
    steps: arcut.trainGraphsSteps(examples, { ...own, lambda: kLambda }),
    objective: NaN,
  }));
  const learned = {} as Contest['learned'];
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
