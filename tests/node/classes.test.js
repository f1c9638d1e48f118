import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ArcutError, load } from 'arcut';

const arcut = await load();
const features = Array.from({ length: 30 }, (_, row) => [10 * (row % 3) + (row % 4)]);
const pets = features.map((_, row) => ['ant', 'cat', 'cow'][row % 3]);

test('class names go in as a flat array and come back by name', async () => {
  const model = await arcut.train({ features, labels: pets });
  const { classes, labels } = arcut.predict(model, [[1], [11], [22]]);
  assert.deepEqual(classes, ['ant', 'cat', 'cow']);
  assert.equal(arcut.writeLabels(model.schema, labels), 'y\nant\ncat\ncow\n');
  const { error, targets } = arcut.evaluate(model, { features: [[1], [1]], labels: ['ant', 'cow'] });
  assert.equal(error, 0.5);
  assert.deepEqual([...targets[0].confusion.values], [1, 0, 0, 0, 0, 0, 1, 0, 0]);

  const filled = await arcut.fill(features, [null, ...pets.slice(1)]);
  assert.equal(filled.classes[filled.column.ofRow[0]], 'ant');
});

test('of two names, one can be made positive', async () => {
  const labels = pets.map((pet) => (pet === 'ant' ? 'insect' : 'mammal'));
  const model = await arcut.train({ features, labels, positive: 'insect' });
  assert.deepEqual(model.schema.labels, [{ name: 'y', classes: ['mammal', 'insect'] }]);
  assert.deepEqual([...arcut.predict(model, [[0], [20]]).labels.values], [1, 0]);
});

test('labels of -1 and +1 are refused', async () => {
  const signs = pets.map((pet) => (pet === 'ant' ? 1 : -1));
  const refusal = { name: 'ArcutError', message: /-1 means unknown/ };
  await assert.rejects(arcut.train({ features, labels: signs }), refusal);
  await assert.rejects(arcut.train({ features, labels: signs.map((sign) => [sign]) }), refusal);
  await assert.rejects(arcut.fill(features, signs), refusal);
  await assert.rejects(arcut.trainGraphs([{ nodeFeatures: features, labels: signs }]), refusal);
});

test('a large offset costs no precision', async () => {
  const model = await arcut.train({ features: features.map(([x]) => [1.7e9 + x]), labels: pets });
  assert.deepEqual(arcut.predict(model, [[1.7e9 + 11]]).classes, ['cat']);
});

test('ids are kept, and warnings name options and no flags', () => {
  const text = 'id,x,y\n1,5,a\n2,6,b\n3,7,b\n';
  const { data, warnings } = arcut.readTrainingData(text, { labels: ['y'] });
  assert.match(warnings.join(), /option "numbers".*"id"/);
  const { kept } = arcut.readFeatures(text, data.schema, { keep: ['id'] });
  assert.equal(arcut.writeLabels(data.schema, data.labels, kept), 'id,y\n1,a\n2,b\n3,b\n');
});

test('windows-1252 has its euro sign, and bad bytes are refused', () => {
  const bytes = Uint8Array.of(0x80, 0x0a, 0x31, 0x0a);
  assert.equal(arcut.previewTable(bytes, { encoding: 'windows-1252' }).columns[0].name, '€');
  assert.throws(() => arcut.previewTable(bytes, { encoding: 'utf-8' }), ArcutError);
});

test('the rows of a group share a fold, from arrays and from a table', async () => {
  const patients = Array.from({ length: 160 }, (_, row) => row % 40);
  const features = patients.map((patient, row) => [patient + 0.001 * row]);
  const labels = patients.map((patient) => (((patient * patient) % 7) % 2 === 0 ? 'ill' : 'well'));
  const options = { scaling: 'range', gamma: 256, lambda: 1e-5 };
  const errorOn = async (data) => (await arcut.crossValidate(data, options)).pooled.error;
  assert.ok((await errorOn({ features, labels })) < 0.15);
  assert.ok((await errorOn({ features, labels, groups: patients })) > 0.3);

  const lines = patients.map((patient, row) => `pat${patient},${features[row]},${labels[row]}`);
  const csv = ['patient,dose,outcome', ...lines].join('\n');
  const { data } = arcut.readTrainingData(csv, { labels: ['outcome'], groups: 'patient' });
  assert.ok((await errorOn(data)) > 0.3);
});
