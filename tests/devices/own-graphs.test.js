// An author's own game in each figure that takes one.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { eventually } from '../support/browser.js';
import { codeBlocks } from '../support/docs.js';
import { figuresDone, hostSite, SCRIPT, visit } from '../support/embedding.js';
import { Figure } from '../support/lessons.js';
import { inspectGraph, namedGame } from '../support/own-graphs.js';
import { arcutCommand, temporaryFolder } from '../support/programs.js';
import { assertNear, chain } from '../support/samples.js';
import { checkSums } from '../support/sums.js';

const kTakers = ['game', 'cut', 'two-cuts', 'many-classes'];
const costly = {
  ...namedGame(6, 7),
  known: [null, 1, null, null, 0, null],
  costs: { miss: 3, false_alarm: 2 },
};

let leaveLast;

/** The game is served as a file, beside a page with one figure in a column of `width`. It replaces the last. */
async function open(t, lesson, game, { width = 760, state = '', ...options } = {}) {
  const figure = `<arcut-demo lesson="${lesson}" state="${state}" ${game ? 'data="game.json"' : ''}></arcut-demo>`;
  const files = { 'game.json': JSON.stringify(game) };
  const site = await hostSite(t, `${SCRIPT}<div style="width: ${width}px">${figure}</div>`, { files });
  const viewport = { width: 800, height: 1400 };
  await leaveLast?.();
  const { page, errors, giveBack } = await visit(t, site.url, {
    viewport,
    reducedMotion: 'reduce',
    ...options,
  });
  leaveLast = () => {
    assert.deepEqual(errors, []);
    return giveBack();
  };
  t.after(() => assert.deepEqual(errors, []));
  const element = page.locator('arcut-demo [aria-busy]');
  const own = Object.assign(new Figure(page, lesson), { element, requests: site.requests });
  own.settle = () => page.locator('arcut-demo [aria-busy=false]').waitFor();
  await page.waitForFunction(() => window.heard.some(({ type }) => /done|error/.test(type)));
  await own.settle();
  return own;
}

function native(command, game, ...options) {
  const file = join(temporaryFolder(), 'game.json');
  writeFileSync(file, JSON.stringify(game));
  return JSON.parse(arcutCommand(command, file, '--json', ...options));
}

async function assertClear(figure) {
  const seen = await inspectGraph(figure);
  assert.deepEqual([seen.overlaps, seen.clipped], [[], []]);
  return seen;
}

test('the game printed in the docs serves the command and every figure', async (t) => {
  const game = JSON.parse(
    codeBlocks('docs/reference/formats.md', 'json').find((block) => block.includes('"unary"')),
  );
  assert.equal(native('game', game).prediction.length, game.names.length);
  for (const lesson of kTakers) {
    const figure = await open(t, lesson, game);
    await figuresDone(figure.page);
    assert.deepEqual((await assertClear(figure)).names, game.names);
  }
});

for (const width of [760, 360]) {
  test(`20 named nodes show in full at ${width} px, and nothing overlaps`, async (t) => {
    const game = namedGame(20, 30, 2);
    for (const lesson of kTakers) {
      const figure = await open(t, lesson, game, { width, state: 'step=999' });
      const seen = await assertClear(figure);
      assert.deepEqual(seen.names, game.names, lesson);
      assert.equal(seen.numbers, lesson === 'cut' ? 50 : 30, lesson);
      assert.ok(seen.width <= width);
    }
  });
}

test('a network shows its long names whole between its source and sink, and its nodes move', async (t) => {
  const { names, edges } = namedGame(10, 14);
  const network = { nodes: 10, source: 0, sink: 9, names, arcs: edges };
  for (const [width, axis] of [
    [760, 0],
    [360, 1],
  ]) {
    const figure = await open(t, 'flow', network, { width });
    const seen = await assertClear(figure);
    assert.deepEqual(seen.names, names.with(0, `${names[0]} (source)`).with(9, `${names[9]} (sink)`));
    assert.equal(seen.numbers, 14);
    const along = seen.centres.map((centre) => centre[axis]);
    assert.ok(along[0] <= Math.min(...along) + 15 && along[9] >= Math.max(...along) - 15, `${along}`);

    await figure.button(/^Node Oslo/).press('ArrowDown');
    const { centres } = await inspectGraph(figure);
    assertNear(centres[2][1] - seen.centres[2][1], 14, 1);
    assert.deepEqual(centres.toSpliced(2, 1), seen.centres.toSpliced(2, 1));
  }
});

