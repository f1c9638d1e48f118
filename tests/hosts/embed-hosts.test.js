import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { codeBlocks } from '../support/docs.js';
import {
  assertNothingLeftBehind,
  figuresDone,
  heard,
  hostSite,
  openHost,
  SCRIPT,
  visit,
} from '../support/embedding.js';
import { kLessons } from '../support/lessons.js';
import { inProject } from '../support/programs.js';

const GAME = '<arcut-demo lesson="game"></arcut-demo>';
const [POLICY] = codeBlocks('docs/guides/embedding.md', 'text').map((text) => text.replaceAll('\n', ' '));
const withPolicy = (policy) => ({ headers: { 'content-security-policy': policy } });
const wasmRequests = (requests) => requests.filter((path) => path.endsWith('.wasm'));

async function scrollThrough(page) {
  for (const demo of await page.locator('arcut-demo').all()) {
    await demo.scrollIntoViewIfNeeded();
    await demo.locator('[aria-busy="false"] .shell').waitFor();
  }
}

test('the script comes from a second origin, and still starts a worker', async (t) => {
  const scripts = await hostSite(t, '', { headers: { 'access-control-allow-origin': '*' } });
  const policy = POLICY.replaceAll("'self'", `'self' ${new URL(scripts.url).origin}`).replace(
    'worker-src',
    '$& blob:',
  );
  const { page, errors } = await openHost(
    t,
    SCRIPT.replace('arcut/', `${scripts.url}arcut/`) + GAME,
    withPolicy(policy),
  );
  await figuresDone(page);
  assert.equal(page.workers().length, 1);
  assert.equal(wasmRequests(scripts.requests).length, 1);
  assert.deepEqual(errors, []);
});

test('every lesson runs under the policy that the docs give, with one download of each module', async (t) => {
  const figures = kLessons.map((lesson) => `<arcut-demo lesson="${lesson}"></arcut-demo>`).join('');
  const { page, errors, requests } = await openHost(t, SCRIPT + figures, withPolicy(POLICY));
  await scrollThrough(page);
  await page.locator('arcut-demo').first().scrollIntoViewIfNeeded();
  await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'PNG' }).first().click(),
  ]);
  assert.deepEqual(await heard(page, 'securitypolicyviolation'), []);
  assert.deepEqual(await heard(page, 'arcut-error'), []);
  assert.deepEqual(errors, []);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(wasmRequests(requests), [...new Set(wasmRequests(requests))]);
});

test('figures work where workers are forbidden', async (t) => {
  const policy = POLICY.replace(/worker-src[^;]*/, "worker-src 'none'");
  const { page } = await openHost(
    t,
    `${SCRIPT}<arcut-demo lesson="training"></arcut-demo>`,
    withPolicy(policy),
  );
  await figuresDone(page);
  assert.equal(page.workers().length, 0);
});

test('a policy that forbids WebAssembly gets a message', async (t) => {
  const { page } = await openHost(t, SCRIPT + GAME, withPolicy("script-src 'self'; worker-src 'none'"));
  assert.match(await page.getByRole('alert').textContent(), /WebAssembly/);
});

test('a server can import the script', async () => {
  await assert.doesNotReject(import(pathToFileURL(inProject('build/site/arcut/embed.js'))));
});

test('the script may load twice', async (t) => {
  const { page, errors } = await openHost(t, SCRIPT + SCRIPT.replace('.js', '.js?v=2') + GAME);
  await figuresDone(page);
  assert.equal(await page.locator('.shell').count(), 1);
  assert.deepEqual(errors, []);
});

