// A figure fits where it is put: in any box, in a frame, on paper and in a saved picture.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { serve } from '../support/browser.js';
import { codeBlocks } from '../support/docs.js';
import { hostSite, openHost, says, SCRIPT, themeBecomes, visit } from '../support/embedding.js';
import { kLessons } from '../support/lessons.js';
import { inProject } from '../support/programs.js';
import { chain } from '../support/samples.js';

const GAME = '<arcut-demo lesson="game"></arcut-demo>';
const FAR = '<div style="height: 3000px"></div>';
const sizeOf = (element) => [element.offsetWidth, element.offsetHeight];

async function savedSvg(demo) {
  const [file] = await Promise.all([
    demo.page().waitForEvent('download'),
    demo.getByRole('button', { name: 'Save SVG' }).click(),
  ]);
  return readFileSync(await file.path(), 'utf8');
}

test('a figure fills a parent that shrinks to fit, and no style is passed down to it', async (t) => {
  const parents = [
    `<div>${GAME}</div>`,
    `<figure style="width: fit-content; margin: 0">${GAME}</figure>`,
    `<div style="display: flex">${GAME}</div>`,
    `<div style="display: grid; place-items: center">${GAME}</div>`,
    `<table cellpadding="0" cellspacing="0"><tr><td>${GAME}</td></tr></table>`,
    `<div dir="rtl" style="white-space: pre; text-transform: uppercase; text-indent: 3em; word-spacing: 1em;
      word-break: break-all; font-style: italic; text-align: center">${GAME}</div>`,
  ];
  const body = parents.join('').replaceAll('<arcut-demo', '$& loading="eager"');
  const { page } = await openHost(t, `${SCRIPT}<main style="width: 700px">${body}</main>`);
  const [plain, ...others] = await page.locator('arcut-demo').all();
  await says(plain);
  const size = await plain.evaluate(sizeOf);
  assert.equal(size[0], 700);
  for (const demo of others) {
    await says(demo);
    assert.deepEqual(await demo.evaluate(sizeOf), size);
  }
  assert.equal(await savedSvg(others.at(-1)), await savedSvg(plain));
  await page.locator('main').evaluate((main) => (main.style.width = '300px'));
  for (const demo of others) assert.equal((await demo.evaluate(sizeOf))[0], 300);
});

test('each figure waits in room of its own height, and is there for printing', async (t) => {
  const figures = kLessons.map((lesson) => `<arcut-demo lesson="${lesson}"></arcut-demo>`).join('');
  const style = '<style>body { font-family: sans-serif }</style>';
  const { page } = await openHost(t, `${SCRIPT}${style}${FAR}<main>${figures}</main>`);
  const heightsAt = (width) =>
    page.locator('main').evaluate(async (main, pixels) => {
      main.style.width = `${pixels}px`;
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
      return Array.from(main.children, (demo) => demo.offsetHeight);
    }, width);
  const measure = async () => {
    const columns = [];
    for (const width of [340, 600, 760, 1260]) columns.push(await heightsAt(width));
    return kLessons.map((_, i) => columns.map((heights) => heights[i]));
  };
  await page.setViewportSize({ width: 1400, height: 900 });
  const reserved = await measure();
  assert.equal(await page.locator('.shell').count(), 0);

  await page.evaluate(() => {
    window.printed = new Promise((resolve) => (window.print = resolve)).then(() =>
      Array.from(document.querySelectorAll('arcut-demo'), ({ shadowRoot }) =>
        Boolean(shadowRoot.querySelector('[aria-busy=false]')?.shadowRoot.querySelector('.stage svg, table')),
      ),
    );
  });
  await page.keyboard.press('Control+p');
  assert.deepEqual(
    await page.evaluate(() => window.printed),
    kLessons.map(() => true),
  );

  const outgrown = (await measure()).flatMap((heights, i) =>
    heights.every((height, j) => Math.abs(reserved[i][j] / height - 1) < 0.1)
      ? []
      : [`'${kLessons[i]}': [${heights.join(', ')}],`],
  );
  assert.deepEqual(outgrown, [], `put these lines in web/src/figure/loading.ts:\n${outgrown.join('\n')}`);
});

test('on the site, a lesson that loads above leaves the next in its place', async (t) => {
  const site = await serve(inProject('build/site'));
  t.after(site.close);
  const { page } = await visit(t, site.url, { viewport: { width: 390, height: 800 } });
  await page.locator('#cut [pending][aria-busy]').waitFor();
  const before = await page.locator('#game').evaluate((section) => {
    section.scrollIntoView();
    scrollBy(0, -400);
    return section.getBoundingClientRect().top;
  });
  await says(page.locator('#cut'));
  const { y } = await page.locator('#game').boundingBox();
  assert.ok(Math.abs(y - before) < 150, `it moved from ${before} to ${y}`);
});

