import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { load } from 'arcut';

import { bundled, useSite } from '../support/lessons.js';
import { arcutCommand, temporaryFolder } from '../support/programs.js';
import { assertNear, noisyPictures } from '../support/samples.js';

const open = useSite();
const native = (...args) => JSON.parse(arcutCommand(...args, '--json'));

test('the first figure trains a denoiser to the numbers that the command reaches', async () => {
  const arcut = await load();
  const [pictures, model] = ['pictures.json', 'model.json'].map((name) => join(temporaryFolder(), name));
  // The figure's seed 1 tests on picture 5 and trains on the four after it.
  writeFileSync(pictures, arcut.writeGraphs(noisyPictures(arcut, [6, 7, 8, 9], 32)));
  native('train', pictures, '-o', model);
  const expected = native('eval', model, pictures);

  const figure = await open('training', '#training.view=inside');
  assertNear(await figure.read('Bound'), expected.bound, 2e-4);
  assertNear(await figure.read('Loss'), expected.expected_hamming, 1e-3);
  assert.ok((await figure.read('Gap')) <= 1e-3);
  assert.ok((await figure.read('Wrong')) < 0.06);
  await figure.slide('Step', 0);
  assert.ok((await figure.read('Bound')) > 3 * expected.bound);
});

test('each bound lies above its loss, and the SVM wins under label noise', async () => {
  const figure = await open('hinge');
  const read = (model, name) => figure.read(name, `[data-model=${model}]`);
  for (const model of ['arc', 'hinge']) assert.ok((await read(model, 'Loss')) < (await read(model, 'Bound')));
  assert.ok((await read('arc', 'Bound')) < (await read('hinge', 'Bound')));
  assert.match(await figure.answer(), /^Not yet/);
  await figure.slide('Wrong training labels', 0.1);
  assert.match(await figure.answer(), /^Right/);
  assert.match(await figure.says(), /the SVM wins/);
  assert.ok((await read('hinge', 'Wrong')) < (await read('arc', 'Wrong')));
});

test('Yeast trains in the browser as it does natively, and its model scores the same there', async () => {
  const figure = await open('tags', '#tags.data=yeast');
  const score = (model) => native('eval', model, bundled('yeast-test.arff'), '--given', '0.5', '--seed', '1');
  const saved = score(await figure.download('Download model'));
  assertNear(await figure.read('Wrong tags'), saved.hamming, 6e-5);
  assertNear(await figure.read('Loss'), saved.expected_hamming, 6e-5);
  assertNear(await figure.read('Bound'), saved.bound, 6e-5);
  assertNear(await figure.read('Constant guess'), saved.constant_hamming, 6e-5);
  assert.ok((await figure.read('Gap')) <= 1e-3);
  assert.ok(saved.hamming < 0.17);

  const model = join(temporaryFolder(), 'model.json');
  const options = '--features linear --scaling standard --lambda 2e-4 --given 0.5 --gap 1e-3'.split(' ');
  native('train', bundled('yeast-train.arff'), '-o', model, ...options);
  assertNear(score(model).bound, saved.bound, 3e-3);
});

test('the game on a Yeast gene cuts learned edges and closes its bounds', async () => {
  const figure = await open('tags', '#tags.data=yeast&tags.view=game');
  const game = figure.locator('arcut-lesson-game');
  await game.scrollIntoViewIfNeeded();
  await game.locator('.cell').first().waitFor();
  const forward = game.getByRole('button', { name: 'Step forward' });
  let severed = 0;
  while ((await forward.getAttribute('aria-disabled')) === 'false') {
    await forward.press('Enter');
    severed += await game.locator('.severed.adversary').count();
  }
  assert.ok(severed > 0);
  assert.match(await game.locator('.say').textContent(), /bounds meet/);
  assertNear(await figure.read('Upper bound'), await figure.read('Lower bound'), 1.1e-3);
});

test('a link opens the game on a trained example at its move', async () => {
  const figure = await open('tags', '#tags.data=yeast&tags.view=game&tags.move=5');
  await figure.locator('.inner[aria-busy=false]').waitFor();
  assert.equal(await figure.locator('.inner').getByRole('slider', { name: 'Step' }).inputValue(), '5');
});

test('a pinned tag pulls its neighbours along', async () => {
  const figure = await open('tags');
  assert.ok((await figure.read('Wrong tags')) < (await figure.read('Constant guess')) / 2);
  assert.match(await figure.answer(), /^Not yet/);
  await figure.press(/^sea/);
  assert.match(await figure.answer(), /^Right. Pinning sea flips/);
  for (const button of ['Next example', 'Previous example']) await figure.press(button);
  assert.match(await figure.says(), /Your pins flipped .*(ship|beach)/);
  await figure.press('Clear pins');
  assert.match(await figure.says(), /Press a tag to pin it/);
});
