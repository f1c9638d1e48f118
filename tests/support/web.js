// Runs the figures' TypeScript in Node, for tests of logic that needs no page.
import { runnerImport } from 'vite';

import { inProject } from './programs.js';

/** The exports of some files of web/src, together. */
export async function importWeb(...paths) {
  const modules = paths.map((path) =>
    runnerImport(inProject(`web/src/${path}.ts`), { root: inProject('.') }),
  );
  return Object.assign({}, ...(await Promise.all(modules)).map(({ module }) => module));
}

/** The first value of one of the figures' jobs. */
export function valueOf(job) {
  for (const value of job) if (value !== undefined) return value;
  throw new Error('the job gave no value');
}
