import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { load } from 'arcut';

import { kHands } from '../support/hands.js';
import { bundled, Figure, useSite } from '../support/lessons.js';
import { arcutCommand, temporaryFolder } from '../support/programs.js';
import { assertNear, noisyPictures } from '../support/samples.js';

const open = useSite();
const native = (...args) => JSON.parse(arcutCommand(...args, '--json'));

test('the first figure trains a denoiser to the numbers that the command reaches', async () => {
  const arcut = await load();
  const [pictures, model] = ['pictures.json', 'model.json'].map((name) => join(temporaryFolder(), name));
  // The figure's seed 1 tests on picture 5 and trains on the four after it.
  writeFileSync(pictures, arcut.writeGraphs(noisyPictures(arcut, [6, 7, 8, 9], 32)));
  native('train', pictures, '-o', model, '--lambda', '1e-4', '--label-noise', '0');
  const expected = native('eval', model, pictures);

  const figure = await open('training', '#training.view=inside');
  assertNear(await figure.read('Bound'), expected.bound, 2e-4);
  assertNear(await figure.read('Loss'), expected.expected_hamming, 1e-3);
  assert.ok((await figure.read('Gap')) <= 1e-3);
  assert.ok((await figure.read('Wrong')) < 0.06);
  await figure.slide('Step', 0);
  assert.ok((await figure.read('Bound')) > 3 * expected.bound);
});

test('the three learners of wrong labels reach the numbers that the library does', async () => {
  const arcut = await load();
  const example = (seed, flipped) => {
    const { grey, clean } = arcut.noisyPicture({ width: 32, height: 32, noise: 0.6, flipped }, seed);
    return arcut.denoisingExample(grey, clean);
  };
  const examples = [6, 7, 8, 9].map((seed) => example(seed, 0.1));
  const figure = await open('hinge', '#hinge&hinge.flipped=0.1');
  const learners = { hinge: { loss: 'hinge' }, plain: { labelNoise: 0 }, mending: {} };
  for (const [learner, options] of Object.entries(learners)) {
    const model = await arcut.trainGraphs(examples, { ...options, lambda: 1e-4 });
    const read = (name) => figure.read(name, `[data-model=${learner}]`);
    assertNear(await read('Wrong pixels'), arcut.evaluateGraphs(model, [example(5, 0)]).hamming, 6e-4);
    assertNear(await read('Edge weight w'), arcut.gameForGraph(model, examples[0]).edges[0][2], 6e-3);
  }
  assertNear(await figure.read('Wrong labels'), 0.1, 0.02);
  assert.ok((await figure.read('Wrong after mending')) < 0.03);
});

test('wrong labels part the learners, and right ones do not', async () => {
  const figure = await open('hinge');
  const wrong = (learner) => figure.read('Wrong pixels', `[data-model=${learner}]`);
  assert.ok(2 * (await wrong('mending')) < (await wrong('hinge')));
  assert.ok((await wrong('hinge')) < (await wrong('plain')));
  assert.match(await figure.says(), /The wrong labels are why/);
  assert.match(await figure.answer(), /^Not yet.*fewer wrong labels/);
  await figure.slide('Wrong training labels', 0);
  assert.match(await figure.says(), /The three are level/);
  assert.match(await figure.answer(), /^Not yet.*more wrong labels/);
  await figure.slide('Wrong training labels', 0.06);
  assert.match(await figure.answer(), /^Right/);
});

test('a pinned tag pushes others up and down, by each hand', async () => {
  const { page } = await open('tags', '', { hasTouch: true });
  for (const [hand, width] of kHands) {
    await page.setViewportSize({ width, height: 800 });
    const figure = await new Figure(page, 'tags', hand).show();
    assert.ok((await figure.read('Wrong tags')) < (await figure.read('Constant guess')) / 2);
    const before = { sunny: await figure.read('sunny'), rain: await figure.read('rain') };
    await figure.press(/^clouds/);
    assert.match(await figure.says(), /clouds = 0 pushes sunny up .* and rain down/);
    assert.ok((await figure.read('sunny')) > before.sunny && (await figure.read('rain')) < before.rain);
    assert.match(await figure.answer(), /^Not yet/);
    await figure.press('Clear pins');
    await figure.press(/^sunny/);
    assert.match(await figure.answer(), /^Right. Pinning sunny takes the unary of clouds from \+.* to −/);
    for (const button of ['Next example', 'Previous example']) await figure.press(button);
    assert.match(await figure.says(), /Your pins switched off clouds/);
    await figure.press('Clear pins');
  }
});

/** With the first tag pinned to 1 and the third to 0, each other's pushes add up to the model's unary for it. */
async function checkPushes(figure, modelFile) {
  const arcut = await load();
  const model = arcut.readModel(readFileSync(modelFile));
  const { features } = arcut.readFeatures(readFileSync(bundled('yeast-test.arff')), model.schema);
  const { unary } = arcut.gameFor(model, features, 1, [1, -1, 0, ...Array(11).fill(-1)]);
  const lines = await figure.locator('.sum').allInnerTexts();
  assert.equal(lines.length, 12);
  for (const line of lines) {
    const [tag, ...terms] = line
      .replaceAll(/−\s*/g, '-')
      .match(/-?[\d.]+/g)
      .map(Number);
    const total = terms.pop();
    assert.equal(terms.length, 3);
    assertNear(
      terms.reduce((sum, term) => sum + term),
      total,
    );
    // Each of the three terms is rounded to tenths.
    assertNear(total, unary[tag - 1], 0.15);
  }
}

test('Yeast trains in the browser as it does natively, and its model scores and pushes the same there', async () => {
  const figure = await open('tags', '#tags.data=yeast&tags.pins=1x0');
  const score = (model) => native('eval', model, bundled('yeast-test.arff'), '--given', '0.5', '--seed', '1');
  const downloaded = await figure.download('Download model');
  await checkPushes(figure, downloaded);
  const saved = score(downloaded);
  assertNear(await figure.read('Wrong tags'), saved.hamming, 6e-5);
  assertNear(await figure.read('Loss'), saved.expected_hamming, 6e-5);
  assertNear(await figure.read('Bound'), saved.bound, 6e-5);
  assertNear(await figure.read('Constant guess'), saved.constant_hamming, 6e-5);
  assert.ok((await figure.read('Gap')) <= 1e-3);
  assert.ok(saved.hamming < 0.17);

  const model = join(temporaryFolder(), 'model.json');
  const options =
    '--features linear --scaling standard --lambda 2e-4 --given 0.5 --gap 1e-3 --label-noise 0'.split(' ');
  native('train', bundled('yeast-train.arff'), '-o', model, ...options);
  assertNear(score(model).bound, saved.bound, 3e-3);
});

test('a link opens the game on a Yeast gene at its move, and the game cuts edges and closes its bounds', async () => {
  const figure = await open('tags', '#tags.data=yeast&tags.view=game&tags.move=5');
  const game = figure.locator('.inner[aria-busy=false]');
  await game.locator('.cell').first().waitFor();
  assert.equal(await game.getByRole('slider', { name: 'Step' }).inputValue(), '5');
  await figure.slide('Step', 0);
  const steps = await figure.walk({ severed: '.severed.adversary' }, game);
  const { says, read } = steps.at(-1);
  assert.ok(steps.some(({ severed }) => severed.length > 0));
  assert.match(says, /bounds meet/);
  assertNear(read('Upper bound'), read('Lower bound'), 1.1e-3);
});