test('crowded positions give way until every name and number of a network shows', async (t) => {
  const { names, edges } = namedGame(8, 10);
  const positions = names.map((_, node) => (node < 7 ? [node % 3, Math.floor(node / 3)] : [20, 10]));
  const seen = await assertClear(
    await open(t, 'flow', { nodes: 8, source: 0, sink: 7, names, arcs: edges, positions }),
  );
  assert.deepEqual([seen.names.length, seen.numbers], [8, 10]);
});

test('dragging a zoomed graph by a node does not flip the node', async (t) => {
  const figure = await open(t, 'cut', namedGame(6, 7));
  const [{ mouse }, node] = [figure.page, figure.button(/^Oslo/)];
  for (let presses = 0; presses < 2; presses++) await figure.press('Zoom in');
  await node.evaluate((own) => own.scrollIntoView({ block: 'center', inline: 'center' }));
  const { x, y, width, height } = await node.locator('circle').first().boundingBox();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + 12, y + height / 2, { steps: 3 });
  await mouse.up();
  assert.equal(await figure.state(), '');
  await node.locator('circle').last().click({ force: true });
  assert.match(await figure.state(), /^labels=/);
});

test('given positions keep their shape', async (t) => {
  // prettier-ignore
  const positions = [[10, 5], [50, 5], [50, 25], [30, 15]];
  const { centres } = await assertClear(await open(t, 'game', { ...chain, positions }));
  const scale = (centres[1][0] - centres[0][0]) / 40;
  assert.ok(scale > 5);
  for (const [node, [x, y]] of positions.entries()) {
    assertNear(centres[node][0] - centres[0][0], scale * (x - 10), 1);
    assertNear(centres[node][1] - centres[0][1], scale * (y - 5), 1);
  }
});

test('a large graph zooms and pans by mouse, keyboard and finger, and then shows every name', async (t) => {
  const game = namedGame(100, 130);
  const figure = await open(t, 'game', game, { hasTouch: true });
  const { page } = figure;
  const pane = figure.locator('arcut-fitted-graph .scrolls');
  const view = () =>
    pane.evaluate(({ scrollLeft, scrollWidth, clientWidth }) => ({
      left: scrollLeft,
      zoom: scrollWidth / clientWidth,
    }));
  const until = (holds) => eventually(async () => assert.ok(holds(await view())));
  assert.ok((await assertClear(figure)).names.length < 100);
  for (let presses = 0; presses < 3; presses++) await figure.press('Zoom in');
  assert.deepEqual((await assertClear(figure)).names, game.names);

  const { x, y } = await pane.boundingBox();
  const { left } = await view();
  await page.mouse.move(x + 300, y + 200);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 200, { steps: 2 });
  await page.mouse.up();
  await until((now) => now.left > left + 90);
  await pane.press('ArrowLeft');
  await until((now) => now.left < left + 90);
  await pane.press('0');
  await until(({ zoom }) => zoom === 1);
  await pane.press('+');
  await until(({ zoom }) => Math.abs(zoom - 1.5) < 0.05);

  const touch = await page.context().newCDPSession(page);
  const fingers = (type, ...offsets) =>
    touch.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: offsets.map((offset, id) => ({ x: x + 300 + offset, y: y + 200, id })),
    });
  await fingers('touchStart', -50, 50);
  await fingers('touchMove', -100, 100);
  await fingers('touchEnd');
  await until(({ zoom }) => Math.abs(zoom - 3) < 0.1);
  const pinched = await view();
  await fingers('touchStart', 0);
  for (const offset of [-40, -80, -120]) await fingers('touchMove', offset);
  await fingers('touchEnd');
  await until((now) => now.left > pinched.left + 50);
});

test('the game shows its costs, and its sums and its prediction follow them', async (t) => {
  const figure = await open(t, 'game', costly, { state: 'step=999' });
  assert.equal(await figure.locator('.costs').textContent(), 'A missed 1 costs 3, and a false 1 costs 2.');
  assertNear(await figure.read('Upper bound'), native('game', costly).value, 1e-3);
  assert.match(await figure.says(), /minimum cut once .* ½ × \(3 − 2\), is added to each node’s unary/);
  const tilted = { ...costly, unary: costly.unary.map((u) => u + 0.5) };
  assert.deepEqual(native('cut', tilted).labels, native('game', costly).prediction);
  for (const cell of await figure.locator('.cell').all()) {
    await cell.focus();
    assert.ok((await checkSums(figure)) >= 3);
  }
  await figure.press('You');
  await figure.press('Show the best strategy');
  assert.match(await figure.says(), /No strategy does better/);
});