test("printing from the browser's menu says what is missing, loads it, and shrinks drawings to the paper", async (t) => {
  const { page } = await openHost(t, SCRIPT + FAR + GAME, { fresh: true });
  await page.locator('.waiting').evaluate((box) => {
    const read = () => (window.words ??= getComputedStyle(box, '::before').content);
    matchMedia('print').addEventListener('change', read);
  });
  await page.pdf();
  assert.match(await page.evaluate(() => window.words), /Print again/);
  await says(page.locator('arcut-demo'));
  await page.emulateMedia({ media: 'print' });
  const [drawing, paper] = await page.locator('.graph').evaluate((graph) => {
    dispatchEvent(new Event('beforeprint'));
    document.body.style.width = '400px';
    const rightOf = (part) => part.getBoundingClientRect().right;
    return [
      Math.max(...[graph, ...graph.querySelectorAll('text')].map(rightOf)),
      rightOf(graph.parentElement),
    ];
  });
  assert.ok(drawing <= paper + 1, `it reaches ${drawing} px, and the paper ${paper} px`);
});

test('a saved picture is the same under a parent that scales it', async (t) => {
  const { page } = await openHost(t, `${SCRIPT}<main style="width: 800px">${GAME}</main>`);
  const demo = page.locator('arcut-demo');
  await says(demo);
  const numbers = async () => (await savedSvg(demo)).match(/-?[\d.]+/g).map(Number);
  const plain = await numbers();
  await page.locator('main').evaluate((main) => (main.style.transform = 'scale(0.6)'));
  const scaled = await numbers();
  assert.equal(scaled.length, plain.length);
  assert.ok(scaled.every((value, i) => !(Math.abs(value - plain[i]) > 1)));
});

test("a table's saved picture holds its rows and its results, and none of its controls", async (t) => {
  const { page } = await openHost(t, `${SCRIPT}<arcut-demo lesson="your-data" state="train=1"></arcut-demo>`);
  const demo = page.locator('arcut-demo');
  await says(demo);
  const markup = await savedSvg(demo);
  for (const cell of await page.locator('.sheet :is(td, th)').allInnerTexts()) {
    assert.ok(markup.includes(`>${cell.trim()}</text>`), cell);
  }
  assert.doesNotMatch(markup, /Drop a CSV|Reading options|color\(/);
  assert.ok(Number(/<text[^>]* y="([\d.]+)"/.exec(markup)[1]) < 20, 'the drop zone left a gap');
});

test('both themes have their colours without light-dark(), which Safari 16.4 lacks', async (t) => {
  for (const path of readdirSync(inProject('build/site'), { recursive: true })) {
    if (!/\.(js|css|html)$/.test(path)) continue;
    assert.ok(!readFileSync(inProject(`build/site/${path}`), 'utf8').includes('light-dark('), path);
  }
  const site = await hostSite(t, SCRIPT + GAME);
  const { page } = await visit(t, site.url, { colorScheme: 'dark' });
  for (const [theme, paper] of Object.entries({ light: 'rgb(255, 255, 255)', dark: 'rgb(23, 27, 34)' })) {
    await page.locator('arcut-demo').evaluate((demo, name) => demo.setAttribute('theme', name), theme);
    await themeBecomes(page, theme);
    assert.equal(
      await page.locator('.shell').evaluate((shell) => getComputedStyle(shell).backgroundColor),
      paper,
    );
  }
});

test("a frame follows a dark system, finds its host's data, and takes its own height", async (t) => {
  const frame = '<iframe src="arcut/frame.html?lesson=game&theme=auto&data=chain.json" width="800"></iframe>';
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`;
  const style = '<style>* { box-sizing: border-box }</style>';
  const site = await hostSite(t, policy + style + frame, { files: { 'chain.json': JSON.stringify(chain) } });
  const { page, errors } = await visit(t, site.url, { colorScheme: 'dark' });
  const inside = await (await page.$('iframe')).contentFrame();
  await says(inside.locator('arcut-demo'));
  await themeBecomes(inside, 'dark');
  assert.equal(await inside.locator('.graph .node').count(), chain.unary.length);
  await inside.waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1);
  assert.deepEqual(errors, []);
});

test('a frame of another origin tells its height to the lines that the docs give', async (t) => {
  const other = await hostSite(t, '');
  const sample = codeBlocks('docs/guides/embedding.md', 'html').find((block) =>
    block.includes('arcut-height'),
  );
  const { page } = await openHost(t, sample.replace('src="', `$&${other.url}`));
  const inside = await (await page.$('iframe')).contentFrame();
  await says(inside.locator('arcut-demo'));
  await inside.waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1);
});
