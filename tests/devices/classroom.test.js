// What a reader meets in any figure: fields, errors, half-made edits, and keeping their place.
import assert from 'node:assert/strict';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { hands, kHands } from '../support/hands.js';
import { useSite } from '../support/lessons.js';
import { inspectGraph } from '../support/own-graphs.js';
import { temporaryFolder } from '../support/programs.js';

const openSite = useSite();
const kHeight = 740;

/** Comes to a field as the hand does, and types over what it holds. */
async function typeOver(figure, name, text, key = 'Enter') {
  const field = figure.element.getByRole('textbox', { name, exact: true });
  await (figure.hand === hands.keyboard ? field.focus() : figure.hand.press(field));
  await figure.page.keyboard.type(text);
  if (key) await figure.page.keyboard.press(key);
  await figure.settle();
  return field;
}

async function assertOnScreen(element) {
  const { y, height } = await element.boundingBox();
  assert.ok(y >= 0 && y + height <= kHeight + 1, `from ${y} to ${y + height}`);
}

/** The error's words, once it has proved to be on the screen together with its control. */
async function errorBeside(figure, control) {
  await assertOnScreen(figure.locator('.error'));
  await assertOnScreen(control);
  return figure.locator('.error').textContent();
}

for (const [hand, width] of kHands) {
  const by = `by ${hand} at ${width} px`;
  const open = (lesson, query = '', more = {}) =>
    openSite(lesson, query, { hand, viewport: { width, height: kHeight }, ...more });

  test(`${by}, fields take fractions, and a blank game takes names`, async () => {
    const figure = await open('matrix-game', '#matrix-game.step=end');
    assert.match(await figure.answer('1/12'), /^Right/);
    assert.match(await figure.answer('a twelfth'), /not a clear number/);
    await figure.press('Blank');
    await figure.toEnd();
    await typeOver(figure, 'Name of row 1', 'Cut prices');
    await typeOver(figure, 'Name of column 2', 'Sue', 'Tab');
    const typed = [
      ['Cut prices against Col 1', '1,5'],
      ['Cut prices against Sue', '1/3'],
      ['Row 2 against Sue', '−3'],
    ];
    for (const [name, text] of typed) await typeOver(figure, name, text);
    const field = await typeOver(figure, 'Cut prices against Sue', '1 2');
    assert.match(await errorBeside(figure, field), /^“1 2” is not a clear number.* stays 1\/3/);
    await figure.press('Step back');
    await figure.reload();
    const shown = await figure.locator('.numbers input').evaluateAll((all) => all.map(({ value }) => value));
    assert.deepEqual(shown, ['Col 1', 'Sue', 'Cut prices', '1.5', '1/3', 'Row 2', '0', '−3']);
  });

  test(`${by}, a blank network takes names, and keeps a capacity that is typed just before a press`, async () => {
    const figure = await open('flow');
    await figure.press('Blank');
    await figure.press('Add node');
    await typeOver(figure, 'Name of the node', 'Pumping station');
    await figure.press('Add arc from here');
    await figure.press(/^The source s/);
    for (const [text, next, arc] of [
      ['5/2', 'Reverse', '0_2_2.5'],
      ['4', 'Add node', '0_2_4'],
    ]) {
      await typeOver(
        figure,
        text === '4' ? 'Capacity of s → Pumping station' : 'Capacity of Pumping station → s',
        text,
        '',
      );
      await figure.press(next);
      assert.ok(new URLSearchParams(await figure.state()).get('network').endsWith(`*${arc}`));
    }
    const { names, overlaps, clipped } = await inspectGraph(await figure.reload());
    assert.deepEqual(
      [names, overlaps, clipped],
      [['s (source)', 't (sink)', 'Pumping station', '4'], [], []],
    );
  });

  test(`${by}, a tag flips the labelling on show, and Reset drops a half-made edge`, async () => {
    const figure = await open('cut', '#cut.labels=000000&cut.step=end');
    const labels = async () =>
      (await figure.locator('.node desc').allTextContents()).slice(0, 6).map((tip) => tip.at(-1));
    const best = await labels();
    await figure.press(/^port/);
    assert.deepEqual(await labels(), best.with(5, String(1 - best[5])));
    await figure.press('Adds or removes an edge');
    await figure.press(/^sky/);
    assert.equal(await figure.locator('.node .dashed').count(), 1);
    await figure.press('Reset');
    assert.equal(await figure.locator('.node .dashed').count(), 0);
  });

  test(`${by}, a failed download shows no old data, and a second press tries again`, async () => {
    const figure = await open('few-labels');
    await figure.page.evaluate(() => {
      const { fetch } = window;
      window.fetch = () => ((window.fetch = fetch), Promise.reject(new TypeError('offline')));
    });
    await figure.press('Pima');
    assert.match(await errorBeside(figure, figure.button('Pima')), /could not be downloaded/);
    assert.equal(await figure.locator('.graph').count(), 0);
    await figure.press('Pima');
    assert.match(await figure.locator('[data-readout="Labels given"]').textContent(), /of 768/);
  });

  test(`${by}, an edited table keeps its ticks, and an applied model follows the options`, async () => {
    const path = join(temporaryFolder(), 'ill.csv');
    const rows = Array.from({ length: 40 }, (_, i) => [i % 2 ? 'yes' : 'no', i % 2 ? 9 : 1 + (i % 3)]);
    writeFileSync(path, [['ill', 'dose'], ...rows].join('\n'));
    const figure = await open('your-data');
    await figure.upload(path);
    await figure.element.getByRole('checkbox', { name: 'ill' }).check();
    await figure.settle();
    writeFileSync(path, [['dose', 'ill'], ...rows.map((row) => row.toReversed())].join('\n'));
    utimesSync(path, 1, 1);
    await figure.press('Train');
    assert.match(await errorBeside(figure, figure.button('Choose files')), /^ill.csv has changed/);
    await figure.upload(path);
    assert.match(await figure.says(), /^Predicting ill,/);

    await figure.upload(await figure.download('Download model'));
    const predictions = async () => readFileSync(await figure.download('Download predictions'), 'utf8');
    const before = await predictions();
    await figure.hand.press(figure.locator('summary').first());
    const field = await typeOver(figure, 'Lines to skip', 'two');
    assert.match(await errorBeside(figure, field), /Lines to skip/);
    assert.equal(await figure.locator('.result').count(), 0);
    await field.clear();
    await typeOver(figure, 'Words for missing', '1,2,3,9');
    assert.notEqual(await predictions(), before);
  });
}

test('on a phone the player stays in view beside every part of the drawing', async () => {
  const figure = await openSite('many-classes', '', {
    hand: 'finger',
    viewport: { width: 360, height: kHeight },
  });
  for (const view of await figure.locator('.view').all()) {
    await view.evaluate((own) => own.scrollIntoView({ block: 'center' }));
    await assertOnScreen(figure.button('Step forward'));
  }
});

test('Tab goes on from the lesson of a link or a reload, and shows the pen on a painting', async () => {
  const figure = await openSite('many-classes', '#many-classes&many-classes.brush=D', { whole: true });
  const { page } = figure;
  for (const arrive of [() => undefined, () => figure.reload()]) {
    await arrive();
    await page.keyboard.press('Tab');
    assert.equal(await page.evaluate(() => document.activeElement.closest('section')?.id), 'many-classes');
  }
  await figure.button('Redo').press('Tab');
  assert.equal(await figure.locator('.pen.ink > *').count(), 2);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  assert.match(await figure.state(), /painting=/);
  await figure.locator('.canvas').dispatchEvent('keydown', { key: 'Я', code: 'KeyZ', ctrlKey: true });
  assert.doesNotMatch(await figure.state(), /painting=/);
});
