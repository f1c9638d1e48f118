import assert from 'node:assert/strict';
import { test } from 'node:test';

import { launchChromium, newPage, serve } from '../support/browser.js';
import { inProject } from '../support/programs.js';

test('the speed page runs its workloads and shows a median within each range', async (context) => {
  const [site, browser] = await Promise.all([serve(inProject('build/site')), launchChromium()]);
  context.after(() => Promise.all([site.close(), browser.close()]));
  const { page, errors } = await newPage(browser);
  await page.goto(`${site.url}speed.html`);
  await page.getByRole('button', { name: 'Run' }).click();
  await page
    .getByRole('status')
    .filter({ hasText: /^(?!Timing)./ })
    .waitFor({ timeout: 300_000 });
  assert.equal(await page.getByRole('status').textContent(), 'Done.');

  const rows = await page.locator('tbody tr').all();
  assert.ok(rows.length > 0);
  for (const row of rows) {
    const cells = (await row.locator('td').allTextContents()).join('–');
    const [median, least, most] = cells.replaceAll(',', '').split('–').map(Number);
    assert.ok(least > 0 && least <= median && median <= most, cells);
  }
  assert.deepEqual(errors, []);
});
