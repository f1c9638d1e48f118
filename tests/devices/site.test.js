// What holds for every figure: links, export, motion, keyboard, touch, layout and accessibility.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import axe from 'axe-core';

import { Figure, kLessons, useSite } from '../support/lessons.js';

const open = useSite({ whole: true });
const step = (figure) => figure.element.getByRole('slider', { name: 'Step' }).inputValue().then(Number);
const copied = async (figure, label) => {
  await figure.section.getByRole('button', { name: label }).click();
  return figure.page.evaluate(() => navigator.clipboard.readText());
};

test('a copied link reproduces the settings, the seed and the step', async () => {
  const figure = await open('game', '', { permissions: ['clipboard-read', 'clipboard-write'] });
  await figure.press('Random');
  await figure.press('Next variant');
  await figure.slide('Step', 7);
  const again = await open('game', await copied(figure, 'Copy link'));
  assert.equal(await again.says(), await figure.says());
  assert.equal(await again.read('Upper bound'), await figure.read('Upper bound'));
  assert.match(
    await copied(figure, 'Copy embed code'),
    /<arcut-demo lesson="game" state="graph=random&amp;seed=2&amp;step=7">/,
  );
  await figure.page.waitForURL(/game\.seed=2/);
  await again.press('Reset');
  assert.equal(await again.state(), '');
});

test('a link scrolls to its lesson, also when pasted into the open page', async () => {
  const { page } = await open('training');
  await page.goto(`${page.url()}#two-cuts&two-cuts.side=3`);
  await page.locator('#two-cuts .say').filter({ hasText: 'of 9 nodes' }).waitFor();
  await page.goto(page.url().replace('side=3', 'side=4'));
  await page.locator('#two-cuts .say').filter({ hasText: 'of 16 nodes' }).waitFor();
  await page.reload();
  await page.locator('#two-cuts .say').filter({ hasText: 'of 16 nodes' }).waitFor();
});

test('a damaged link falls back to the defaults', async () => {
  const damage =
    'two-cuts.side=1e9&two-cuts.seed=%E0%A4&two-cuts.threshold=NaN&two-cuts.step=-4&cut.edits=0_99_1&cut.labels=101';
  const [clean, damaged] = [await open('two-cuts'), await open('two-cuts', `#${damage}`)];
  assert.equal(await damaged.says(), await clean.says());
  assert.equal(await (await new Figure(damaged.page, 'cut').show()).read('Cut'), 6.5);
});

test('a figure exports as an SVG that stands alone, and as a PNG', async () => {
  const figure = await open('training', '', { whole: false });
  const markup = readFileSync(await figure.download('Save SVG'), 'utf8');
  assert.match(markup, /What it sees/);
  assert.match(markup, /<image [^>]*xlink:href="data:image\/png/);
  assert.match(markup, /fill="rgb\(11, 111, 184\)"/);
  assert.doesNotMatch(markup, /var\(|class=/);
  const png = readFileSync(await figure.download('Save PNG'));
  assert.equal(png.toString('latin1', 1, 4), 'PNG');
  assert.equal(png.readUInt32BE(16), 2 * Number(/^<svg[^>]* width="(\d+)"/.exec(markup)[1]));
});

test('figures play by themselves, pause off screen, and stay still under reduced motion', async () => {
  const still = await open('two-cuts', '', { whole: false });
  assert.equal(await still.button('Play').count(), 1);
  const moving = await open('two-cuts', '', { reducedMotion: 'no-preference' });
  await moving.button('Pause').waitFor();
  await moving.element.getByRole('combobox', { name: 'Speed' }).selectOption('0.5');
  await moving
    .locator('.say')
    .filter({ hasText: /in round [2-5]/ })
    .waitFor();
  await moving.page.evaluate(() => scrollTo(0, 0));
  await moving.section.locator('.figure > :not([active], div)').waitFor();
  const parked = await step(moving);
  await moving.page.waitForTimeout(1200);
  assert.equal(await step(moving), parked);
});

test('the game starts paused, and a link copied while it plays has the step', async () => {
  const figure = await open('game', '', {
    reducedMotion: 'no-preference',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await figure.element.getByRole('combobox', { name: 'Speed' }).selectOption('4');
  await figure.press('Play');
  await figure
    .locator('.say')
    .filter({ hasText: /Round [2-4]/ })
    .waitFor();
  assert.match(await copied(figure, 'Copy link'), /#game&game\.step=[1-9]/);
  await figure.page.waitForURL(/game\.step=[1-9]/);
});

test('the keyboard alone flips a tag and steps, and each step is spoken', async () => {
  const figure = await open('cut', '', { whole: false });
  await figure.button(/^ship/).press('Enter');
  await figure.settle();
  assert.equal(await figure.read('Cut'), 6);
  await figure.button('Step forward').press('Space');
  assert.match(await figure.locator('[aria-live=polite]').textContent(), /^Search 1/);
});

test('nodes, edges and moves show their values under the pointer', async () => {
  const figure = await open('game', '', { whole: false });
  const tipOf = async (selector) => {
    await figure.locator(selector).first().hover({ force: true });
    return figure.locator('.tip').textContent();
  };
  assert.match(await tipOf('.node'), /sky: unary \+2.5/);
  assert.match(await tipOf('.badge'), /sky – sea\nweight 0.2/);
  assert.match(await tipOf('[role=rowheader]'), /Prediction 1: played 100%/);
});

/** Whatever sticks out of the figure's frame or of its own drawing. */
function overflowing(figure) {
  const shell = figure.shadowRoot.querySelector('.shell');
  return [...shell.querySelectorAll('text, button, input, .readout, .title, .note, li')].flatMap(
    (element) => {
      const own = element.getBoundingClientRect();
      const room = (element.ownerSVGElement ?? shell).getBoundingClientRect();
      const outside =
        own.left < room.left - 1 ||
        own.right > room.right + 1 ||
        own.top < room.top - 1 ||
        own.bottom > room.bottom + 1;
      return own.width > 0 && outside && !element.closest('.sheet, details') ? [element.textContent] : [];
    },
  );
}

for (const [width, colorScheme] of [
  [360, 'light'],
  [768, 'dark'],
  [1440, 'light'],
]) {
  test(`at ${width} px in ${colorScheme}, nothing overflows and axe finds nothing serious`, async () => {
    const { page } = await open('training', '#game.step=14&cut.step=3', {
      viewport: { width, height: 900 },
      colorScheme,
    });
    for (const lesson of kLessons) {
      const figure = await new Figure(page, lesson).show();
      assert.notEqual(await figure.says(), '', lesson);
      assert.deepEqual(await figure.element.evaluate(overflowing), [], lesson);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    const paper = await page
      .locator('#cut .shell')
      .evaluate((shell) => getComputedStyle(shell).backgroundColor);
    assert.equal(paper === 'rgb(255, 255, 255)', colorScheme === 'light');
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
}
