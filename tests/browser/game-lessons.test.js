import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { useSite } from '../support/lessons.js';
import { arcutCommand, temporaryFolder } from '../support/programs.js';
import { assertNear, chain } from '../support/samples.js';

const open = useSite();

function nativeGame(game, ...options) {
  const file = join(temporaryFolder(), 'game.json');
  writeFileSync(file, JSON.stringify(game));
  return JSON.parse(arcutCommand('game', file, '--json', ...options));
}

test('a cut by hand costs the edges that it severs', async () => {
  const figure = await open('cut');
  assert.equal(await figure.read('Cut'), 2.5 + 4);
  await figure.press(/^ship/);
  assert.equal(await figure.read('Cut'), 2.5 + 1 + 0.5 + 2);
  assert.equal(await figure.locator('.severed').count(), 4);
  await figure.press(/^clouds/);
  assert.match(await figure.says(), /costs 4.5, so your labelling’s potential is 3.5/);
});

test('Dinic levels and pushes until the flow equals the cut', async () => {
  const figure = await open('cut');
  const steps = await figure.walk();
  assert.match(steps[1].says, /^Search 1/);
  const pushes = steps.flatMap(
    ({ says }) => /^Push ([\d.]+) along source → .* → sink. That fills \w/.exec(says)?.[1] ?? [],
  );
  assert.equal(
    pushes.reduce((sum, amount) => sum + Number(amount), 0),
    4.5,
  );
  assert.equal(steps.at(-1).read('Flow'), 4.5);
  assert.equal(await figure.read('Cut'), 4.5);
  assert.match(steps.at(-1).says, /sky, sea, clouds and ship/);
});

test('dragging a weight, and adding and removing an edge, change the minimum cut', async () => {
  const figure = await open('cut');
  await figure.toEnd();
  const weight = figure.weight('ship – port');
  await figure.hand.slide(weight, -2);
  await figure.settle();
  assert.equal(await figure.read('Flow'), 3.5);
  await weight.press('ArrowUp');
  await figure.settle();
  assert.equal(await figure.read('Flow'), 4);

  await figure.press('Adds or removes an edge');
  for (const [a, b, flow] of [
    [/^sky/, /^rain/, 5],
    [/^ship/, /^port/, 3.5],
  ]) {
    await figure.press(a);
    await figure.press(b);
    assert.equal(await figure.read('Flow'), flow);
  }
});

test('the game grows its matrix and closes its bounds on the native value', async () => {
  const game = {
    unary: [2.5, 0.6, 0.4, -0.5, -0.3, -2],
    edges: [
      [0, 1, 0.2],
      [0, 2, 0.5],
      [1, 3, 0.4],
      [2, 3, 0.2],
      [2, 4, 0.3],
      [3, 5, 0.2],
    ],
  };
  const { value } = nativeGame(game, '--solver', 'double-oracle');
  const figure = await open('game');
  await figure.set({ data: JSON.stringify(game) });
  const steps = (await figure.walk({ cells: '.cell', severed: '.severed.adversary' })).map((step) => ({
    upper: step.read('Upper bound'),
    lower: step.read('Lower bound'),
    cells: step.cells.length,
    severed: step.severed.length,
    says: step.says,
  }));
  for (const [i, step] of steps.entries()) {
    assert.ok(!(step.upper < value - 1e-3) && !(step.lower > value + 1e-3));
    assert.ok(step.cells >= (steps[i - 1]?.cells ?? 1));
  }
  const last = steps.at(-1);
  assert.equal(steps[0].cells, 1);
  assert.ok(last.cells >= 9);
  assert.ok(steps.some(({ severed }) => severed > 0));
  assert.ok(steps.some(({ says }) => /simplex method pivots: (cut|prediction) \d/.test(says)));
  assertNear(last.upper, value, 1e-3);
  assertNear(last.lower, value, 1e-3);
  await figure.press('Step back');
  assert.equal(await figure.says(), steps.at(-2).says);
});

test('a reader who never hedges is punished, and the best strategy is not', async () => {
  const figure = await open('game');
  await figure.set({ data: JSON.stringify(chain) });
  await figure.press('You');
  // Against 1000 the adversary plays 1110: two errors, and a potential of 1.25.
  assert.equal(await figure.read('You pay'), 3.25);
  assert.equal(await figure.read('Best play pays'), 2.5);
  await figure.press('Show the best strategy');
  assert.equal(await figure.read('You pay'), 2.5);
  await figure.slide('node 1', 0);
  assert.equal(await figure.read('You pay'), 3.5);
});

test('a damaged game is refused in the figure, with the cause', async () => {
  const figure = await open('game');
  await figure.set({ data: '{"unary": [1, 2], "edges": [[0, 1, -1]]}' });
  assert.match(await figure.locator('.error').textContent(), /cannot be shown: .*(negative|weight)/);
});

test('the threshold slides through nested cuts', async () => {
  const figure = await open('two-cuts');
  await figure.set({ data: JSON.stringify(chain) });
  assert.equal(await figure.read('Two cuts'), nativeGame(chain).value);
  // The chain's levels are 1.75, −0.25, −0.25 and −2.75.
  for (const [threshold, kept] of [
    [-3, 4],
    [-1, 3],
    [0, 1],
    [2, 0],
  ]) {
    await figure.slide('Threshold t', threshold);
    assert.match(await figure.says(), new RegExp(`keeps ${kept} of 4`));
  }
});

test('double oracle meets two cuts on a small graph, and its round limit on a large one', async () => {
  const figure = await open('two-cuts');
  assertNear(await figure.read('Upper bound'), await figure.read('Two cuts'), 1.1e-3);
  assertNear(await figure.read('Lower bound'), await figure.read('Two cuts'), 1.1e-3);
  await figure.slide('Nodes', 16);
  assert.match(await figure.says(), /stops at its limit/);
  assert.ok((await figure.read('Upper bound')) > (await figure.read('Two cuts')));
  assert.ok((await figure.read('Lower bound')) <= (await figure.read('Two cuts')));
});
