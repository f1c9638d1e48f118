import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';

import { launchChromium, pageLender, serve } from './browser.js';
import { hands } from './hands.js';
import { inProject, temporaryFolder } from './programs.js';

export const kLessons = [
  'training',
  'cut',
  'game',
  'two-cuts',
  'hinge',
  'few-labels',
  'tags',
  'pictures',
  'your-data',
  'many-classes',
  'flow',
  'matrix-game',
];

export const bundled = (name) => inProject(`datasets/bundled/${name}`);

/** A number as a figure prints it, with a percentage as a share. */
const numberIn = (text) =>
  parseFloat(text.replace('−', '-').replace('≈', '')) / (text.endsWith('%') ? 100 : 1);

/** Runs in the page. It presses Step forward to the end, and leaves the browser no time to paint each step. */
async function recordSteps(figure, selectors) {
  const all = (selector) => [...figure.shadowRoot.querySelectorAll(selector)];
  const [forward] = all('[aria-label="Step forward"]');
  const steps = [];
  for (;;) {
    await figure.updateComplete;
    await Promise.all(all('.view').map((view) => view.updateComplete));
    const texts = (selector) => all(selector).map((part) => part.getAttribute('d') ?? part.textContent);
    steps.push({
      ...Object.fromEntries(Object.entries(selectors).map(([name, selector]) => [name, texts(selector)])),
      says: texts('.say')[0],
      sums: all('.sum').map((sum) => Array.from(sum.children, ({ textContent }) => textContent)),
      readouts: all('[data-readout]').map(({ dataset, textContent }) => [dataset.readout, textContent]),
    });
    if (forward.ariaDisabled === 'true') return steps;
    forward.click();
  }
}

/** One figure on the site, as a reader meets it with one of the `hands`. */
export class Figure {
  constructor(page, lesson, hand = 'mouse') {
    this.page = page;
    this.hand = hands[hand];
    this.section = page.locator(`#${lesson}`);
    this.element = this.section.locator('.figure > :first-child');
  }

  locator(selector) {
    return this.element.locator(selector);
  }

  async show() {
    await this.section.locator('.figure').evaluate((place) => place.scrollIntoView({ block: 'center' }));
    return this.settle();
  }

  async settle() {
    await this.section.locator('.figure > [aria-busy=false]').waitFor({ timeout: 120_000 });
    return this;
  }

  button(name) {
    return this.element.getByRole('button', { name, exact: typeof name === 'string' }).first();
  }

  async press(name) {
    await this.hand.press(this.button(name));
    await this.settle();
  }

  async slide(name, value) {
    await this.element.getByRole('slider', { name, exact: true }).first().fill(String(value));
    await this.settle();
  }

  async toEnd() {
    await this.element.getByRole('slider', { name: 'Step' }).first().press('End');
    await this.settle();
  }

  async set(properties) {
    await this.element.evaluate((figure, values) => void Object.assign(figure, values), properties);
    await this.settle();
  }

  /** A number on show, with a percentage as a share. */
  async read(name, within = '') {
    return numberIn(await this.locator(`${within} [data-readout="${name}"]`).first().textContent());
  }

  /**
   * Steps to the end, and returns for each step what it `says`, its `sums`, a way to `read` its numbers and, under
   * each name of `selectors`, the texts or paths of the parts that match.
   */
  async walk(selectors = {}, element = this.element) {
    const steps = await element.evaluate(recordSteps, selectors);
    return steps.map(({ readouts, ...step }) => {
      const read = (name) => numberIn(readouts.find(([own]) => own === name)[1]);
      return { ...step, read };
    });
  }

  says() {
    return this.locator('.say').last().textContent();
  }

  state() {
    return this.element.evaluate(({ currentState }) => currentState);
  }

  weight(name) {
    return this.element.getByRole('slider', { name, exact: true });
  }

  /** Draws through points given as shares of the figure's drawing surface. */
  async stroke(...points) {
    await this.hand.stroke(this.locator('.canvas'), points);
    await this.settle();
  }

  /** Has the lesson's question checked, with a typed answer if it takes one, and returns the verdict. */
  async answer(typed) {
    if (typed !== undefined) await this.locator('.question input').fill(String(typed));
    await this.press('Check my answer');
    return (await this.locator('.verdict').textContent()).trim();
  }

  /** Reloads the page once the address has caught up with the figure. */
  async reload() {
    const lesson = await this.section.getAttribute('id');
    const own = [...new URLSearchParams(await this.state())].map(([name, value]) => [
      `${lesson}.${name}`,
      value,
    ]);
    await this.page.waitForURL(({ hash }) => {
      const saved = [...new URLSearchParams(hash)].filter(([key]) => key.startsWith(`${lesson}.`));
      return String(saved) === String(own);
    });
    await this.page.reload();
    return this.show();
  }

  async upload(...files) {
    await this.locator('input[type=file]').setInputFiles(files);
    await this.settle();
  }

  /** Presses a button, and returns the path of the file that it saves. */
  async download(name) {
    const [file] = await Promise.all([
      this.page.waitForEvent('download'),
      this.hand.press(this.button(name)),
    ]);
    const path = join(temporaryFolder(), file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }
}

/** Answers a request for `cut.html` with the site's page, less every section but that lesson's. */
function serveOneLesson(request, response) {
  const lesson = /([\w-]+)\.html$/.exec(request.url)?.[1];
  if (!kLessons.includes(lesson)) return false;
  const page = readFileSync(inProject('build/site/index.html'), 'utf8');
  const cut = page.replace(/<section id="([\w-]+)".*?<\/section>/gs, (all, id) => (id === lesson ? all : ''));
  // A quick test can leave the page before its icon has loaded, which logs an error.
  const plain = cut.replace(/[^"]*icon-[\w-]+\.svg/, 'data:,');
  return response.writeHead(200, { 'content-type': 'text/html' }).end(plain).writableEnded;
}

/**
 * Serves the site for a test file. Each test fails on a console error or a request to another host. A lesson opens
 * by itself, which is much quicker, unless the file or the test asks for the `whole` page.
 */
export function useSite(defaults = {}) {
  let browser, site, borrow;
  const visits = [];
  before(async () => {
    [browser, site] = await Promise.all([
      launchChromium(),
      serve(inProject('build/site'), { base: '/arc/', intercept: serveOneLesson }),
    ]);
    borrow = pageLender(browser, (page, errors) =>
      page.on('request', (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(site.url)) errors.push(request.url());
      }),
    );
  });
  afterEach(async () => {
    const finished = visits.splice(0);
    const errors = finished.flatMap((visit) => visit.errors);
    await Promise.all(finished.map(({ giveBack }) => giveBack()));
    assert.deepEqual(errors, []);
  });
  after(async () => {
    await browser.close();
    site.close();
  });

  return async function open(lesson, query = '', own = {}) {
    const { hand, whole, ...options } = { ...defaults, ...own };
    const viewport = { width: 1440, height: 1000 };
    const visit = await borrow({
      viewport,
      reducedMotion: 'reduce',
      hasTouch: hand === 'finger',
      ...options,
    });
    visits.push(visit);
    await visit.page.goto(new URL(query, whole ? site.url : `${site.url}${lesson}.html`).href);
    return new Figure(visit.page, lesson, hand).show();
  };
}
