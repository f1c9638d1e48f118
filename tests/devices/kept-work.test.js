// The reader's place, files and results outlast a reload, a wrong file and Reset.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { dropFiles } from '../support/hands.js';
import { bundled, useSite } from '../support/lessons.js';
import { temporaryFolder } from '../support/programs.js';

const open = useSite({ whole: true });
const phone = { viewport: { width: 360, height: 740 } };
const top = (figure) => figure.section.evaluate((section) => Math.round(section.getBoundingClientRect().top));
const quiet = (page) => page.locator('[active][aria-busy=true]').first().waitFor({ state: 'detached' });

for (const width of [360, 1280]) {
  test(`at ${width} px a reload and Back return to the same place in the same lesson`, async () => {
    const figure = await open('hinge', '', { viewport: { width, height: 740 } });
    const { page } = figure;
    const assertAt = async (offset) => {
      await page.locator('#your-data .shell').waitFor();
      await page.waitForFunction(
        (wanted) => Math.abs(document.getElementById('hinge').getBoundingClientRect().top - wanted) < 2,
        offset,
      );
      await quiet(page);
      assert.ok(Math.abs((await top(figure)) - offset) < 2);
    };
    await page.getByRole('link', { name: 'Why not the hinge?' }).click();
    await page.waitForFunction(() => history.state?.lesson === 'hinge');
    await page.reload();
    await assertAt(16);

    const deep = Math.round((await figure.section.boundingBox()).height) - 400;
    await figure.section.evaluate(
      (section, by) => scrollBy(0, section.getBoundingClientRect().top + by),
      deep,
    );
    await page.waitForFunction((wanted) => Math.abs(history.state.offset - wanted) < 2, deep);
    await page.reload();
    await assertAt(-deep);

    await page.goto(`${page.url().split('#')[0]}#tags`);
    await page.goBack();
    await assertAt(-deep);
  });
}

test('a reload shows a drawing whole, and a step that is hidden stays so as the noise moves', async () => {
  const figure = await open('pictures', '', { reducedMotion: 'no-preference' });
  await figure.stroke([0.1, 0.9], [0.9, 0.9]);
  await figure.reload();
  assert.match(await figure.says(), /^After 4 strokes/);
  await figure.press('Step back');
  await figure.slide('Noise', 0.8);
  assert.match(await figure.says(), /^After 3 of 4 strokes/);
});

test('Reset and a pasted link can be undone, and chances wait for their graph', async () => {
  const figure = await open('game');
  await figure.press('You');
  await figure.slide('sea', 0.7);
  const paid = await figure.read('You pay');
  for (const button of ['Random', 'Tags', 'The solver', 'Reset', 'You', 'Undo']) await figure.press(button);
  assert.equal(await figure.read('You pay'), paid);
  await figure.page.goto(`${figure.page.url().split('#')[0]}#game&game.predictor=you`);
  await figure.locator('[data-readout="You pay"]').filter({ hasText: /^4.5$/ }).waitFor();
  await figure.press('Undo');
  assert.equal(await figure.read('You pay'), paid);
});

/** A PNG of 600 by 1,500 pixels: a red block on blue. */
async function tallPhoto(page) {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 600, height: 1500 });
    const context = canvas.getContext('2d');
    context.fillStyle = 'blue';
    context.fillRect(0, 0, 600, 1500);
    context.fillStyle = 'red';
    context.fillRect(150, 300, 300, 900);
    return canvas.toDataURL();
  });
  const path = join(temporaryFolder(), 'tall.png');
  writeFileSync(path, address.split(',')[1], 'base64');
  return path;
}

/** A PNG's size, and how many of its pixels have each colour. */
function readPng(page, path) {
  return page.evaluate(
    async (base64) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const { width, height } = bitmap;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const pixels = new DataView(context.getImageData(0, 0, width, height).data.buffer);
      const counts = new Map();
      for (let at = 0; at < pixels.byteLength; at += 4)
        counts.set(pixels.getUint32(at), (counts.get(pixels.getUint32(at)) ?? 0) + 1);
      const shares = [...counts].map(([rgba, count]) => [
        rgba.toString(16).padStart(8, '0'),
        Number((count / (width * height)).toFixed(2)),
      ]);
      return { width, height, ...Object.fromEntries(shares.filter(([, share]) => share > 0)) };
    },
    readFileSync(path, 'base64'),
  );
}

test('a dropped photo fits the screen, outlasts a refused file, and is cut out at its own size', async () => {
  const figure = await open('pictures', '', { hand: 'finger', whole: false, ...phone });
  const { page } = figure;
  const photo = await tallPhoto(page);
  await dropFiles(figure.locator('.canvas'), photo);
  await figure.locator('.say').filter({ hasText: 'Paint a stroke' }).waitFor();
  const [brush, surface] = await Promise.all(
    [figure.button('Object'), figure.locator('.canvas')].map((part) => part.boundingBox()),
  );
  assert.ok(surface.y + surface.height - brush.y < phone.viewport.height);

  await figure.stroke([0.5, 0.3], [0.5, 0.7]);
  await figure.press('Background');
  await figure.stroke([0.1, 0.1], [0.1, 0.9]);
  const cut = await figure.says();
  await dropFiles(figure.locator('.canvas'), bundled('pima.csv'));
  await figure.locator('.error').filter({ hasText: 'not a picture' }).waitFor();
  assert.equal(await figure.says(), cut);

  const size = { width: 600, height: 1500 };
  assert.deepEqual(await readPng(page, await figure.download('Save the object')), {
    ...size,
    '00000000': 0.7,
    ff0000ff: 0.3,
  });
  assert.deepEqual(await readPng(page, await figure.download('Save the mask')), {
    ...size,
    '000000ff': 0.7,
    ffffffff: 0.3,
  });

  await figure.upload(bundled('cat.jpg'));
  await figure.press('Undo');
  assert.equal(await figure.says(), cut);
  await figure.reload();
  assert.match(await figure.says(), /Open the same photo again/);
  await figure.upload(photo);
  assert.equal(await figure.says(), cut);
});

test('a table dropped from the disk is read', async () => {
  const figure = await open('your-data', '', { whole: false });
  await dropFiles(figure.locator('.drop'), bundled('wisconsin.csv'));
  await figure.locator('.title').filter({ hasText: 'wisconsin.csv' }).waitFor();
});
