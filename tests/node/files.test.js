import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { load } from 'arcut';
import { arcutCommand, inProject, temporaryFolder } from '../support/programs.js';
import { assertNear, chain, noisyPictures } from '../support/samples.js';

const arcut = await load();
const folder = temporaryFolder();
const [modelFile, output, graphsFile] = ['model.json', 'out.csv', 'graphs.json'].map((name) =>
  join(folder, name),
);
const [yeastTrain, yeastTest] = ['train', 'test'].map((part) =>
  inProject(`datasets/bundled/yeast-${part}.arff`),
);

function assertSamePredictions(model) {
  arcutCommand('predict', modelFile, yeastTest, '-o', output);
  const { features } = arcut.readFeatures(readFileSync(yeastTest), model.schema);
  const predictions = arcut.writeLabels(model.schema, arcut.predict(model, features).labels);
  assert.equal(predictions, readFileSync(output, 'utf8'));
  const { data } = arcut.readTestData(readFileSync(yeastTest), model.schema);
  const { hamming, constantHamming } = arcut.evaluate(model, data);
  assert.ok(hamming < constantHamming);
}

for (const features of ['linear', 'kernel']) {
  test(`a ${features} model trained in wasm predicts the same labels natively`, async () => {
    const { data } = arcut.readTrainingData(readFileSync(yeastTrain));
    const model = await arcut.train(data, { features, scaling: 'standard', lambda: 1e-3, maxRank: 200 });
    writeFileSync(modelFile, arcut.writeModel(model));
    assertSamePredictions(model);
  });

  test(`a ${features} model trained natively predicts the same labels in wasm`, () => {
    arcutCommand('train', yeastTrain, '-o', modelFile, '--features', features, '--lambda', '1e-3');
    assertSamePredictions(arcut.readModel(readFileSync(modelFile)));
  });
}

test('graphs and their models cross both ways', async () => {
  const pictures = noisyPictures(arcut, [1, 2]);
  writeFileSync(graphsFile, arcut.writeGraphs(pictures));
  assert.deepEqual(arcut.readGraphs(readFileSync(graphsFile)), pictures);

  const assertSameScores = (model) => {
    const native = JSON.parse(arcutCommand('eval', modelFile, graphsFile, '--json'));
    const { hamming, bound } = arcut.evaluateGraphs(model, pictures);
    assertNear(hamming, native.hamming);
    assertNear(bound, native.bound, 1e-6);
  };
  arcutCommand('train', graphsFile, '-o', modelFile);
  assertSameScores(arcut.readGraphModel(readFileSync(modelFile)));
  const model = await arcut.trainGraphs(pictures, { loss: 'hinge' });
  writeFileSync(modelFile, arcut.writeModel(model));
  assertSameScores(model);
});

test('a table is previewed and read in the encoding that it was saved in', () => {
  const bytes = Buffer.from(
    'größe;farbe;reif\n1,5;grün;no\n2,5;rot;yes\n3,5;rot;yes\n0,5;grün;no\n',
    'latin1',
  );
  const { columns, cells, rows } = arcut.previewTable(bytes, { encoding: 'latin1', maxRows: 1 });
  assert.deepEqual(
    columns.map(({ name, kind }) => `${name} ${kind}`),
    ['größe number', 'farbe category', 'reif category'],
  );
  assert.deepEqual([rows, cells], [4, [['1,5', 'grün', 'no']]]);
  const { data } = arcut.readTrainingData(bytes, { encoding: 'latin1', labels: ['reif'], ignore: ['farbe'] });
  assert.deepEqual(data.features.values, Float32Array.of(1.5, 2.5, 3.5, 0.5));
  assert.deepEqual(data.labels.values, Int8Array.of(0, 1, 1, 0));
  assert.equal(arcut.writeScores(data.schema, [[0.25]]), 'reif\n0.25\n');
});

test('game files and Mulan label files are read', () => {
  assert.equal(arcut.solveGame(arcut.readGame(JSON.stringify(chain))).value, 2.5);
  assert.deepEqual(arcut.readLabelXml('<labels><label name="sky"/><label name="sea"/></labels>'), [
    'sky',
    'sea',
  ]);
});
