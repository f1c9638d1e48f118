import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { figuresDone, openHost, SCRIPT } from '../support/embedding.js';
import { inProject } from '../support/programs.js';

function assertWithin(t, kilobytes, requests) {
  const files = requests.filter((path) => path.startsWith('arcut/'));
  const bytes = files.reduce(
    (sum, path) => sum + gzipSync(readFileSync(inProject(`build/site/${path}`))).length,
    0,
  );
  t.diagnostic(`${(bytes / 1000).toFixed(1)} KB gzipped in ${files.length} files`);
  assert.ok(bytes > 0 && bytes <= kilobytes * 1000, `${bytes} bytes in ${files.join(', ')}`);
}

/** The WebAssembly modules fetched, without the hashes in their names. */
const modulesIn = (requests) => requests.flatMap((path) => /([\w-]+)-[\w-]{8}\.wasm$/.exec(path)?.[1] ?? []);

test('the loader is within 5 KB', async (t) => {
  const { page, requests } = await openHost(
    t,
    `${SCRIPT}<arcut-demo style="margin-top: 3000px"></arcut-demo>`,
  );
  await page.waitForLoadState('networkidle');
  assertWithin(t, 5, requests);
});

for (const [lesson, module, kilobytes] of [
  ['game', 'arcut-games', 107],
  ['cut', 'arcut-games', 107],
  ['two-cuts', 'arcut-games', 107],
  ['flow', 'arcut-textbook', 107],
  ['matrix-game', 'arcut-textbook', 107],
  ['training', 'arcut-lite', 160],
  ['hinge', 'arcut-lite', 160],
  ['pictures', 'arcut-lite', 160],
]) {
  test(`a first figure, ${lesson}, is within ${kilobytes} KB`, async (t) => {
    const { page, requests } = await openHost(t, `${SCRIPT}<arcut-demo lesson="${lesson}"></arcut-demo>`);
    // Training has fetched all that it needs by its first step.
    await page.waitForFunction(() => window.heard.some(({ type }) => type === 'arcut-step'));
    assert.deepEqual(modulesIn(requests), [module]);
    assertWithin(t, kilobytes, requests);
  });
}

test('a later figure takes a module that the page has, if that can run it', async (t) => {
  const { page, requests } = await openHost(t, `${SCRIPT}<arcut-demo lesson="training"></arcut-demo>`);
  await figuresDone(page);
  for (const lesson of ['game', 'flow', 'matrix-game']) {
    await page.evaluate((name) => {
      window.heard = [];
      document.body.prepend(document.createElement('arcut-demo'));
      document.body.firstChild.setAttribute('lesson', name);
      scrollTo(0, 0);
    }, lesson);
    await figuresDone(page);
  }
  assert.deepEqual(modulesIn(requests), ['arcut-lite', 'arcut-textbook']);
});
