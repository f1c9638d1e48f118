// What the speed page and the benchmark suite time. native/bench/portable.cpp has their native twins.

/** @typedef {import('arcut').Arcut} Arcut */
/** @typedef {import('arcut').MultiLabelOptions} Options */
/**
 * `prepare` is not timed. It gets the bytes of Yeast's training file, and returns the work, which returns an answer.
 * @typedef {{ title: string, prepare: (arcut: Arcut, yeast: Uint8Array) => () => number }} Workload
 */

/** @type {Options} */
const kLinear = { features: 'linear', scaling: 'standard', lambda: 2e-4 };
/** @type {Options} */
const kKernel = { ...kLinear, features: 'kernel', gamma: 1 };

/** @type {(values: Iterable<number>) => number} */
function sum(values) {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** @type {<Result>(steps: import('arcut').Steps<unknown, Result>) => Result} */
function finish(steps) {
  for (const { done, result } of steps) if (done) return result();
  throw new Error('training ended without a model');
}

/** @type {(width: number, solve: (arcut: Arcut, game: import('arcut').Game) => number) => Workload['prepare']} */
const onGrid = (width, solve) => (arcut) => {
  /** @type {import('arcut').Game} */
  const game = arcut.core.call('gridGame', width, width, 1);
  return () => solve(arcut, game);
};

/** @type {(arcut: Arcut, width: number) => Int32Array} */
const noisyEvidence = (arcut, width) =>
  Int32Array.from(arcut.noisyPicture({ width, height: width }).grey.values, (grey) => 100 * (grey - 0.5));

/** @type {(arcut: Arcut, data: import('arcut').Dataset, options: Options) => () => number} */
const training = (arcut, data, options) => () =>
  finish(arcut.trainSteps(data, options)).convergence.objective;

/** @type {Record<string, Workload>} */
export const workloads = {
  cut: {
    title: 'One minimum cut of 65,536 nodes',
    prepare: onGrid(256, (arcut, game) => sum(arcut.bestLabelling(game))),
  },
  'typed-cut': {
    title: 'The same cut, with its edges in a typed array',
    prepare(arcut) {
      /** @type {import('arcut').Game} */
      const { unary, edges } = arcut.core.call('gridGame', 256, 256, 1);
      const game = { unary, edges: Float64Array.from(edges.flat()) };
      return () => sum(arcut.bestLabelling(game));
    },
  },
  grid: {
    title: 'Cutting a noisy picture of 512 × 512 from arrays',
    prepare(arcut) {
      const grid = { shape: [512, 512], unary: noisyEvidence(arcut, 512), weights: 40 };
      return () => sum(arcut.bestGridLabelling(grid));
    },
  },
  expansion: {
    title: 'Alpha-expansion of eight classes on 128 × 128 pixels',
    prepare(arcut) {
      const greys = Array.from(noisyEvidence(arcut, 128));
      const costs = greys.flatMap((grey) =>
        Array.from({ length: 8 }, (_, k) => -Math.abs(grey + 70 - 20 * k)),
      );
      const grid = { shape: [128, 128], unary: Int32Array.from(costs), weights: 20 };
      return () => sum(arcut.bestGridClasses(grid));
    },
  },
  game: {
    title: 'A game of 10,000 nodes, by two cuts',
    prepare: onGrid(100, (arcut, game) => arcut.solveGame(game).value),
  },
  oracle: {
    title: 'A game of 49 nodes, by double oracle',
    prepare: onGrid(7, (arcut, game) => arcut.solveByDoubleOracle(game).value),
  },
  denoising: {
    title: 'Learning to clean pictures, from eight of 32 × 32',
    prepare(arcut) {
      const examples = Array.from({ length: 8 }, (_, i) => {
        const { grey, clean } = arcut.noisyPicture({}, i + 1);
        return arcut.denoisingExample(grey, clean);
      });
      return () => finish(arcut.trainGraphsSteps(examples)).convergence.objective;
    },
  },
  read: {
    title: 'Reading Yeast: 1,500 rows, 103 features, 14 labels',
    prepare: (arcut, yeast) => () => sum(arcut.readTrainingData(yeast).data.labels.values),
  },
  linear: {
    title: 'Training a linear model on Yeast',
    prepare: (arcut, yeast) => training(arcut, arcut.readTrainingData(yeast).data, kLinear),
  },
  kernel: {
    title: 'Training a kernel model on Yeast',
    prepare: (arcut, yeast) => training(arcut, arcut.readTrainingData(yeast).data, kKernel),
  },
  predict: {
    title: 'Predicting those rows with the kernel model',
    prepare(arcut, yeast) {
      const { data } = arcut.readTrainingData(yeast);
      const model = finish(arcut.trainSteps(data, kKernel));
      return () => sum(arcut.predict(model, data.features).scores.values);
    },
  },
  tuned: {
    title: 'Tuning and training on 300 tagged landscapes',
    prepare: (arcut) => training(arcut, arcut.core.call('landscapes', 300, 1), {}),
  },
};
