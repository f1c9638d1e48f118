import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';

const arcut = await load();
const times = [1, 2, 3, 7, 8, 9].map((second) => 1.7e9 + second);
const labels = [0, 0, 0, 1, 1, 1];
const settled = { features: 'linear', lambda: 1e-3 };

test('sparse rows keep their precision at a large offset', async () => {
  const rowStarts = [0, 1, 2, 3, 4, 5, 6];
  const features = { rows: 6, columns: 1, values: times, indices: times.map(() => 0), rowStarts };
  const model = await arcut.train({ features, labels }, settled);
  assert.deepEqual([...arcut.predict(model, features).labels.values], labels);
});

test('the features of a graph do too', async () => {
  const graph = { nodeFeatures: times.map((time) => [time]), labels };
  const model = await arcut.trainGraphs([graph], { lambda: 1e-3 });
  assert.deepEqual([...arcut.predictGraph(model, graph).labels], labels);
});

test('a warning counts the rows that a class of -1 leaves out', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const features = times.map((time) => [time]);
  await arcut.train({ features, labels: [null, null, 0, 0, 1, 1] }, settled);
  await arcut.train({ features, labels: [-1, -1, 0, 0, 1, 1] }, settled);
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /2 of 6 rows/);
});
