import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';

import { launchChromium, newPage, serve } from './browser.js';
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
    const text = await this.locator(`${within} [data-readout="${name}"]`).first().textContent();
    return parseFloat(text.replace('−', '-').replace('≈', '')) / (text.endsWith('%') ? 100 : 1);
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

/** Serves the site for a test file. Each test fails on a console error or a request to another host. */
export function useSite() {
  let browser, site;
  const visits = [];
  before(async () => {
    [browser, site] = await Promise.all([
      launchChromium(),
      serve(inProject('build/site'), { base: '/arc/' }),
    ]);
  });
  afterEach(async () => {
    const finished = visits.splice(0);
    await Promise.all(finished.map(({ page }) => page.close()));
    assert.deepEqual(
      finished.flatMap(({ errors }) => errors),
      [],
    );
  });
  after(async () => {
    await browser.close();
    site.close();
  });

  return async function open(lesson, query = '', { hand, ...options } = {}) {
    const visit = await newPage(browser, {
      viewport: { width: 1440, height: 1000 },
      reducedMotion: 'reduce',
      hasTouch: hand === 'finger',
      ...options,
    });
    visits.push(visit);
    visit.page.on('request', (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(site.url))
        visit.errors.push(request.url());
    });
    await visit.page.goto(new URL(query, site.url).href);
    return new Figure(visit.page, lesson, hand).show();
  };
}
