import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from './browser.js';
import { codeBlocks } from './docs.js';
import { inProject, run, temporaryFolder } from './programs.js';

const kTutorial = 'docs/tutorials/embed-a-figure.md';

const answerFavicon = (request, response) => request.url === '/favicon.ico' && response.end().writableEnded;

/**
 * Makes the notes of the tutorial on embedding, and serves them. `exercise.html` is the page with the exercise
 * and its solution in place of the first figure.
 */
export function serveCourseNotes() {
  const cwd = temporaryFolder();
  const [unpack] = codeBlocks(kTutorial, 'sh');
  const [network] = codeBlocks(kTutorial, 'json');
  const [page, exercise, solution] = codeBlocks(kTutorial, 'html');
  symlinkSync(inProject('build'), join(cwd, 'build'));
  run('sh', ['-ec', unpack], { cwd });

  const notes = join(cwd, 'notes');
  writeFileSync(join(notes, 'pipes.json'), network);
  writeFileSync(join(notes, 'index.html'), page);
  writeFileSync(join(notes, 'exercise.html'), page.replace(/<arcut-demo.*/, exercise + solution));
  return serve(notes, { intercept: answerFavicon });
}
