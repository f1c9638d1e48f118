import assert from 'node:assert/strict';
import { test } from 'node:test';

import { hands } from '../support/hands.js';
import { useSite } from '../support/lessons.js';
import { assertNear } from '../support/samples.js';
import { checkSums, workOut } from '../support/sums.js';

const openSite = useSite();
const open = (settings = {}, options) => {
  const link = Object.entries(settings).map(([name, value]) => `many-classes.${name}=${value}`);
  return openSite('many-classes', `#${link.join('&')}`, options);
};

const kColumns = 6;
const letters = async (figure) => (await figure.locator('.tile .letter').allTextContents()).join('');

/** The edges that a labelling cuts, and its score, by the lesson's formula. */
function byHand(labels, painted, weight) {
  const cells = [...labels];
  const across = cells.filter((own, i) => i % kColumns > 0 && own !== cells[i - 1]).length;
  const down = cells.filter((own, i) => i >= kColumns && own !== cells[i - kColumns]).length;
  const kept = cells.filter((own, i) => own === painted[i]).length;
  return { cut: across + down, kept, score: kept - weight * (across + down) };
}

async function atEachStep(figure, check) {
  const last = Number(await figure.weight('Step').getAttribute('max'));
  for (let step = 0; step <= last; step++) {
    await figure.slide('Step', step);
    await check();
  }
}

/** Each node's evidence is the total of the parts that its tooltip lists. */
async function checkEvidence(figure) {
  const tips = await figure.locator('.node desc').allTextContents();
  for (const tip of tips.filter((own) => own.includes('evidence'))) {
    const parts = tip.match(/^[+−][\d.]+/gm) ?? [];
    assertNear(workOut(`0${parts.join('')}`), workOut(tip.split(' ').at(-1)));
  }
}

const kShortOfBound = 'BAACBCABBBCACAACCBBDBDCBBDDCAD';

for (const settings of [{ weight: 0.6 }, { weight: 0.4 }, { weight: 0.6, painting: kShortOfBound }]) {
  test(`every move adds up from the picture, with ${new URLSearchParams(settings)}`, async () => {
    const figure = await open(settings);
    const painted = await letters(figure);
    const first = await figure.read('Score');
    let before = first;
    await atEachStep(figure, async () => {
      const { cut, kept, score } = byHand(await letters(figure), painted, settings.weight);
      assertNear(await figure.read('Score Ψ'), score);
      assertNear(await figure.read('Score'), score);
      assert.equal((await figure.locator('.bars').getAttribute('d')).split('M').length - 1, cut);
      assert.equal(await figure.locator('.overruled').count(), painted.length - kept);
      const switched = /has switched/.test(await figure.says());
      assertNear(score - before, switched ? await figure.read('The move gains') : 0);
      assert.ok(score <= (await figure.read('Bound')) + 1e-9);
      assert.ok((await checkSums(figure)) >= 3);
      await checkEvidence(figure);
      before = score;
    });
    assert.ok(before > first);
  });
}

test('a labelling is called the best only where it reaches the bound', async () => {
  const reached = await open({ step: 99 });
  assert.equal(await reached.read('Score'), await reached.read('Bound'));
  assert.match(await reached.says(), /no labelling is better/);
  const short = await open({ painting: kShortOfBound, step: 99 });
  assert.ok((await short.read('Score')) < (await short.read('Bound')));
  assert.match(await short.says(), /a better labelling may exist/);
});

test('one class everywhere is the best already, and a damaged painting is the first one', async () => {
  const plain = await open({ painting: 'A'.repeat(30) });
  await atEachStep(plain, async () => assert.equal(await plain.read('Score Ψ'), 30));
  assert.equal(await letters(await open({ painting: 'ABE' })), await letters(await open()));
});

for (const [graph, lower, upper, verdict] of [
  ['chain', 3.6, 3.6, /the bounds meet/],
  ['triangle', 6.3, 6.6, /The bounds do not meet/],
]) {
  test(`on the ${graph} each round adds up, and the value is from ${lower} to ${upper}`, async () => {
    const figure = await open({ view: 'game', graph });
    await atEachStep(figure, async () => assert.ok((await checkSums(figure)) >= 2));
    assert.deepEqual([await figure.read('Lower bound'), await figure.read('Upper bound')], [lower, upper]);
    assert.match(await figure.says(), verdict);
  });
}

test('the questions take the answers worked out by hand', async () => {
  const figure = await open();
  const painted = await letters(figure);
  assert.match(await figure.answer(await figure.read('Score')), /^Not yet/);
  assert.match(await figure.answer(byHand(painted.replaceAll('D', 'B'), painted, 0.6).score), /^Right/);
  await figure.press('The game');
  assert.match(await figure.answer(2), /^Not yet/);
  assert.match(await figure.answer(2 + (0.3 + 0.3 + 1.5) - (0.6 + 0.6)), /^Right/);
});

for (const hand of Object.keys(hands)) {
  for (const width of [360, 1280]) {
    test(`by ${hand} at ${width} px, a painting is made, undone and kept`, async () => {
      const figure = await open({}, { hand, viewport: { width, height: 800 } });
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