test('two cuts lie at the costs, and weigh by them', async (t) => {
  const figure = await open(t, 'two-cuts', costly);
  const text = await figure.locator('.stage').textContent();
  assert.match(text, /wider cut, at t = −3.*narrower cut, at t = \+2.*\(3 \+ level\) \/ \(3 \+ 2\)/s);
  await checkSums(figure);
  const value = figure.locator('.sum:has([data-readout=V])');
  assert.match(await value.textContent(), /\(2 × \S+ \+ 3 × \S+\) \/ \(2 \+ 3\) =/);
  assertNear(await figure.read('V'), native('game', costly).value, 1e-3);
  const doubled = native('game', { ...costly, costs: { miss: 6, false_alarm: 4 } }).value;
  assert.match(await figure.answer(doubled), /^Right/);
});

test('a cut keeps to known labels, even against their unaries', async (t) => {
  const game = { ...chain, known: [0, null, null, 1] };
  const figure = await open(t, 'cut', game, { state: 'step=999&labels=1000' });
  const { labels, potential } = native('cut', game);
  assert.deepEqual(labels, [0, 0, 0, 1]);
  assert.match(await figure.says(), /reaches 1 node: node 4\..*costs 0.75, the same as the flow/);
  assert.equal(await figure.read('Flow'), 0.75);
  assert.equal(await figure.read('What is left is Ψ'), potential);
  assert.equal(await figure.locator('.node[role=button]').count(), 2);
});

test('small and large numbers print in full, and step by their own size', async (t) => {
  const game = { unary: [40, 0.04, -0.0004], edges: [[0, 1, 250]] };
  const figure = await open(t, 'cut', game);
  const texts = await figure.locator('.node > text:not(.name)').allTextContents();
  assert.deepEqual(texts.slice(0, 3), ['+40', '+0.04', '−0.0004']);
  for (const [name, key, value] of [
    ['Unary of node 1', 'ArrowUp', '45'],
    ['Unary of node 2', 'ArrowDown', '0.035'],
    ['Unary of node 3', 'ArrowDown', '-0.00045'],
    ['node 1 – node 2', 'ArrowUp', '300'],
  ]) {
    await figure.weight(name).press(key);
    await figure.settle();
    assert.equal(await figure.weight(name).getAttribute('aria-valuenow'), value);
  }
  const again = await open(t, 'cut', game, { state: await figure.state() });
  assert.equal(await again.read('Potential Ψ'), 45.035);

  const nested = await open(t, 'two-cuts', { unary: [40, 20, -30] }, { state: 'threshold=30' });
  assert.match(await nested.says(), /At t = \+30 the cut keeps 1 of 3/);
  await nested.slide('Threshold t', -40);
  assert.match(await nested.says(), /keeps 3 of 3/);
});

test('a game of five classes, with a known node, ends where the command does', async (t) => {
  const base = namedGame(6, 7);
  const unary = base.unary.map((u, node) => [u, -u, node / 2, 1, 2 - node]);
  const game = { ...base, unary, known: [null, 4, null, null, null, null] };
  for (const lesson of ['cut', 'many-classes']) {
    const figure = await open(t, lesson, game, { state: 'step=999' });
    assertNear(await figure.read('Potential Ψ'), native('cut', game).potential);
    assert.equal(await checkSums(figure), 3);
  }
  const { lower, upper } = native('game', game, '--solver', 'double-oracle');
  for (const lesson of ['game', 'many-classes']) {
    const figure = await open(t, lesson, game, { state: 'view=game&step=999' });
    assertNear(await figure.read('Lower bound'), lower, 1e-3);
    assertNear(await figure.read('Upper bound'), upper, 1e-3);
  }
  assert.match(await (await open(t, 'two-cuts', game)).locator('.error').textContent(), /many-classes/);
});

test('a faulty file is refused in the reader’s own words', async (t) => {
  const figure = await open(t, 'game', { ...chain, names: ['sky'] });
  assert.match(await figure.locator('.error').textContent(), /game.json:1: names: .*each of 4 nodes/);
});

test('the reader and the layout load only with an author’s game', async (t) => {
  const lazy = ({ requests }) => requests.filter((path) => /own-game|arcut-[\w-]{8}\.wasm/.test(path));
  assert.deepEqual(lazy(await open(t, 'game')), []);
  assert.equal(lazy(await open(t, 'game', chain)).length, 2);
});
