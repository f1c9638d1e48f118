import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright-core';

export { serve } from '../../scripts/serve.js';

export function findProgram(name) {
  return execFileSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).trim();
}

export function launchChromium() {
  return chromium.launch({ executablePath: findProgram('chromium'), args: ['--disable-quic'] });
}

/** A page in a context of its own. `errors` collects console errors and uncaught exceptions. */
export async function newPage(browser, options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  return { page, errors };
}

/** Repeats an attempt until it stops throwing, for up to 30 s. */
export async function eventually(attempt) {
  for (let triesLeft = 150; ; triesLeft--) {
    try {
      return await attempt();
    } catch (error) {
      if (triesLeft === 0) throw error;
      await setTimeout(200);
    }
  }
}
