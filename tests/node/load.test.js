import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { load } from 'arcut';
import { temporaryFolder } from '../support/programs.js';
import { chain } from '../support/samples.js';

const resolved = import.meta.resolve('arcut/arcut.wasm');
const path = join(temporaryFolder(), 'my 100% copy.wasm');
copyFileSync(new URL(resolved), path);

for (const [form, wasm] of Object.entries({
  'what import.meta.resolve gives': resolved,
  'a path': path,
  'a file URL': pathToFileURL(path),
  'a file URL as a string': pathToFileURL(path).href,
})) {
  test(`loads the wasm from ${form}`, async () => {
    const arcut = await load({ wasm });
    assert.deepEqual([...arcut.bestLabelling(chain)], [1, 0, 0, 0]);
  });
}
