// The first screen leads to the lessons and the library, and each lesson leads back to the contents.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { useSite } from '../support/lessons.js';

const open = useSite({ whole: true });

const isOnScreen = (part) => {
  const { top, bottom } = part.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
};
const comesOnScreen = async (page, selector) =>
  page.waitForFunction(isOnScreen, await page.locator(selector).elementHandle());

for (const [hand, width] of [
  ['finger', 360],
  ['mouse', 1280],
  ['keyboard', 1280],
]) {
  test(`by ${hand}, Start here leads to lesson 1, and Contents leads back with the work kept`, async () => {
    const figure = await open('cut', '#cut.step=2', { hand, viewport: { width, height: 640 } });
    const { page } = figure;
    const link = (name, within = page) => within.getByRole('link', { name, exact: true });
    await page.evaluate(() => scrollTo(0, 0));
    for (const name of ['Start here', 'Install it', 'read the manual']) {
      assert.ok(await link(name).evaluate(isOnScreen), name);
    }
    await figure.hand.press(link('Start here'));
    await comesOnScreen(page, '#cut h2');
    // Playwright may scroll before it presses, so the reader's place is noted at the click itself.
    await page.evaluate(() => {
      window.headingTop = () => document.querySelector('#cut h2').getBoundingClientRect().top;
      addEventListener('click', () => (window.topAtClick = window.headingTop()), true);
    });
    await figure.hand.press(link('Contents', figure.section));
    await comesOnScreen(page, '#contents');
    await page.keyboard.press('Tab');
    assert.equal(await page.locator('#contents :focus').textContent(), 'A labelling is a cut');
    assert.equal(await figure.state(), 'step=2');
    await page.goBack();
    await page.waitForFunction(() => Math.abs(window.headingTop() - window.topAtClick) < 2);
  });
}

test('every lesson links to the contents, and the manual lies under the site’s own path', async () => {
  const { page } = await open('training');
  assert.equal(await page.locator('.lesson:has(a[href="#contents"])').count(), 11);
  const paths = await page.locator('.doors p a').evaluateAll((links) => links.map((own) => own.pathname));
  assert.deepEqual(paths, ['/arc/docs/install/', '/arc/docs/']);
});

test('the first figure draws before the code of the others is asked for', async () => {
  // These options give the test a page of its own, which keeps the scripts below.
  const { page } = await open('training', '', { locale: 'en-GB' });
  await page.addInitScript(() => {
    const record = () => (window.asked ??= performance.getEntriesByType('resource').map(({ name }) => name));
    addEventListener('arcut-step', record, true);
  });
  // A timer ends the wait on a slow machine, so long timers are switched off.
  await page.addInitScript(() => {
    const usual = setTimeout;
    window.setTimeout = (act, wait) => (wait >= 2000 ? 0 : usual(act, wait));
  });
  const [site] = page.url().split('#');
  await page.goto('about:blank');
  await page.goto(site);
  await page.locator('#matrix-game .shell').waitFor();
  const asked = await page.evaluate(() => window.asked.join());
  assert.match(asked, /\/training-/);
  assert.doesNotMatch(asked, /\/(cut|game|flow)-/);
});

test('the copy button offers the zip that it speaks of', async () => {
  const { page, section } = await open('cut', '', { permissions: ['clipboard-write'] });
  await section.getByRole('button', { name: 'Copy embed code' }).click();
  const [zip] = await Promise.all([
    page.waitForEvent('download'),
    section.getByRole('link', { name: 'arcut-embed.zip' }).click(),
  ]);
  assert.match(execFileSync('unzip', ['-l', await zip.path()], { encoding: 'utf8' }), / arcut\/embed\.js$/m);
});
