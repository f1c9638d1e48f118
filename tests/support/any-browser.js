// Checks of the site at a narrow width, for browsers that have only a plain driver. `browser` has `open(url)`,
// `reload()`, `evaluate(code)`, `tab()` and `drag(points)`.
import assert from 'node:assert/strict';

import { eventually } from './browser.js';
import { kLessons } from './lessons.js';

const kResults = {
  training: /^Trained in \d+ steps/,
  cut: /costs 6.5/,
  game: /^Round 1/,
  'two-cuts': /reaches the same value/,
  hinge: /ARC gets \d/,
  'few-labels': /From 4 labels/,
  tags: /^Trained, with \d+ edges/,
  pictures: /With learned edges, \d/,
  'your-data': /To predict: diabetes/,
  'many-classes': /for a potential of 15.6/,
  flow: /^How much can flow from s to t/,
  'matrix-game': /Start with Rock alone/,
};

const figure = (lesson) => `document.querySelector('#${lesson} .figure > *')`;
const part = (lesson, selector) => `${figure(lesson)}.shadowRoot.querySelector('${selector}')`;
const says = (browser, lesson) => browser.evaluate(`${part(lesson, '.say')}.textContent`);

async function centreOf(browser, lesson, selector) {
  await eventually(() => browser.evaluate(`${part(lesson, '.stage')}.scrollIntoView()`));
  await eventually(async () =>
    assert.equal(await browser.evaluate(`${figure(lesson)}.getAttribute('aria-busy')`), 'false'),
  );
  await browser.evaluate(`${part(lesson, selector)}.scrollIntoView({ block: 'center' })`);
  const { x, y, width, height } = await browser.evaluate(
    `${part(lesson, selector)}.getBoundingClientRect().toJSON()`,
  );
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

const upFrom = ({ x, y }) => [0, 14, 28, 42, 56].map((rise) => ({ x, y: y - rise }));

export const narrowChecks = {
  async 'every lesson runs'(browser, site) {
    await browser.open(site);
    for (const lesson of kLessons) {
      await centreOf(browser, lesson, '.stage');
      await eventually(async () => assert.match(await says(browser, lesson), kResults[lesson]));
    }
  },

  async 'a drag changes a weight, and a stroke outlasts a reload'(browser, site) {
    await browser.open(site);
    await browser.drag(upFrom(await centreOf(browser, 'cut', '[aria-label="ship – port"]')));
    await eventually(async () =>
      assert.equal(await browser.evaluate(`${figure('cut')}.currentState`), 'edits=3_5_4'),
    );
    await browser.drag(upFrom(await centreOf(browser, 'pictures', '.canvas')));
    await eventually(async () =>
      assert.match(await browser.evaluate('location.hash'), /cut.edits=3_5_4.*strokes=/),
    );
    await browser.reload();
    await eventually(async () => assert.match(await says(browser, 'pictures'), /^After 4 strokes/));
  },

  async 'a reload returns to the same place'(browser, site) {
    const top = () => browser.evaluate("document.getElementById('hinge').getBoundingClientRect().top");
    await browser.open(`${site}?again#hinge`);
    await centreOf(browser, 'hinge', '.say');
    const before = await top();
    await eventually(async () =>
      assert.ok(Math.abs((await browser.evaluate('history.state.offset')) + before) < 2),
    );
    await browser.reload();
    await eventually(async () => assert.match(await says(browser, 'hinge'), /ARC gets/));
    await eventually(async () => assert.ok(Math.abs((await top()) - before) < 2));
  },

  async 'Tab goes through every lesson'(browser, site) {
    await browser.open(site);
    await eventually(() => browser.evaluate(`${part('your-data', 'button')}.textContent`));
    await browser.evaluate("document.querySelector('nav li:last-child a').focus()");
    const visited = new Set();
    while (!visited.has('footer')) {
      await browser.tab();
      visited.add(await browser.evaluate("document.activeElement.closest('section')?.id ?? 'footer'"));
    }
    assert.deepEqual([...visited], [...kLessons.slice(1), 'footer']);
  },
};
