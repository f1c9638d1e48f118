import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { load } from 'arcut';
import { load as loadLite } from 'arcut/lite';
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

test('the table of methods is complete', async () => {
  const page = readFileSync(inProject('docs/guides/javascript.md'), 'utf8');
  const listed = (answer) =>
    (page.match(new RegExp(`^.*\\| ${answer} \\|$`, 'gm')) ?? []).join().match(/(?<=`)\w+(?=`)/g);
  const methods = (build) => Object.getOwnPropertyNames(Object.getPrototypeOf(build)).slice(1);
  const inLite = methods(await loadLite());
  assert.deepEqual(listed('yes').sort(), inLite.sort());
  const added = methods(await load()).filter((name) => !inLite.includes(name)); // some only override
  assert.deepEqual(listed('no').sort(), added.sort());
});
