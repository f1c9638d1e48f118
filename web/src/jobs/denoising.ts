import type { ArcutLite, Game, GraphModel, LabelMatrix, Labelling, Loss, Matrix } from 'arcut/lite';

import type { Job } from '../engine/protocol';

const kTrainingPictures = 6;
const kSize = { width: 32, height: 32 };

export interface DenoiserOptions {
  noise: number;
  seed: number;
  loss?: Loss;
  /** The share of the training pixels whose labels are wrong. */
  flipped?: number;
  edges?: boolean;
}

export interface DenoiserStep {
  model: GraphModel;
  /** On the training pictures. */
  loss: number;
  bound: number;
  gap: number;
  /** A picture that training has not seen. */
  grey: Matrix<Float32Array>;
  prediction: Labelling;
  /** The chance that the adversary says 1. */
  adversary: Float64Array;
  wrong: number;
}

export function* trainDenoiser(arcut: ArcutLite, options: DenoiserOptions): Job<DenoiserStep> {
  const { noise, seed, loss = 'arc', flipped = 0, edges = true } = options;
  const first = seed * (kTrainingPictures + 1);
  const examples = Array.from({ length: kTrainingPictures }, (_, i) => {
    const { grey, clean } = arcut.noisyPicture({ ...kSize, noise, flipped }, first + 1 + i);
    return arcut.denoisingExample(grey, clean);
  });
  const { grey, clean } = arcut.noisyPicture({ ...kSize, noise }, first);
  const unseen = arcut.denoisingExample(grey, clean);
  for (const { progress, result } of arcut.trainGraphsSteps(examples, { loss, edges })) {
    const model = result();
    const { expectedHamming, bound } = arcut.evaluateGraphs(model, examples);
    const { prediction, adversary } = arcut.solveGame(arcut.gameForGraph(model, unseen));
    const wrong = arcut.evaluateGraphs(model, [unseen]).hamming;
    yield {
      model,
      loss: expectedHamming,
      bound,
      gap: progress.convergence.gap,
      grey,
      prediction,
      adversary,
      wrong,
    };
  }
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

export interface Patch {
  left: number;
  top: number;
  columns: number;
  rows: number;
  game: Game;
}

/** The few pixels whose game shows most: its cuts sever edges, and the edges overrule some of the pixels. */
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
      const { adversary, prediction } = arcut.solveGame(game);
      const split = adversary.includes(0) && adversary.includes(1);
      const overruled = prediction.some((label, i) => label !== Number(game.unary[i] > 0));
      const contested = adversary.filter((q) => q > 0 && q < 1).length;
      const interest = 20 * Number(split) + 10 * Number(overruled) + Math.min(contested, 5);
      if (!best || interest > best.interest) best = { left, top, columns, rows, game, interest };
    }
    yield;
  }
  yield best;
}
