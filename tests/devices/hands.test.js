// The same work by mouse, finger and keyboard, on a phone and on a laptop. None of it may be lost.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { hands } from '../support/hands.js';
import { Figure, kLessons, useSite } from '../support/lessons.js';

const open = useSite({ whole: true });
const phone = { viewport: { width: 360, height: 740 } };
const laptop = { viewport: { width: 1280, height: 800 } };
const strokes = async (figure) => /^After (.*?) strokes?/.exec(await figure.says())[1];
const weightOf = (figure, name) => figure.weight(name).getAttribute('aria-valuenow');

async function editCut(figure) {
  const { page, hand } = figure;
  await figure.press(/^ship/);
  await hand.slide(figure.weight('sea – ship'), -5);
  await figure.settle();
  assert.equal(await weightOf(figure, 'sea – ship'), '1.5');
  await figure.press('Undo');
  assert.equal(await figure.state(), 'labels=110100');
  await figure.press('Redo');

  await hand.press(page.getByRole('link', { name: 'The game' }));
  await page.waitForURL(/#game&cut/);
  await figure.show();
  await figure.press(/^clouds/);
  await page.goBack();
  await figure.reload();
  assert.equal(await figure.state(), 'edits=1_3_1.5&labels=111100');
}

async function readPayoff(figure) {
  await figure.set({ currentState: 'step=9' });
  await figure.hand.press(figure.locator('[data-cell="1 2"]'));
  assert.equal(await figure.locator('.title').first().textContent(), 'Prediction 2 against cut 3');
  assert.equal(await figure.read('Payoff: errors + Ψ'), 5.8);
}

async function labelDrawnPoints(figure) {
  await figure.press('Draw');
  await figure.stroke([0.5, 0.5], [0.5, 0.2]);
  await figure.press('Says 1');
  await figure.stroke([0.5, 0.4]);
  const given = () => figure.locator('[data-readout="Labels given"]').textContent();
  assert.match(await given(), /^1 of 1\d$/);
  for (const button of ['Moons', 'Next variant', 'Draw']) await figure.press(button);
  assert.match(await given(), /^1 of 1\d$/);
}

async function draw(figure) {
  await figure.stroke([0.5, 0.5], [0.5, 0.9]);
  const drawn = await figure.says();
  assert.equal(await strokes(figure), '4');
  for (const button of ['Coffee', 'Drawing', 'Clear strokes', 'Undo']) await figure.press(button);
  assert.equal(await figure.says(), drawn);
  await figure.reload();
  assert.equal(await figure.says(), drawn);
  for (const button of ['Step back', 'Step back']) await figure.press(button);
  await figure.stroke([0.4, 0.5], [0.6, 0.5]);
  assert.equal(await strokes(figure), '5');
  await figure.page.keyboard.press('Control+z');
  await figure.settle();
  assert.equal(await figure.says(), drawn);
}

for (const hand of Object.keys(hands)) {
  for (const screen of [phone, laptop]) {
    test(`by ${hand} at ${screen.viewport.width} px, edits are made, undone and kept`, async () => {
      const { page } = await open('cut', '', { hand, ...screen });
      const lessons = { cut: editCut, game: readPayoff, 'few-labels': labelDrawnPoints, pictures: draw };
      for (const [lesson, work] of Object.entries(lessons))
        await work(await new Figure(page, lesson, hand).show());
    });
  }
}

test('a finger that scrolls, or whose touch is cancelled, changes nothing', async () => {
  const points = await open('few-labels', '', { hand: 'finger', ...phone });
  const { page, hand } = points;
  const swipe = [
    [0.5, 0.8],
    [0.5, 0.3],
  ];
  await points.locator('.canvas').evaluate((surface) => surface.scrollIntoView({ block: 'center' }));
  const before = await page.evaluate(() => scrollY);
  await points.stroke(...swipe);
  await page.waitForFunction((from) => scrollY > from + 50, before);
  assert.equal(await points.state(), '');

  const pictures = await new Figure(page, 'pictures').show();
  await hand.stroke(pictures.locator('.canvas'), swipe, 'touchCancel');
  assert.equal(await strokes(await pictures.settle()), '3');

  const cut = await new Figure(page, 'cut').show();
  await hand.slide(cut.weight('sea – ship'), -4, 'touchCancel');
  assert.equal(await (await cut.settle()).state(), '');
  assert.equal(await cut.button('Undo').getAttribute('aria-disabled'), 'true');
});

test('holding Down on an edge takes that edge alone to 0, and one Undo brings it back', async () => {
  const figure = await open('cut', '', { hand: 'keyboard' });
  await figure.hand.slide(figure.weight('sky – sea'), -12);
  assert.equal(await figure.state(), 'edits=0_1_0');
  for (const [keys, state] of [
    ['Control+z', ''],
    ['Control+Shift+Z', 'edits=0_1_0'],
    ['Meta+z', ''],
    ['Control+y', 'edits=0_1_0'],
  ]) {
    await figure.page.keyboard.press(keys);
    assert.equal(await (await figure.settle()).state(), state, keys);
  }
  await figure.press(/^port/);
  assert.equal(await figure.weight('sky – sea').count(), 0);
});

test('the arrow keys move through the payoffs, which are one stop for Tab', async () => {
  const figure = await open('game', '#game.step=9');
  await figure.element.getByRole('combobox', { name: 'Speed' }).focus();
  for (const key of ['Tab', 'ArrowDown', 'ArrowRight']) await figure.page.keyboard.press(key);
  assert.equal(await figure.read('Payoff: errors + Ψ'), 2.5);
  await figure.page.keyboard.press('Tab');
  assert.equal(await figure.locator('.question input:focus').count(), 1);
});

test('a tooltip shows the state after a press', async () => {
  const figure = await open('cut');
  await figure.press(/^ship/);
  assert.match(await figure.locator('.tip').textContent(), /ship: .* labelled 1/);
  const points = await new Figure(figure.page, 'few-labels').show();
  await points.stroke([0.58, 0.58]);
  assert.match(await points.locator('.tip').textContent(), /given as 1/);
});

for (const width of [360, 1024]) {
  test(`at ${width} px Tab goes from the contents through every lesson to the footer`, async () => {
    const { page } = await open('training', '', { viewport: { width, height: 740 } });
    await page.locator('#your-data .shell').waitFor();
    await page.locator('nav a').last().focus();
    const visited = new Set();
    while (!visited.has('footer')) {
      await page.keyboard.press('Tab');
      visited.add(await page.evaluate(() => document.activeElement.closest('section')?.id ?? 'footer'));
    }
    assert.deepEqual([...visited], [...kLessons.slice(1), 'footer']);
  });
}
