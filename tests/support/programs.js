import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Returns what the program printed, and throws with its errors if it fails. */
export function run(program, args, options = {}) {
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28, ...options });
}

export const arcutCommand = (...args) => run(inProject('build/native/arcut'), args);

const folders = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that lasts until the test file ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'arcut-'));
  folders.push(folder);
  return folder;
}
