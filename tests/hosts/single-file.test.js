import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { heard, visit } from '../support/embedding.js';
import { inProject, temporaryFolder } from '../support/programs.js';

test('the single file holds each WebAssembly module once, and is under 8 MB', () => {
  const file = readFileSync(inProject('build/release/arcut-demo.html'), 'latin1');
  assert.equal(file.match(/data:application\/wasm/g).length, 4);
  assert.ok(file.length < 8e6, `${file.length} bytes`);
});

test('the single file runs every lesson from disk, alone and offline', async (t) => {
  const file = join(temporaryFolder(), 'lecture.html');
  copyFileSync(inProject('build/release/arcut-demo.html'), file);
  const { page, errors } = await visit(t, pathToFileURL(file).href, { offline: true });
  const sections = await page.locator('.figure').all();
  assert.equal(sections.length, 12);
  for (const section of sections) {
    await section.scrollIntoViewIfNeeded();
    await section.locator('.shell').scrollIntoViewIfNeeded();
    await section.locator('[aria-busy="false"] .shell').waitFor();
  }
  assert.deepEqual(await heard(page, 'arcut-error'), []);
  assert.equal(await page.locator('a[href^="."]').count(), 0, 'a link leads to another file');
  assert.match(await page.locator('.doors').innerText(), /also a library/);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(errors, []);
});
