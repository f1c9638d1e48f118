// Each number that a lesson prints can be worked out from the others on show.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useSite } from '../support/lessons.js';
import { assertNear, chain } from '../support/samples.js';
import { checkLines, checkSums, workOut } from '../support/sums.js';

const open = useSite();

const texts = (figure, selector) => figure.locator(selector).allTextContents();

/** The nodes' unaries and labels, and the edges' ends and weights, read off the drawing alone. */
function readGraph(figure) {
  return figure.locator('.graph').evaluate((graph) => {
    const number = (text) => Number(text.textContent.replace('−', '-'));
    const nodes = [...graph.querySelectorAll('.node')];
    const places = nodes.map((node) => node.getAttribute('transform').slice('translate('.length, -1));
    const weights = [...graph.querySelectorAll('.badge + text')].map(number);
    return {
      unary: nodes.map((node) => number(node.querySelector('text:not(.name)'))),
      labels: nodes.map((node) => Number(node.querySelector('.rimmed').matches('.on'))),
      edges: [...graph.querySelectorAll('.link')].map((link, e) => [
        ...link
          .getAttribute('d')
          .slice(1)
          .split('L')
          .map((place) => places.indexOf(place)),
        weights[e],
      ]),
    };
  });
}

const scoreByHand = ({ unary, labels, edges }, threshold = 0) =>
  unary.reduce((sum, u, i) => sum + (u - threshold) * labels[i], 0) -
  edges.reduce((sum, [a, b, weight]) => sum + weight * Math.abs(labels[a] - labels[b]), 0);

test('the opening figure shows the truth and counts its errors, with no term to explain', async () => {
  const figure = await open('training');
  assert.deepEqual(await texts(figure, '.title'), ['The truth', 'What it sees', 'Its answer']);
  assert.doesNotMatch(await figure.locator('.shell').innerText(), /loss|bound|gap|adversary|coin/i);
  const runs = (await figure.locator('arcut-picture .ink').getAttribute('d')).matchAll(/M(\d+) \d+H(\d+)/g);
  const marked = [...runs].reduce((sum, [, from, to]) => sum + (to - from), 0);
  assert.match(await figure.says(), new RegExp(`gets ${marked} of 1,024 pixels wrong`));
});

test('a cut shows its potential both ways, and the question wants the cheapest', async () => {
  const figure = await open('cut');
  await figure.press(/^ship/);
  assert.equal(await checkSums(figure), 6);
  assert.equal(await figure.read('Potential Ψ'), 5 + 3 - 0.5 - (2.5 + 1 + 2));
  assert.equal(await figure.read('What is left is Ψ'), 2);
  assert.match(await figure.answer(), /^Not yet/);
  await figure.press(/^clouds/);
  assert.equal((await figure.locator('.verdict').textContent()).trim(), '');
  assert.match(await figure.answer(), /^Right/);
  await figure.press('Step forward');
  assert.deepEqual((await texts(figure, '.node text:not(.name)')).slice(0, 3), ['→1', '→1', '1→']);
  assert.equal(await figure.locator('.node circle.on, .node circle.off').count(), 0);
});

for (const graph of ['tags', 'random']) {
  test(`every payoff of the ${graph} game is its errors plus the potential on the graph`, async () => {
    const figure = await open('game', `#game.graph=${graph}`);
    const worked = (await figure.walk()).reduce((count, { sums }) => count + checkLines(sums), 0);
    assert.ok(worked >= 10);
    assert.ok((await figure.read('The firm prediction: errors + Ψ')) > (await figure.read('Upper bound')));
    for (const cell of await figure.locator('.cell').all()) {
      await cell.focus();
      const errors = await figure.locator('.wrong').count();
      assertNear(errors + scoreByHand(await readGraph(figure)), workOut(await cell.textContent()));
      assert.equal(await figure.read('Errors'), errors);
      await checkSums(figure);
    }
  });
}

test('the game says when an older bound is still the best, and checks a payoff', async () => {
  const figure = await open('game', '#game.step=9');
  assert.match(await figure.says(), /earns 4.75, but the best bound so far is still 4.5/);
  assert.match(await figure.answer(7.5), /^Not yet/);
  assert.match(await figure.answer(6.8), /^Right. Errors \+ Ψ = 5 \+ 1.8/);
});

test('a game file’s costs reach the figure', async () => {
  const figure = await open('game', '#game.step=999');
  await figure.set({
    data: JSON.stringify({ ...chain, costs: { miss: 2, false_alarm: 2 } }),
    currentState: 'step=999',
  });
  // ½ [M(u + 2) + M(u − 2)] = ½ [7.25 + 0].
  assert.match(await figure.says(), /the value is 3.625/);
});

test('two cuts add up to the value, and the hedge follows the levels', async () => {
  const figure = await open('two-cuts');
  assert.deepEqual(
    await Promise.all(['M(u + 1)', 'M(u − 1)', 'V', 'sea', 'ship'].map((name) => figure.read(name))),
    [7.5, 0.8, 4.15, 0.7, 0.45],
  );
  assert.match(await figure.answer(4.15), /^Not yet/);
  // At t = −2 every node is a 1, for a potential of 0.7 + 12. At +2 none is.
  assert.match(await figure.answer(6.35), /^Right/);
  for (const [side, threshold] of [
    [3, -0.4],
    [4, 0.1],
    [5, 1.3],
  ]) {
    await figure.slide('Nodes', side);
    await figure.slide('Threshold t', threshold);
    const score = await figure.read(`M(u ${threshold < 0 ? '+' : '−'} ${Math.abs(threshold)})`);
    assertNear(score, scoreByHand(await readGraph(figure), threshold));
    assert.ok((await checkSums(figure)) >= 7);
  }
  // Some of this graph's levels are exactly −1 or +1.
  await figure.slide('Nodes', 16);
  assert.equal(await checkSums(figure), 4);
});

test('one well-placed label answers the question on the spirals', async () => {
  const figure = await open('few-labels');
  assert.match(await figure.answer(), /^Not yet/);
  await figure.stroke([0.58, 0.58]);
  assert.match(await figure.answer(), /^Right. With 5 labels/);
});

test('a speck of four pixels needs twice an edge’s weight each', async () => {
  const figure = await open('pictures');
  const weight = Number(/weigh about (\d\.?\d?)\./.exec(await figure.locator('.question').textContent())[1]);
  assert.match(await figure.answer(4 * weight), /^Not yet/);
  assert.match(await figure.answer(2 * weight), /^Right/);
});
