import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useSite } from '../support/lessons.js';

const open = useSite();

for (const data of ['moons', 'rings', 'spirals', 'arms']) {
  test(`a few labels on ${data} beat a linear classifier`, async () => {
    const figure = await open('few-labels', `#few-labels.data=${data}&few-labels.given=20`);
    assert.ok((await figure.read('With the graph')) < (await figure.read('A linear classifier')) / 2);
  });
}

for (const [data, most] of [
  ['pima', 0.4],
  ['wisconsin', 0.1],
]) {
  test(`${data} is filled from 40 labels`, async () => {
    const figure = await open('few-labels', `#few-labels.data=${data}&few-labels.given=40`);
    assert.ok((await figure.read('With the graph')) < most);
  });
}

test('pressing a point gives its label, and pressing again takes it back', async () => {
  const figure = await open('few-labels', '#few-labels.data=moons');
  for (const given of [5, 4]) {
    await figure.stroke([0.85, 0.7]);
    assert.equal(await figure.read('Labels given'), given);
  }
});

test('a wrong label moves the cut', async () => {
  const figure = await open('few-labels', '#few-labels.data=moons');
  const before = await figure.read('With the graph');
  await figure.press('Says 0');
  await figure.stroke([0.9, 0.45]);
  assert.ok((await figure.read('With the graph')) > before + 0.02);
});

test('two drawn clusters take the one label that each is given', async () => {
  const figure = await open('few-labels', '#few-labels.data=drawn');
  const points = async () => Number(/of (\d+)/.exec(await figure.locator('[data-readout]').textContent())[1]);
  await figure.stroke([0.1, 0.1], [0.1, 0.9]);
  const left = await points();
  await figure.stroke([0.9, 0.2], [0.9, 0.7]);
  for (const [pen, x] of [
    ['Says 1', 0.1],
    ['Says 0', 0.9],
  ]) {
    await figure.press(pen);
    await figure.stroke([x, 0.5]);
  }
  assert.match(await figure.says(), new RegExp(`gives ${left} points the label 1`));
});

for (const [hand, width] of [
  ['mouse', 1280],
  ['finger', 360],
  ['keyboard', 360],
]) {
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

test('a link cannot give a third label to data of two classes', async () => {
  const figure = await open('few-labels', '#few-labels.presses=10.2');
  assert.equal(await figure.read('Labels given'), 4);
});
