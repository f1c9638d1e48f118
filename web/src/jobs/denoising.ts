import type { ArcutLite, Game, GraphModel, LabelMatrix, Labelling, Matrix } from 'arcut/lite';

import type { Job } from './job';
import { kLambda, picture, trainingPictures, type DenoiserOptions } from './noisy-pictures';
import { errorCost } from './scores';

// These pictures' labels are right, so no rate of wrong ones is sought.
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
  const models = [];
  for (const edges of [false, true]) {
    for (const { done, result } of arcut.trainGraphsSteps(examples, { ...kOptions, edges })) {
      if (done) models.push(result());
      yield;
    }
  }
  yield models;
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
  /** The evidence that each pixel needs to keep the label 1. */
  needed: number;
}

/** Two by two pixels in a ring of known 0s. With no evidence, their level is what they lack. */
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

/** The few pixels whose game shows most: its cuts sever edges, the edges overrule pixels, and it lasts some rounds. */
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
