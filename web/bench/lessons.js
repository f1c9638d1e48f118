// Times the built site in Chromium, on localhost, with a cold cache: node web/bench/lessons.js [RUNS] [PART OF A CASE'S NAME]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

import { serve } from '../../scripts/serve.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {{ time: number, longestTask: number }} Timing */

const runs = Number(process.argv[2] ?? 3);
const site = await serve(fileURLToPath(new URL('../../build/site', import.meta.url)));
const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });

/** Runs in the page: marks each step shown, each figure's becoming idle, and the reader's presses. */
function leaveMarks() {
  addEventListener('arcut-step', () => performance.mark('step'));
  addEventListener('pointerdown', () => performance.mark('press'), true);
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      const figure = /** @type {Element} */ (target);
      if (oldValue === 'true' && figure.ariaBusy === 'false')
        performance.mark(`idle ${figure.closest('section')?.id}`);
    }
  }).observe(document, { subtree: true, attributeFilter: ['aria-busy'], attributeOldValue: true });
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries())
      performance.measure('long', { start: startTime, duration });
  }).observe({ type: 'longtask' });
}

/** @type {(page: Page, name: string, index: number) => Promise<number>} */
async function markAt(page, name, index) {
  const find = (/** @type {{ name: string, index: number }} */ mark) =>
    performance.getEntriesByName(mark.name).at(mark.index)?.startTime;
  return Number(await (await page.waitForFunction(find, { name, index }, { polling: 100 })).jsonValue());
}

/** @type {(page: Page, from: number, to: number) => Promise<Timing>} */
async function timing(page, from, to) {
  const tasks = await page.evaluate(() =>
    performance.getEntriesByName('long').map(({ startTime, duration }) => [startTime, duration]),
  );
  return {
    time: to - from,
    longestTask: Math.max(0, ...tasks.filter(([start]) => start >= from).map(([, duration]) => duration)),
  };
}

/** From scrolling to a figure until its model is trained. @type {(page: Page, lesson: string) => Promise<Timing>} */
async function arrive(page, lesson) {
  await markAt(page, 'idle training', 0);
  const start = await page.evaluate((id) => {
    document.querySelector(`#${id} .figure`)?.scrollIntoView();
    return performance.now();
  }, lesson);
  return timing(page, start, await markAt(page, `idle ${lesson}`, 0));
}

/** From a press until the figure is idle again. @type {(page: Page, lesson: string, press: () => Promise<void>) => Promise<Timing>} */
async function answer(page, lesson, press) {
  await arrive(page, lesson);
  await page.waitForTimeout(300);
  await page.evaluate(() => performance.clearMarks());
  await press();
  return timing(page, await markAt(page, 'press', 0), await markAt(page, `idle ${lesson}`, 0));
}

/** @type {(lesson: string, query?: string) => [string, string, (page: Page) => Promise<Timing>]} */
const trained = (lesson, query = '') => [
  `${lesson} ready${query && ` (${query})`}`,
  query && `${lesson}.${query}`,
  (page) => arrive(page, lesson),
];

/** @type {[name: string, query: string, measure: (page: Page) => Promise<Timing>][]} */
const cases = [
  ['first figure drawn', '', async (page) => timing(page, 0, await markAt(page, 'step', 0))],
  ['first figure moving', '', async (page) => timing(page, 0, await markAt(page, 'step', 1))],
  ['first figure trained', '', async (page) => timing(page, 0, await markAt(page, 'idle training', 0))],
  ...['cut', 'game', 'two-cuts', 'hinge', 'few-labels', 'tags', 'pictures'].map((lesson) => trained(lesson)),
  trained('tags', 'data=yeast'),
  [
    'your-data trained (Pima)',
    '',
    (page) =>
      answer(page, 'your-data', () => page.getByRole('button', { name: 'Train', exact: true }).click()),
  ],
  [
    'stroke answered (coffee)',
    'pictures.picture=coffee&pictures.step=5',
    (page) =>
      answer(page, 'pictures', () =>
        page.locator('#pictures .canvas').click({ position: { x: 420, y: 60 } }),
      ),
  ],
];

console.log(`Chromium ${browser.version()}, ${runs} runs\n`);
console.log('| Case | Median ms | Worst ms | Longest main-thread task, if over 50 ms |\n|---|---|---|---|');
for (const [name, query, measure] of cases.filter(([title]) => title.includes(process.argv[3] ?? ''))) {
  const timings = [];
  for (let run = 0; run < runs; run++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(leaveMarks);
    await page.goto(`${site.url}#${query}`);
    timings.push(await measure(page));
    await page.close();
  }
  const times = timings.map(({ time }) => Math.round(time)).sort((a, b) => a - b);
  const longest = Math.max(...timings.map(({ longestTask }) => longestTask));
  console.log(
    `| ${name} | ${times[times.length >> 1]} | ${times.at(-1)} | ${longest ? Math.round(longest) : 'none'} |`,
  );
}
await browser.close();
site.close();
