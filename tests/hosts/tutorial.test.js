import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serveCourseNotes } from '../support/course-notes.js';
import { figuresDone, says, visit } from '../support/embedding.js';

const notes = await serveCourseNotes();
after(notes.close);

const kAnswer = /\b9\b/;

test("the tutorial's notes step to a flow of 9, and can be saved as pictures", async (t) => {
  const { page, errors } = await visit(t, notes.url);
  await figuresDone(page);
  await page.locator('.bar input[type=range]').press('End');
  await page.locator('.say', { hasText: kAnswer }).waitFor();
  for (const name of ['Save SVG', 'Save PNG'])
    assert.ok(await page.getByRole('button', { name }).isVisible());
  assert.deepEqual(errors, []);
});

test("the tutorial's exercise keeps the answer back, and its solution has no player", async (t) => {
  const viewport = { width: 900, height: 1600 };
  const { page, errors } = await visit(t, `${notes.url}exercise.html`, { viewport });
  await figuresDone(page, 2);
  const [exercise, solution] = await page.locator('arcut-demo').all();
  assert.doesNotMatch(await says(exercise), kAnswer);
  assert.match(await says(solution), kAnswer);
  assert.equal(await exercise.getByRole('button', { name: 'Save SVG' }).count(), 0);
  assert.equal(await solution.locator('.bar button:visible').count(), 0);
  assert.deepEqual(errors, []);
});
