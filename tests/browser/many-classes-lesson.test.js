import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useSite } from '../support/lessons.js';
import { assertNear } from '../support/samples.js';
import { checkLines, workOut } from '../support/sums.js';

const openSite = useSite();
const open = (settings = {}, options) => {
  const link = Object.entries(settings).map(([name, value]) => `many-classes.${name}=${value}`);
  return openSite('many-classes', `#${link.join('&')}`, options);
};

const kColumns = 6;
const letters = async (figure) => (await figure.locator('.tile .letter').allTextContents()).join('');

/** The edges that a labelling cuts, and its potential, by the lesson's formula. */
function byHand(labels, painted, weight) {
  const cells = [...labels];
  const across = cells.filter((own, i) => i % kColumns > 0 && own !== cells[i - 1]).length;
  const down = cells.filter((own, i) => i >= kColumns && own !== cells[i - kColumns]).length;
  const kept = cells.filter((own, i) => own === painted[i]).length;
  return { cut: across + down, kept, score: kept - weight * (across + down) };
}

/** Each node's unary is the total of the parts that its tooltip lists. */
function checkUnaries(tips) {
  for (const tip of tips.filter((own) => own.includes('unary'))) {
    const parts = tip.match(/^[+−][\d.]+/gm) ?? [];
    assertNear(workOut(`0${parts.join('')}`), workOut(tip.split(' ').at(-1)));
  }
}

const kShortOfBound = 'BAACBCABBBCACAACCBBDBDCBBDDCAD';

for (const settings of [{ weight: 0.6 }, { weight: 0.4 }, { weight: 0.6, painting: kShortOfBound }]) {
  test(`every move adds up from the picture, with ${new URLSearchParams(settings)}`, async () => {
    const figure = await open(settings);
    const parts = { cells: '.tile .letter', bars: '.bars', overruled: '.overruled', tips: '.node desc' };
    const steps = await figure.walk(parts);
    const [painted, first] = [steps[0].cells, steps[0].read('Potential')];
    let before = first;
    for (const { cells, bars, overruled, tips, says, sums, read } of steps) {
      const { cut, kept, score } = byHand(cells, painted, settings.weight);
      assertNear(read('Potential Ψ'), score);
      assertNear(read('Potential'), score);
      assert.equal(bars[0].split('M').length - 1, cut);
      assert.equal(overruled.length, painted.length - kept);
      assertNear(score - before, /has switched/.test(says) ? read('The move gains') : 0);
      assert.ok(score <= read('Bound') + 1e-9);
      assert.ok(checkLines(sums) >= 3);
      checkUnaries(tips);
      before = score;
    }
    assert.ok(before > first);
    const offered = steps.flatMap(({ says }) => /or switch to (\w)/.exec(says)?.[1] ?? []);
    assert.match(offered.join(''), /^(ABCD){2,4}$/);
  });
}

test('a labelling is called the best only where it reaches the bound', async () => {
  const figure = await open({ step: 99 });
  assert.equal(await figure.read('Potential'), await figure.read('Bound'));
  assert.match(await figure.says(), /no labelling is better/);
  await figure.set({ currentState: `painting=${kShortOfBound}&step=99` });
  assert.ok((await figure.read('Potential')) < (await figure.read('Bound')));
  assert.match(await figure.says(), /a better labelling may exist/);
});

test('one class everywhere is the best already, and a damaged painting is the first one', async () => {
  const plain = await open({ painting: 'A'.repeat(30) });
  for (const { read } of await plain.walk()) assert.equal(read('Potential Ψ'), 30);
  await plain.set({ currentState: 'painting=ABE' });
  const damaged = await letters(plain);
  await plain.set({ currentState: '' });
  assert.equal(damaged, await letters(plain));
});

for (const [graph, lower, upper, verdict] of [
  ['chain', 3.6, 3.6, /the bounds meet/],
  ['triangle', 6.3, 6.6, /The bounds do not meet/],
]) {
  test(`on the ${graph} each round adds up, and the value is from ${lower} to ${upper}`, async () => {
    const figure = await open({ view: 'game', graph });
    for (const { sums } of await figure.walk()) assert.ok(checkLines(sums) >= 2);
    assert.deepEqual([await figure.read('Lower bound'), await figure.read('Upper bound')], [lower, upper]);
    assert.match(await figure.says(), verdict);
  });
}

test('the questions take the answers worked out by hand', async () => {
  const figure = await open();
  const painted = await letters(figure);
  assert.match(await figure.answer(await figure.read('Potential')), /^Not yet/);
  assert.match(await figure.answer(byHand(painted.replaceAll('D', 'B'), painted, 0.6).score), /^Right/);
  await figure.press('The game');
  assert.match(await figure.answer(2), /^Not yet/);
  assert.match(await figure.answer(2 + (0.3 + 0.3 + 1.5) - (0.6 + 0.6)), /^Right/);
});

test('a stroke paints the cells under it, and the moves start again from there', async () => {
  const figure = await open({ brush: 'D', step: 3 });
  await figure.stroke([0.075, 0.1], [0.925, 0.1]);
  assert.match(await letters(figure), /^D{6}A/);
  assert.match(await figure.says(), /^At the start/);
});
