import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { dropFiles, kHands } from '../support/hands.js';
import { bundled, useSite } from '../support/lessons.js';
import { arcutCommand, inProject, temporaryFolder } from '../support/programs.js';
import { assertNear } from '../support/samples.js';

const open = useSite();
const file = (name, lines) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(lines.join('\n')) });
const places = Array.from({ length: 60 }, (_, i) => (i % 2 === 0 ? 1 : -1) * (1 + (i % 7) / 10));

const pets = ['ant', 'cat', 'cow'];
const petLines = [
  'pet,size,legs',
  ...Array.from({ length: 90 }, (_, i) => `${pets[i % 3]},${10 * (i % 3) + i / 50},${i % 4}`),
];

function onDisk(name, lines) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, Array.isArray(lines) ? lines.join('\n') : lines);
  return path;
}

async function assertSamePredictions(figure, model, table, kind = 'predictions') {
  const expected = join(temporaryFolder(), 'labels.csv');
  arcutCommand(
    'predict',
    model,
    table,
    '-o',
    expected,
    ...(kind === 'probabilities' ? ['--probabilities'] : []),
  );
  assert.equal(
    readFileSync(await figure.download(`Download ${kind}`), 'utf8'),
    readFileSync(expected, 'utf8'),
  );
}

const cellsOf = async (figure, name) =>
  (await figure.element.getByRole('group', { name }).getByRole('row').allInnerTexts()).map((row) =>
    row.split('\t'),
  );

async function tick(figure, name) {
  await figure.element.getByRole('checkbox', { name, exact: true }).check();
  await figure.settle();
}

async function type(figure, name, text) {
  const field = figure.element.getByRole('textbox', { name });
  if (!(await field.isVisible())) await figure.hand.press(figure.locator('summary').first());
  await field.fill(text);
  await field.press('Enter');
  await figure.settle();
}

const errorOf = (figure) => figure.locator('.error').textContent();

