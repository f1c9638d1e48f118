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

test('the loader is within 5 KB', async (t) => {
  const { page, requests } = await openHost(
    t,
    `${SCRIPT}<arcut-demo style="margin-top: 3000px"></arcut-demo>`,
  );
  await page.waitForLoadState('networkidle');
  assertWithin(t, 5, requests);
});

for (const lesson of ['training', 'game']) {
  test(`a first figure, ${lesson}, is within 200 KB`, async (t) => {
    const { page, requests } = await openHost(t, `${SCRIPT}<arcut-demo lesson="${lesson}"></arcut-demo>`);
    await figuresDone(page);
    assert.ok(requests.some((path) => path.endsWith('.wasm')));
    assertWithin(t, 200, requests);
  });
}
