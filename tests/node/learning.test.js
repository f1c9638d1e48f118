import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';
import { noisyPictures, quadrants } from '../support/samples.js';

const arcut = await load();
const data = quadrants();
const linear = { features: 'linear', lambda: 1e-3 };

test('default training learns plain arrays, and reports its progress', async () => {
  const reports = [];
  const model = await arcut.train(data, { onProgress: (progress) => reports.push(progress) });
  const fractions = reports.map((report) => report.fraction);
  assert.deepEqual(
    fractions,
    [...fractions].sort((a, b) => a - b),
  );
  assert.equal(reports.at(-1).stage, 'done');
  assert.deepEqual(arcut.predict(model, [[3, -3]]).labels.values, Int8Array.of(1, 0));
  assert.equal(arcut.evaluate(model, data).hamming, 0);
});

test('dense, typed and sparse features predict alike', async () => {
  const model = await arcut.train(data, linear);
  const shape = { rows: 2, columns: 2 };
  const dense = arcut.predict(model, { ...shape, values: Float64Array.of(2, 0, 0, -1) });
  const sparse = arcut.predict(model, { ...shape, values: [2, -1], indices: [0, 1], rowStarts: [0, 1, 2] });
  assert.deepEqual(sparse.labels, dense.labels);
  assert.deepEqual(arcut.predict(structuredClone(model), [[2, 0], Float32Array.of(0, -1)]), dense);
});

test('completion keeps the given labels and scores the rest', async () => {
  const model = await arcut.train(data, { ...linear, given: 0.5 });
  assert.deepEqual(arcut.predict(model, [[3, 3]], [[0, null]]).labels.values, Int8Array.of(0, 1));
  assert.equal(arcut.evaluate(model, data, arcut.reveal(data.labels, 0.5)).scored, data.labels.length);
});

test("a model shows its game and its features' weights", async () => {
  const model = await arcut.train(data, linear);
  const game = arcut.gameFor(model, [[-2, 2]], 0);
  assert.deepEqual(arcut.solveGame(game).prediction, Int8Array.of(0, 1));
  assert.deepEqual(
    arcut.strongestFeatures(model, 1).map(([strongest]) => strongest.name),
    model.schema.features.map((feature) => feature.name),
  );
});

test('label vectors give the edges their features', async () => {
  const { vectors, missing } = arcut.readLabelVectors('east 1 0\nnorth 0.5 0.5\n', ['east', 'north']);
  assert.deepEqual(missing, []);
  const model = await arcut.train(data, { ...linear, edges: 'vectors', labelVectors: vectors });
  assert.equal(model.settings.edges, 'vectors');
});

test('cross-validation tests each row once', async () => {
  const { pooled, folds } = await arcut.crossValidate(data, { ...linear, folds: 4 });
  assert.equal(folds.length, 4);
  assert.equal(pooled.examples, data.labels.length);
  assert.ok(pooled.hamming < 0.1 && pooled.constantHamming > 0.4);
  const [{ test: rows }] = arcut.makeFolds(64, 4);
  assert.deepEqual([...arcut.selectRows(data, rows).features.values.slice(0, 2)], data.features[rows[0]]);
});

test('edges clean noisy pictures', async () => {
  const [training, unseen] = [noisyPictures(arcut, [1, 2, 3, 4]), noisyPictures(arcut, [5, 6])];
  const model = await arcut.trainGraphs(training);
  const plain = await arcut.trainGraphs(training, { edges: false });
  assert.ok(arcut.evaluateGraphs(model, unseen).hamming < arcut.evaluateGraphs(plain, unseen).hamming / 2);
  const { labels } = arcut.predictGraph(model, unseen[0]);
  assert.deepEqual(arcut.predictGraphLabels(model, unseen[0]), labels);
  assert.deepEqual(arcut.bestLabelling(arcut.gameForGraph(model, unseen[0])), labels);
});

test('each step offers the model so far, until the next is taken', () => {
  const steps = [];
  for (const step of arcut.trainGraphsSteps(noisyPictures(arcut, [1]))) {
    assert.deepEqual(step.result().convergence, step.progress.convergence);
    steps.push(step);
  }
  assert.equal(steps.at(-1).result().convergence.converged, true);
  assert.throws(steps[0].result, /before the next step/);
});

test('a signal stops training: beforehand, from a callback and from a timer', async () => {
  await assert.rejects(arcut.train(data, { signal: AbortSignal.abort() }), { name: 'AbortError' });

  const controller = new AbortController();
  let reports = 0;
  const onProgress = () => controller.abort(new RangeError(`after ${++reports}`));
  await assert.rejects(arcut.train(data, { onProgress, signal: controller.signal }), /after 1/);
  assert.equal(reports, 1);

  const long = arcut.crossValidate(quadrants(60), { signal: AbortSignal.timeout(1) });
  await assert.rejects(long, { name: 'TimeoutError' });
});
