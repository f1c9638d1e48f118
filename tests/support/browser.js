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

const kUsualViewport = { width: 1280, height: 720 };

/**
 * Lends pages, since opening one costs more than most tests do. `prepare` is called once for each page. A page
 * that has been given back is blank, but keeps its history.
 */
export function pageLender(browser, prepare) {
  const idle = [];
  return async function borrow({ viewport = kUsualViewport, ...options } = {}) {
    const key = JSON.stringify(options);
    const at = idle.findIndex((own) => own.key === key);
    const [lent] = at >= 0 ? idle.splice(at, 1) : [{ key, ...(await newPage(browser, options)) }];
    const { page, errors } = lent;
    if (at < 0) await prepare(page, errors);
    await page.setViewportSize(viewport);
    errors.length = 0;
    async function giveBack() {
      await page.goto('about:blank');
      await page.mouse.move(0, 0);
      idle.push(lent);
    }
    let given;
    return { page, errors, giveBack: () => (given ??= giveBack()) };
  };
}
