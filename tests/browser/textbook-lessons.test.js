// The figures `flow` and `matrix-game` on authors' data. tests/devices/textbook.test.js edits them.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { figuresDone, openHost, SCRIPT } from '../support/embedding.js';

const kDimacs = 'c two ways\np max 4 5\nn 1 s\nn 4 t\na 1 2 inf\na 1 3 0.1\na 2 4 0.2\na 3 4 5\na 3 3 1\n';

/** One figure, and a function that gives it new attributes and returns its words at every step, or its error. */
async function openFigure(t, lesson, files) {
  const { page, requests } = await openHost(t, `${SCRIPT}<arcut-demo lesson="${lesson}"></arcut-demo>`, {
    files,
  });
  await figuresDone(page);
  const tell = (attributes) =>
    page.evaluate(
      async (own) => {
        const element = Object.assign(document.createElement('arcut-demo'), { id: 'new' });
        for (const [name, value] of Object.entries(own)) element.setAttribute(name, value);
        const { detail } = await new Promise((resolve) => {
          for (const type of ['arcut-done', 'arcut-error']) element.addEventListener(type, resolve);
          document.body.prepend(element);
        });
        if (detail.message) return detail.message;
        const figure = element.shadowRoot.querySelector('[aria-busy]');
        const steps = [];
        for (;;) {
          await figure.updateComplete;
          const words = figure.shadowRoot.querySelector('.say').textContent;
          if (words === steps.at(-1)) return steps;
          steps.push(words);
          figure.shadowRoot.querySelector('[aria-label="Step forward"]').click();
        }
      },
      { lesson, ...attributes },
    );
  return { tell, requests };
}

test('flow steps through any network, and says what is wrong with one', async (t) => {
  const { tell, requests } = await openFigure(t, 'flow', { 'two.max': kDimacs });
  const stock = await tell({});
  assert.match(stock.at(-3), /s → b → c → a → d → t\. It runs against a → c,/);
  assert.match(stock.at(-1), /reaches only s, a, b and c\..* 14 is the maximum/);
  assert.deepEqual(await tell({ state: 'network=0_9*0_1*0_1_-4&places=0_x' }), stock);

  const steps = await tell({ data: 'two.max' });
  assert.equal(steps.length, 6);
  assert.match(steps[4], /The flow is now (0\.2 \+ 0\.1|0\.1 \+ 0\.2) = 0\.3\.$/);
  assert.match(steps[5], /reaches only 1 and 2\./);
  assert.deepEqual(await tell({ data: kDimacs }), steps);
  const json = { nodes: 3, source: 2, sink: 0, arcs: [[2, 1, 40]], names: ['town', 'pump', 'well'] };
  const named = await tell({
    data: JSON.stringify({
      ...json,
      positions: [
        [9, 0],
        [5, 1],
        [0, 0],
      ],
    }),
  });
  assert.match(named[1], /^No path has room.*only pump and well\..* is 0\.$/);

  for (const [data, message] of [
    ['p max 2 1\nn 1 s\nn 2 t\na 1 3 1', /data:4: expected a node from 1 to 2/],
    ['p max 2 1\nn 1 s\nn 2 t\na 1 2 inf', /the flow is unbounded/],
    ['p max 31 0\nn 1 s\nn 2 t', /it has 31 nodes, and a figure draws at most 30/],
    [JSON.stringify({ ...json, arcs: Array(81).fill([0, 1, 1]) }), /it has 81 arcs/],
    [JSON.stringify({ ...json, arcs: [[0, 1, -1]] }), /a capacity must be a number from 0/],
    [JSON.stringify({ ...json, names: ['town'] }), /"names" must list 3 names/],
    [JSON.stringify({ ...json, positions: [[0, 0], [1], [2, 0]] }), /"positions" must list 3 pairs/],
    [JSON.stringify({ ...json, source: null }), /"source" is missing/],
  ]) {
    assert.match(await tell({ data }), message);
  }
  assert.equal(requests.filter((path) => path.endsWith('.wasm')).length, 1);
});

test('matrix-game steps through any matrix, and says what is wrong with one', async (t) => {
  const { tell } = await openFigure(t, 'matrix-game');
  const game = {
    payoffs: [
      [3, -1],
      [-2, 1],
    ],
    rows: ['Up', 'Down'],
    columns: ['Left', 'Right'],
  };
  const steps = await tell({ data: JSON.stringify(game) });
  assert.equal(steps.length, 4);
  assert.match(steps[0], /Start with Up alone\. A best reply to that is Right, so v = −1\./);
  assert.match(steps[1], /^Raise p₂: each unit of it adds 2 to v\..* s₁, at p₂ = 4\/7\./);
  assert.match(steps[2], /3\/7 on Up and 4\/7 on Down, and v = −1 \+ 2 × \(4\/7\) = 1\/7\.$/);
  assert.match(steps[3], /2\/7 on Left and 5\/7 on Right\..*value is 1\/7\.$/);
  assert.deepEqual(await tell({ data: JSON.stringify(game), state: 'payoffs=0_1*0*1_x' }), steps);
  assert.match((await tell({ data: '[[0.3, -0.1], [-0.2, 0.1]]' }))[3], /value is ≈0\.01429\.$/);
  assert.match((await tell({ data: '[[7]]' }))[1], /Col 1 alone.*value is 7\.$/);

  for (const [data, message] of [
    ['[[1, 2], [3]]', /payoffs\[1\] has 1 values, and the first row has 2/],
    ['[[1, "x"]]', /payoffs\[0\]\[1\] must be a number/],
    ['[[1, null]]', /a payoff must be a finite number/],
    ['[]', /needs a row and a column/],
    ['{"payoff": [[1]]}', /it has no "payoff"/],
    [JSON.stringify([Array(11).fill(0)]), /it has 11 columns, and a figure draws at most 10/],
  ]) {
    assert.match(await tell({ data }), message);
  }
});
