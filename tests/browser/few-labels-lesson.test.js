import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useSite } from '../support/lessons.js';

const open = useSite();

test('other data can be chosen, and the figure shows the graph beating a linear classifier', async () => {
  const figure = await open('few-labels', '#few-labels.given=20');
  assert.ok((await figure.read('With the graph')) < (await figure.read('A linear classifier')) / 2);
  for (const [data, points] of [
    ['Rings', 300],
    ['Three arms', 450],
    ['Pima', 768],
  ]) {
    await figure.press(data);
    assert.equal(await figure.locator('[data-readout="Labels given"]').textContent(), `20 of ${points}`);
    assert.match(await figure.says(), /^From 20 labels/);
  }
});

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

test('a link cannot give a third label to data of two classes', async () => {
  const figure = await open('few-labels', '#few-labels.presses=10.2');
  assert.equal(await figure.read('Labels given'), 4);
});
