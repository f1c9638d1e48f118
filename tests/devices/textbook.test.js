// The figures `flow` and `matrix-game`, edited by each hand.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { kHands } from '../support/hands.js';
import { useSite } from '../support/lessons.js';

const open = useSite();

async function type(figure, name, text) {
  const field = figure.element.getByRole('textbox', { name });
  await field.fill(text);
  await field.press('Enter');
  await figure.settle();
}

const focused = (figure) => figure.locator(':focus').evaluate((own) => own.ariaLabel ?? own.innerText);

for (const [hand, width] of kHands) {
  const options = { hand, viewport: { width, height: 900 } };

  test(`by ${hand}, a network is edited, undone and shared`, async () => {
    const figure = await open('flow', '#flow.step=99', options);
    const flow = () => figure.read('Flow');
    assert.equal(await flow(), 14);
    await figure.press(/^c → t/);
    await type(figure, 'Capacity of c → t', '4.5');
    assert.equal(await flow(), 9.5);

    await figure.press('Add node');
    await figure.press('Add arc from here');
    await figure.press(/^The sink t/);
    await figure.press(/^Node b/);
    await figure.press('Add arc from here');
    await figure.press(/^Node 7/);
    assert.equal(await flow(), 10.5);
    assert.equal(await figure.read('b → 7'), 1);

    await figure.press(/^Node d/);
    await figure.press('Remove node');
    assert.equal(await flow(), 5.5);
    await figure.press('Undo');
    await figure.toEnd();
    assert.equal(await flow(), 10.5);
    await figure.press(/^Node c/);
    await figure.press('Make sink');
    assert.equal(await flow(), 15);
    const said = await figure.says();
    assert.equal(await (await figure.reload()).says(), said);
  });

  test(`by ${hand}, a node moves, and one Undo brings it back`, async () => {
    const figure = await open('flow', '#flow.step=3', options);
    const node = figure.button(/^Node b/);
    const place = () => node.getAttribute('transform');
    const before = await place();
    await figure.hand.slide(node, 3);
    assert.notEqual(await place(), before);
    assert.match(await figure.state(), /^places=2_\d+_\d+&step=3$/);
    await figure.press('Undo');
    assert.equal(await place(), before);
  });

  test(`by ${hand}, a matrix is edited, undone and shared`, async () => {
    const figure = await open('matrix-game', '#matrix-game.step=99', options);
    assert.match(await figure.says(), /value is 1\/12\.$/);
    await type(figure, 'Rock against Scissors', '1');
    assert.match(await figure.says(), /1\/3 on Rock, 1\/3 on Paper and 1\/3 on Scissors.*value is 0\.$/);
    await figure.press('Remove column Paper');
    assert.match(await figure.says(), /value is 1\/3\.$/);
    await figure.press('Add column');
    await type(figure, 'Paper against Col 4', '-0.5');
    assert.match(await figure.says(), /value is 0\.$/);
    await figure.press('Undo');
    await figure.press('Undo');
    await figure.press('Add row');
    await figure.press('Remove row Rock');
    const state = await figure.state();
    assert.match(state, /^payoffs=1_2_3\*0_2\*1_-1\*-1_0\*0_0$/);
    assert.equal(await (await figure.reload()).state(), state);
  });
}

test('the focus follows the keyboard through an edit of the network', async () => {
  const figure = await open('flow', '', { hand: 'keyboard' });
  const key = async (name) => {
    await figure.page.keyboard.press(name);
    await figure.settle();
  };
  await figure.press(/^Node a/);
  assert.equal(await focused(figure), 'Name of the node');
  await key('Tab');
  await key('Enter');
  assert.equal(await focused(figure), 'Node a');
  await key('Tab');
  await key('Enter');
  assert.equal(await focused(figure), 'Capacity of a → b');
  await key('2');
  await key('Enter');
  assert.match(await figure.state(), /\*1_2_2$/);
  await figure.press('Remove arc');
  assert.equal(await focused(figure), 'Add node');
});

test('a number that cannot be used changes nothing', async () => {
  const figure = await open('flow');
  await figure.press(/^s → a/);
  const field = figure.element.getByRole('textbox', { name: 'Capacity of s → a' });
  for (const text of ['-1', '', '1,500']) {
    await type(figure, 'Capacity of s → a', text);
    assert.match(await figure.locator('.editor + .error').textContent(), /Capacity of s → a stays 7/);
    assert.equal(await field.inputValue(), '7');
  }
  assert.equal(await figure.state(), '');
});

test('a saved picture has the numbers, and none of the controls', async () => {
  const saved = async (lesson) => {
    const figure = await open(lesson, `#${lesson}.step=99`);
    return readFileSync(await figure.download('Save SVG'), 'utf8');
  };
  const [network, matrix] = [await saved('flow'), await saved('matrix-game')];
  assert.match(network, />9\/9</);
  assert.match(matrix, />2<.*>5\/12</);
  assert.doesNotMatch(network + matrix, /Add node|Add row|Press a node|var\(/);
});
