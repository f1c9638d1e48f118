import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { bundled, useSite } from '../support/lessons.js';
import { arcutCommand, temporaryFolder } from '../support/programs.js';
import { assertNear } from '../support/samples.js';

const open = useSite();
const file = (name, lines) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(lines.join('\n')) });
const places = Array.from({ length: 60 }, (_, i) => (i % 2 === 0 ? 1 : -1) * (1 + (i % 7) / 10));

async function assertSamePredictions(figure, model, table) {
  const expected = join(temporaryFolder(), 'labels.csv');
  arcutCommand('predict', model, table, '-o', expected);
  assert.equal(
    readFileSync(await figure.download('Download predictions'), 'utf8'),
    readFileSync(expected, 'utf8'),
  );
}

test('a table trained in the browser predicts the same labels natively', async () => {
  const figure = await open('your-data');
  await figure.upload(bundled('wisconsin.csv'));
  await figure.press('Train');
  assert.ok((await figure.read('The model')) < 0.08);
  assert.ok((await figure.read('Constant guess')) > 0.25);
  await assertSamePredictions(figure, await figure.download('Download model'), bundled('wisconsin.csv'));
});

test('a model trained natively predicts the same labels in the browser', async () => {
  const [model, table] = [join(temporaryFolder(), 'model.json'), bundled('yeast-test.arff')];
  arcutCommand('train', bundled('yeast-train.arff'), '-o', model, '--features', 'linear', '--lambda', '2e-4');
  const figure = await open('your-data');
  await figure.upload(table, model);
  await assertSamePredictions(figure, model, table);
  assertNear(
    await figure.read('The model'),
    JSON.parse(arcutCommand('eval', model, table, '--json')).hamming,
    6e-5,
  );
});

test('the reader picks the label columns, and their names stay text', async () => {
  const figure = await open('your-data');
  const name = '<img src=x>';
  await figure.upload(
    file('own.csv', [
      `${name};size;weight`,
      ...places.map((x, i) => `${x > 0 ? 'yes' : 'no'};${x};${i % 9}`),
    ]),
  );
  await figure.element.getByRole('checkbox', { name }).check();
  await figure.settle();
  await figure.press('Train');
  assert.equal(await figure.read('The model'), 0);
  assert.equal(await figure.locator('img').count(), 0);
});

test('a LIBSVM file needs no choice of labels', async () => {
  const figure = await open('your-data');
  await figure.upload(
    file(
      'own.svm',
      places.map((x) => `${x > 0 ? '0,2' : '1'} 1:${x} 3:1`),
    ),
  );
  await figure.press('Train');
  assert.equal(await figure.read('The model'), 0);
});

test('a broken file is refused with its line, and another can follow', async () => {
  const figure = await open('your-data');
  await figure.upload(
    file('broken.arff', [
      '@relation r',
      '@attribute x numeric',
      '@attribute y {0,1}',
      '@data',
      '1,0',
      '2,1,7',
    ]),
  );
  assert.match(await figure.locator('.error').textContent(), /broken.arff:6: /);
  await figure.upload(bundled('pima.csv'));
  assert.equal(await figure.locator('.error').count(), 0);
  assert.match(await figure.locator('.title').first().textContent(), /768 rows/);
});

test('training shows progress and can be cancelled', async () => {
  const figure = await open('your-data', '#your-data.sample=yeast&your-data.features=auto');
  await figure.button('Train').click();
  await figure.locator('progress').waitFor();
  await figure.press('Cancel');
  assert.match(await figure.says(), /To predict: 14 columns/);
  assert.equal(await figure.locator('progress').count(), 0);
});