test('ten figures load as they near the viewport, share two modules and pause off screen', async (t) => {
  const lessons = ['game', 'cut', 'two-cuts', 'training', 'hinge'];
  const figures = [...lessons, ...lessons].map(
    (lesson, i) => `<arcut-demo id="f${i}" lesson="${lesson}" autoplay></arcut-demo>`,
  );
  const gap = '<div style="height: 3000px"></div>';
  const { page, requests } = await openHost(t, SCRIPT + gap + figures.join('') + gap);
  await page.waitForLoadState('networkidle');
  assert.deepEqual(
    requests.filter((path) => path.startsWith('arcut/')),
    ['arcut/embed.js'],
  );

  await page.locator('#f0').scrollIntoViewIfNeeded();
  await figuresDone(page);
  assert.equal(await page.locator('#f9 .shell').count(), 0);
  await scrollThrough(page);
  assert.equal(wasmRequests(requests).length, 2);
  assert.equal(page.workers().length, 1);

  await page.evaluate(() => scrollTo(0, 0));
  await page.locator('arcut-demo [active]').first().waitFor({ state: 'detached' });
  await page.evaluate(() => (window.heard = []));
  await page.waitForTimeout(2500);
  assert.deepEqual(await heard(page, 'arcut-step'), []);
  await page.locator('#f0').scrollIntoViewIfNeeded();
  await page.waitForFunction(() => window.heard.some(({ type, id }) => type === 'arcut-step' && id === 'f0'));
});

test('leaving in mid-training leaves nothing behind, and coming back trains again', async (t) => {
  const figure = '<arcut-demo lesson="hinge"></arcut-demo>';
  const exit = `<a href="#away" onclick="document.querySelector('main').innerHTML = ''">Away</a>`;
  const { page, errors } = await openHost(t, `${SCRIPT}${exit}<main></main>`);
  const enter = () => page.evaluate((html) => void (document.querySelector('main').innerHTML = html), figure);
  await assertNothingLeftBehind(page, enter, 'a');
  await enter();
  await figuresDone(page);
  assert.deepEqual(errors, []);
});

test("the host's hotkeys, hash, history and styles are left alone", async (t) => {
  const style = '<style>button { display: none } div { background: red }</style><p>Text</p>';
  const site = await hostSite(t, `${SCRIPT}${style}<arcut-demo lesson="two-cuts"></arcut-demo>`);
  const { page } = await visit(t, `${site.url}#section`, { fresh: true });
  await figuresDone(page);
  const host = () =>
    page.evaluate(() => ({
      address: location.href,
      history: history.length,
      sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
      head: document.head.childElementCount,
    }));
  await page.evaluate(() => {
    window.stolen = [];
    addEventListener('keydown', (event) => window.stolen.push(event.key));
  });
  await page.locator('.settings').getByRole('slider').first().press('ArrowRight');
  await page.keyboard.type('s/');
  await page.waitForFunction(() => window.heard.some(({ type }) => type === 'arcut-change'));
  assert.deepEqual(await page.evaluate(() => window.stolen), []);
  assert.deepEqual(await host(), { address: `${site.url}#section`, history: 2, sheets: 1, head: 4 });
  assert.ok(await page.locator('.bar button').first().isVisible());
});

for (const [what, pattern] of Object.entries({
  'the lesson': /assets\/game-/,
  'the solver': /\.wasm$/,
  'the data': /game\.json/,
})) {
  test(`a failed download of ${what} shows a message`, async (t) => {
    const options = { files: { 'game.json': '{"unary": [1]}' }, fails: (path) => pattern.test(path) };
    const { page } = await openHost(
      t,
      `${SCRIPT}<arcut-demo lesson="game" data="game.json"></arcut-demo>`,
      options,
    );
    assert.match(await page.getByRole('alert').textContent(), /could not be (down)?loaded/);
    assert.equal((await heard(page, 'arcut-error')).length, 1);
  });
}

test('Tab comes to a figure that has yet to load', async (t) => {
  const body = `${SCRIPT}<a href="#">Before</a><div style="height: 3000px"></div>${GAME}<a href="#">After</a>`;
  const { page } = await openHost(t, body);
  await page.getByRole('link', { name: 'Before' }).press('Tab');
  await figuresDone(page);
  await page.keyboard.press('Tab');
  assert.equal(await page.locator('button:focus').textContent(), 'The solver');
});
