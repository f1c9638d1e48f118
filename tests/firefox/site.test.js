import assert from 'node:assert/strict';
import { test } from 'node:test';

import puppeteer from 'puppeteer-core';

import { narrowChecks } from '../support/any-browser.js';
import { findProgram, serve } from '../support/browser.js';
import { inProject } from '../support/programs.js';

test('Firefox by finger at 360 px', async (t) => {
  const site = await serve(inProject('build/site'));
  t.after(() => site.close());
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('firefox-esr'),
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
    defaultViewport: { width: 360, height: 740 },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const firefox = {
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (code) => page.evaluate(code),
    tab: () => page.keyboard.press('Tab'),
    async drag([start, ...rest]) {
      const finger = await page.touchscreen.touchStart(start.x, start.y);
      for (const { x, y } of rest) await finger.move(x, y);
      await finger.end();
    },
  };
  for (const [name, check] of Object.entries(narrowChecks))
    await t.test(name, () => check(firefox, site.url));
  assert.deepEqual(errors, []);
});
