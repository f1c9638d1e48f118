// Takes the manual's screenshots again. scripts/remake-pictures.sh runs it.
import { launchChromium, serve } from './browser.js';
import { serveCourseNotes } from './course-notes.js';
import { inProject } from './programs.js';

const browser = await launchChromium();
const notes = await serveCourseNotes();
const site = await serve(inProject('build/site'));

const saved = (name) => ({ path: inProject(`docs/images/${name}`), animations: 'disabled' });

/** Opens a page, and waits until the figures under `within` have finished their work. */
async function open(url, viewport, within = 'arcut-demo') {
  const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
  await page.goto(url);
  for (const figure of await page.locator(within).all())
    await figure.locator('[aria-busy=false] .say').first().waitFor();
  return page;
}

const first = await open(notes.url, { width: 800, height: 1600 });
await first.locator('.bar input[type=range]').press('End');
await first.locator('h1').click();
await first.locator('body').screenshot(saved('notes-page.png'));

const exercise = await open(`${notes.url}exercise.html`, { width: 800, height: 1600 });
await exercise.locator('arcut-demo').first().screenshot(saved('notes-exercise.png'));

const lesson = await open(`${site.url}#game&game.step=16`, { width: 1280, height: 1400 }, '#game');
await lesson.locator('#game').getByText('5.8', { exact: true }).hover();
await lesson.locator('#game .shell').screenshot(saved('lesson.png'));

await browser.close();
notes.close();
site.close();
