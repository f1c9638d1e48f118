import assert from 'node:assert/strict';
import { test } from 'node:test';

import { bundled, useSite } from '../support/lessons.js';

const open = useSite();

test('edges clean up a drawing, a stroke changes it, and Undo takes the stroke away', async () => {
  const figure = await open('pictures');
  const before = await figure.says();
  assert.ok((await figure.read('By minimum cut')) < (await figure.read('Pixel by pixel')) / 5);
  await figure.stroke([0.1, 0.92], [0.9, 0.92]);
  assert.match(await figure.says(), /^After 4 strokes/);
  assert.notEqual((await figure.says()).split(':')[1], before.split(':')[1]);
  await figure.press('Undo');
  assert.equal(await figure.says(), before);
});

test('the keyboard draws a stroke', async () => {
  const figure = await open('pictures', '#pictures.strokes=-');
  for (const key of ['Enter', 'ArrowRight', 'ArrowRight', 'Enter'])
    await figure.locator('.canvas').press(key);
  await figure.settle();
  assert.match(await figure.says(), /^After 1 stroke:/);
  assert.match(await figure.state(), /^strokes=1\w{12}$/);
});

test('the game on a patch of the drawing cuts edges and closes its bounds', async () => {
  const figure = await open('pictures', '#pictures.view=game');
  await figure.locator('.cell').first().waitFor();
  await figure.toEnd();
  assert.match(await figure.locator('.inner .say').textContent(), /bounds meet/);
  assert.ok((await figure.locator('.severed').count()) > 0);
  assert.ok((await figure.locator('.cell').count()) >= 4);

  await figure.page.waitForURL(/pictures\.move=\d/);
  const again = await open('pictures', figure.page.url());
  await again.locator('.inner .say').filter({ hasText: 'bounds meet' }).waitFor();
});

test('the cut follows the brush on a bundled photo', async () => {
  const figure = await open('pictures', '#pictures.picture=coffee');
  // The saucer is nearly a circle 400 by 330 pixels across, and the cup rises above it: about half the photo.
  const kept = await figure.read('Kept');
  assert.ok(kept > 0.4 && kept < 0.56, `${kept}`);
  await figure.stroke([0.84, 0.12], [0.96, 0.12], [0.96, 0.3]);
  assert.ok((await figure.read('Kept')) > kept);
});

test('the reader’s own photo is cut, and a file that is no photo is refused', async () => {
  const figure = await open('pictures');
  await figure.upload(bundled('pima.csv'));
  assert.match(await figure.locator('.error').textContent(), /not a picture/);
  await figure.upload(bundled('cat.jpg'));
  await figure.stroke([0.2, 0.3], [0.6, 0.6]);
  assert.match(await figure.says(), /^Paint a stroke/);
  await figure.press('Background');
  await figure.stroke([0.95, 0.1], [0.95, 0.9]);
  assert.match(await figure.says(), /135,300 pixels/);
  assert.ok((await figure.read('Kept')) > 0.4);
});
