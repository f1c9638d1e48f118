// Printed pages are read back from Chromium's PDF, and saved pictures are drawn outside a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, serve } from '../support/browser.js';
import { heard, openHost, says, SCRIPT, visit } from '../support/embedding.js';
import { inProject, run } from '../support/programs.js';

async function printed(page) {
  const input = await page.pdf({ format: 'A4', margin: { left: '0.5in', right: '0.5in' } });
  return run('pdftotext', ['-layout', '-', '-'], { input }).replace(/\s+/g, ' ');
}

async function saved(page, format) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: `Save ${format}` }).click(),
  ]);
  return readFileSync(await file.path());
}

async function openSite(t, fragment = '') {
  const site = await serve(inProject('build/site'));
  t.after(site.close);
  const { page } = await visit(t, site.url + fragment, { fresh: true, colorScheme: 'dark' });
  await page.locator('.sharing').nth(11).waitFor();
  return page;
}

test("the site prints finished and without buttons from the browser's menu, and is left as it was", async (t) => {
  const page = await openSite(t, '#game&game.step=1');
  const chosen = await says(page.locator('#game'));
  await eventually(async () => assert.equal(await page.locator('[pending], [aria-busy=true]').count(), 0));
  const layout = () => page.evaluate(() => [scrollY, document.body.offsetHeight, location.hash]);
  const before = await layout();
  const text = await printed(page);
  for (const words of [
    'Trained in',
    'Mending ARC beats the hinge',
    'After 3 strokes',
    'is the maximum',
    chosen,
  ]) {
    assert.ok(text.replaceAll(' ', '').includes(words.replace(/\s/g, '')), words);
  }
  assert.doesNotMatch(
    text,
    /Print again|Training, step|Save SVG|Check my answer|Copy link|Add row|Open a photo/,
  );
  assert.deepEqual(await page.locator('.error').allTextContents(), []);
  assert.deepEqual(await layout(), before);
  assert.equal(await page.locator('#flow').getByRole('slider', { name: 'Step' }).inputValue(), '0');
  await page.emulateMedia({ media: 'print' });
  const paper = await page
    .locator('#cut .shell')
    .evaluate((shell) => getComputedStyle(shell).backgroundColor);
  assert.equal(paper, 'rgb(255, 255, 255)', 'a dark screen still prints on white');
});

test('one lesson prints alone, and a playing figure has its last step worked out first', async (t) => {
  const page = await openSite(t, '#pictures&pictures.step=0&pictures.play=0.25');
  const lesson = page.locator('#pictures');
  await says(lesson);
  await page.evaluate(() => void (window.printed = new Promise((resolve) => (window.print = resolve))));
  await lesson.getByRole('button', { name: 'Print lesson' }).click();
  await page.evaluate(() => window.printed);
  const text = await printed(page);
  assert.deepEqual(text.match(/LESSON ?\d+/g), ['LESSON 7']);
  await lesson.getByRole('slider', { name: 'Step' }).fill('3');
  assert.ok(text.replaceAll(' ', '').includes((await says(lesson)).replace(/\s/g, '')), text);
  assert.equal(await page.locator('.alone').count(), 0);
});

for (const width of [360, 1280]) {
  test(`columns that scroll out of view at ${width} px are printed and saved`, async (t) => {
    const columns = Array.from({ length: 8 }, (_, i) => `AVeryLongNameForColumn${i}`);
    const data = JSON.stringify({ payoffs: [columns.map((_, i) => i), columns.map((_, i) => -i)], columns });
    const { page } = await openHost(
      t,
      `${SCRIPT}<arcut-demo lesson="matrix-game" data='${data}'></arcut-demo>`,
    );
    await page.setViewportSize({ width, height: 800 });
    await says(page.locator('arcut-demo'));
    const pane = page.getByRole('group', { name: 'Payoffs' });
    await pane.evaluate((box) => box.scrollTo(40, 0));

    const markup = String(await saved(page, 'SVG'));
    const [, x, length] = /<text[^>]* x="([\d.]+)"[^>]* textLength="([\d.]+)">AVeryLongNameForColumn7</.exec(
      markup,
    );
    assert.ok(Number(x) + Number(length) < Number(/^<svg[^>]* width="(\d+)"/.exec(markup)[1]) - 16);
    assert.ok((await printed(page)).replaceAll(' ', '').includes(`mixp${columns.join('')}`));
    assert.equal(await pane.evaluate((box) => box.scrollLeft), 40);
  });
}

test('a table that is wider than the paper prints every column', async (t) => {
  const names = Array.from({ length: 40 }, (_, i) => `field${i}`);
  const rows = [0, 1, 2, 3].map((row) => names.map((_, i) => (row + i) % 2));
  const files = { 'wide.csv': [names, ...rows].join('\n') };
  const figure = '<arcut-demo lesson="your-data" data="wide.csv"></arcut-demo>';
  const { page } = await openHost(t, SCRIPT + figure, { files });
  await says(page.locator('arcut-demo'));
  const text = await printed(page);
  for (const [i, name] of names.entries()) assert.ok(text.includes(`${name} ${i % 2} ${1 - (i % 2)}`), name);
  assert.deepEqual(await heard(page, 'arcut-error'), []);
});

/** The share of pixels that differ clearly between two PNGs, once both are scaled to the first one's size. */
function difference(page, ...pictures) {
  return page.evaluate(
    async (files) => {
      const open = async (file) => createImageBitmap(await (await fetch(`data:;base64,${file}`)).blob());
      const bitmaps = await Promise.all(files.map(open));
      const { width, height } = bitmaps[0];
      const [one, other] = bitmaps.map((bitmap) => {
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.drawImage(bitmap, 0, 0, width, height);
        return context.getImageData(0, 0, width, height).data;
      });
      return (
        one.filter((value, i) => i % 4 === 0 && Math.abs(value - other[i]) > 128).length / (width * height)
      );
    },
    pictures.map((picture) => picture.toString('base64')),
  );
}

test('a saved SVG looks like the PNG outside a browser, and its cut keeps its width at any size', async (t) => {
  const { page } = await openHost(t, `${SCRIPT}<arcut-demo lesson="two-cuts"></arcut-demo>`);
  await says(page.locator('arcut-demo'));
  const input = await saved(page, 'SVG');
  assert.doesNotMatch(String(input), /non-scaling-stroke|dominant-baseline|rgba\(/);
  const drawn = run('rsvg-convert', ['--zoom', '2'], { input, encoding: 'buffer' });
  const share = await difference(page, drawn, await saved(page, 'PNG'));
  t.diagnostic(`${share} of the pixels differ`);
  assert.ok(share < 0.004);
});
