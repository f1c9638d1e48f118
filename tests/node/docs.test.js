import assert from 'node:assert/strict';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { codeBlocks, promisedOutput } from '../support/docs.js';
import { inProject, run, temporaryFolder } from '../support/programs.js';

test('the samples print what the page says', () => {
  const folder = temporaryFolder();
  const code = codeBlocks('docs/guides/javascript.md', 'js').join('');
  cpSync(inProject('datasets/bundled'), folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(inProject(''), join(folder, 'node_modules/arcut'));
  writeFileSync(join(folder, 'samples.mjs'), code);
  assert.notEqual(promisedOutput(code), '');
  assert.equal(run('node', ['samples.mjs'], { cwd: folder }), promisedOutput(code));
});
