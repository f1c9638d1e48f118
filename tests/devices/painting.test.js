// Painting cells and drawing points, by each hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { hands, kHands } from '../support/hands.js';
import { useSite } from '../support/lessons.js';

const open = useSite();
const kColumns = 6;
const letters = async (figure) => (await figure.locator('.tile .letter').allTextContents()).join('');

for (const hand of Object.keys(hands)) {
  for (const width of [360, 1280]) {
    test(`by ${hand} at ${width} px, a painting is made, undone and kept`, async () => {
      const figure = await open('many-classes', '', { hand, viewport: { width, height: 800 } });
      const first = await letters(figure);
      await figure.press('D');
      await figure.stroke([0.075, 0.1], [0.925, 0.1]);
      const striped = `DDDDDD${first.slice(kColumns)}`;
      assert.equal(await letters(figure), striped);
      await figure.press('B');
      await figure.stroke([0.075, 0.9]);
      const dotted = `${striped.slice(0, 24)}B${striped.slice(25)}`;
      assert.equal(await letters(figure), dotted);
      await figure.press('Undo');
      assert.equal(await letters(figure), striped);
      await figure.press('Redo');
      await figure.press('The game');
      await figure.press('The moves');
      await figure.press('Step forward');
      const said = await figure.says();
      assert.match(said, /^Move 1/);
      await figure.reload();
      assert.deepEqual([await letters(figure), await figure.says()], [dotted, said]);
    });
  }
}

for (const [hand, width] of kHands) {
  test(`by ${hand}, drawn clusters take a third label, with or without the second`, async () => {
    const figure = await open('few-labels', '#few-labels.data=drawn', {
      hand,
      viewport: { width, height: 800 },
    });
    const sizes = [];
    for (const x of [0.1, 0.5, 0.9]) {
      await figure.stroke([x, 0.25], [x, 0.75]);
      const all = Number(/of (\d+)/.exec(await figure.locator('[data-readout]').textContent())[1]);
      sizes.push(sizes.reduce((left, size) => left - size, all));
    }
    const say = async (label) => {
      await figure.press(`Says ${label}`);
      await figure.stroke([0.1 + 0.4 * label, 0.5]);
    };
    await say(0);
    await say(2);
    assert.match(await figure.says(), / 0 points the label 1 and [1-9]\d* points the label 2/);
    await say(1);
    await figure.reload();
    const counts = (await figure.says()).match(/\d+(?= points the label)/g).map(Number);
    assert.deepEqual(counts, sizes);
  });
}