test('a table trained in the browser predicts the same labels natively, and outlasts Reset', async () => {
  const figure = await open('your-data');
  await figure.upload(bundled('wisconsin.csv'));
  await figure.press('Train');
  assert.ok((await figure.read('The model')) < 0.08);
  assert.ok((await figure.read('Commonest class')) > 0.25);
  const model = await figure.download('Download model');
  await assertSamePredictions(figure, model, bundled('wisconsin.csv'));
  await assertSamePredictions(figure, model, bundled('wisconsin.csv'), 'probabilities');
  const said = await figure.says();
  await figure.press('Reset');
  assert.equal(await figure.says(), said);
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

for (const [hand, width] of kHands) {
  test(`a dropped class column is answered by name and outlives wrong files, by ${hand} at ${width} px`, async () => {
    const figure = await open('your-data', '', { hand, viewport: { width, height: 800 } });
    const drop = (name, lines) => dropFiles(figure.locator('.drop'), onDisk(name, lines));
    await drop('pets.csv', petLines.with(5, 'cow,10.1,0'));
    await figure.element.getByText('pets.csv: 90 rows').waitFor();
    await tick(figure, 'pet');
    await type(figure, 'Words for missing', '-999');
    await figure.press('Train');
    const said = await figure.says();
    assert.match(said, /^Predicting pet, the linear model trained on pets.csv gets 1.11% of the rows wrong/);
    assert.deepEqual((await cellsOf(figure, 'pet: true classes')).slice(1), [
      ['ant', '30', '0', '0'],
      ['cat', '0', '29', '0'],
      ['cow', '0', '1', '30'],
    ]);
    assert.deepEqual((await cellsOf(figure, 'The most doubted labels'))[1], ['5', 'pet', 'cow', 'cat']);

    const wrongFiles = {
      'notes.json': '{"a": 1}',
      'book.xlsx': 'PK\x03\x04\0\0',
      'photo.jpg': readFileSync(bundled('cat.jpg')),
      'page.xml': '<html></html>',
      'other.xml': '<labels><label name="absent"/></labels>',
    };
    for (const [name, text] of Object.entries(wrongFiles)) {
      await drop(name, text);
      await figure.locator('.error').filter({ hasText: name }).waitFor();
      assert.equal(await figure.says(), said);
    }
    for (const button of ['Pima', 'Your file']) await figure.press(button);
    assert.equal(await figure.says(), said);
    assert.match(
      readFileSync(await figure.download('Download predictions'), 'utf8'),
      /^pet\nant\ncat\ncow\n/,
    );
    assert.equal(await figure.page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}

test('the reader names the positive class and a word that is a value, as the warning says', async () => {
  const figure = await open('your-data');
  const answers = ['NA', 'EU', 'AS'];
  await figure.upload(
    file('own.csv', [
      'x,ill,region',
      ...places.map((x, i) => `${x + (i % 3) * 9},${x > 0 ? 'b' : 'a'},${answers[i % 3]}`),
    ]),
  );
  await figure.press('Train');
  assert.match(
    await figure.locator('.warning').first().textContent(),
    /"NA".*“Words that are values” set to NA/,
  );
  await type(figure, 'Words that are values', 'NA');
  await figure.press('Train');
  assert.equal(await figure.locator('.warning').count(), 0);
  assert.equal((await cellsOf(figure, 'region: true classes')).length, 4);

  await type(figure, 'Columns to predict', 'ill');
  for (const name of ['a', 'b']) {
    await type(figure, 'Positive class', name);
    await figure.press('Train');
    await figure.element.getByText(`which counts as 1, is “${name}”`).waitFor();
  }
});

test('a refused option is called what its field is', async () => {
  const figure = await open('your-data');
  for (const [name, text] of [
    ['Separator', 'abc'],
    ['Lines to skip', 'two'],
  ]) {
    await type(figure, name, text);
    assert.match(await errorOf(figure), new RegExp(`“${name}”`));
    await type(figure, name, '');
  }
  await type(figure, 'Columns to ignore', 'absent');
  await figure.press('Train');
  assert.match(await errorOf(figure), /“Columns to ignore” names "absent"/);
});

test('a model waits to be asked on a sample, and a stray label costs only the score', async () => {
  const [table, model] = [onDisk('pets.csv', petLines), join(temporaryFolder(), 'pets.json')];
  arcutCommand('train', table, '--labels', 'pet', '-o', model);
  const figure = await open('your-data');
  await figure.upload(model);
  assert.match(await figure.says(), /^Loaded pets.json, which predicts pet. To predict: diabetes/);
  await figure.press('Apply pets.json to this table');
  assert.match(await errorOf(figure), /the model needs 2 columns/);
  await figure.upload(table);
  assert.match(await figure.says(), /^Predicting pet, pets.json gets 0.00% of the rows wrong/);
  assert.deepEqual((await cellsOf(figure, 'The first predictions'))[2], ['2', 'cat']);

  const stray = onDisk('stray.csv', petLines.with(1, 'dog,0,0'));
  await figure.upload(stray);
  assert.match(await figure.locator('.warning').first().textContent(), /dog/);
  await assertSamePredictions(figure, model, stray);
});

test('a model that filling saves predicts as it does natively', async () => {
  const table = onDisk(
    'pets.csv',
    petLines.map((line, i) => (i % 4 === 1 ? line.slice(3) : line)),
  );
  const [model, filled] = ['filled.json', 'filled.csv'].map((name) => join(temporaryFolder(), name));
  arcutCommand('fill', table, '--labels', 'pet', '-o', filled, '--save-model', model);
  const figure = await open('your-data');
  await figure.upload(table, model);
  await assertSamePredictions(figure, model, table);
});

test('models of version 1 predict as they do natively', async () => {
  const table = onDisk('pets.csv', petLines);
  const figure = await open('your-data');
  for (const name of ['trained-version-1.json', 'filled-version-1.json']) {
    const model = inProject(`tests/browser/models/${name}`);
    await figure.upload(table, model);
    assert.match(await figure.says(), new RegExp(`^Predicting pet, ${name} gets .* of the rows wrong`));
    await assertSamePredictions(figure, model, table);
  }
});

test('a failed download shows no old result, and can be tried again', async () => {
  const figure = await open('your-data');
  await figure.press('Train');
  await figure.page.evaluate(() => {
    const { fetch } = window;
    window.fetch = () => {
      window.fetch = fetch;
      return Promise.reject(new TypeError('offline'));
    };
  });
  await figure.press('Wisconsin');
  assert.match(await errorOf(figure), /could not be downloaded/);
  assert.equal(await figure.locator('.result').count(), 0);
  await figure.press('Try again');
  assert.match(await figure.says(), /To predict: Class/);
});

test('training goes on off screen', async () => {
  const figure = await open('your-data', '#your-data&your-data.features=auto', { whole: true });
  await figure.button('Train').evaluate((button) => {
    button.click();
    window.scrollTo({ top: 0, behavior: 'instant' });
  });
  await figure.locator('.result').waitFor({ state: 'attached', timeout: 120_000 });
  assert.equal(await figure.element.getAttribute('active'), null);
});
