import assert from 'node:assert/strict';
import { test } from 'node:test';

import puppeteer from 'puppeteer-core';

import { findProgram, serve } from '../support/browser.js';
import { kLessons } from '../support/lessons.js';
import { inProject } from '../support/programs.js';

const kResults = {
  training: /^Trained in \d+ steps/,
  cut: /costs 6.5/,
  game: /^Round 1/,
  'two-cuts': /reaches the same value/,
  hinge: /ARC gets \d/,
  'few-labels': /From 4 labels/,
  tags: /^Trained, with \d+ edges/,
  pictures: /With learned edges, \d/,
  'your-data': /To predict: diabetes/,
};

test('every lesson runs in Firefox', async (t) => {
  const site = await serve(inProject('build/site'));
  t.after(() => site.close());
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('firefox-esr'),
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
    defaultViewport: { width: 1440, height: 1000 },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(site.url);

  for (const lesson of kLessons) {
    await page.$eval(`#${lesson} .figure`, (place) => place.scrollIntoView());
    const figure = await page.waitForSelector(`#${lesson} .figure > [aria-busy=false]`, { timeout: 120_000 });
    assert.match(
      await figure.evaluate(({ shadowRoot }) => shadowRoot.querySelector('.say').textContent),
      kResults[lesson],
    );
  }
  assert.deepEqual(errors, []);
});
