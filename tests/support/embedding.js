import assert from 'node:assert/strict';
import { after } from 'node:test';
import { eventually, launchChromium, newPage, pageLender, serve } from './browser.js';
import { inProject } from './programs.js';

export const SCRIPT = '<script type="module" src="arcut/embed.js"></script>';
export const browser = await launchChromium();
after(() => browser.close());

/**
 * Serves the embed files under a sub-path, with `body` as the page beside them. `requests` lists the paths
 * asked for, by workers too.
 */
export async function hostSite(t, body, { headers = {}, files = {}, fails = () => false } = {}) {
  const base = '/docs/v1/';
  const page = `<!doctype html><meta charset="utf-8"><link rel="icon" href="favicon.ico">${body}`;
  const requests = [];
  const site = await serve(inProject('build/site'), {
    base,
    intercept(request, response) {
      const path = new URL(request.url, 'http://host').pathname.slice(base.length);
      requests.push(path);
      for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
      const content = { '': page, 'favicon.ico': '', ...files }[path];
      if (fails(path)) response.writeHead(404).end();
      else if (content !== undefined) response.writeHead(200, { 'content-type': 'text/html' }).end(content);
      return response.writableEnded;
    },
  });
  t.after(site.close);
  return { url: site.url, requests };
}

function listen() {
  window.heard = [];
  for (const type of ['arcut-step', 'arcut-change', 'arcut-done', 'arcut-error', 'securitypolicyviolation']) {
    document.addEventListener(type, ({ target, detail, violatedDirective }) => {
      window.heard.push({ type, id: target.id, violatedDirective, ...detail });
    });
  }
}

const borrow = pageLender(browser, (page) => page.addInitScript(listen));

async function freshPage(options) {
  const { page, errors } = await newPage(browser, options);
  await page.addInitScript(listen);
  return { page, errors, giveBack: () => page.close() };
}

/**
 * Opens a page that records the figures' events, and any breach of its security policy, in `window.heard`. A test
 * that counts the page's history, or changes the media that it emulates, must ask for a `fresh` one.
 */
export async function visit(t, url, { fresh, ...options } = {}) {
  const lent = await (fresh ? freshPage : borrow)(options);
  t.after(lent.giveBack);
  await lent.page.goto(url);
  return lent;
}

export async function openHost(t, body, options) {
  const site = await hostSite(t, body, options);
  return { ...site, ...(await visit(t, site.url, { fresh: options?.fresh })) };
}

export const heard = (page, type) =>
  page.evaluate((wanted) => window.heard.filter((event) => event.type === wanted), type);

/** Waits until `count` figures have computed their frames and drawn one. */
export async function figuresDone(page, count = 1) {
  await page.waitForFunction(
    (wanted) =>
      window.heard.some(({ type }) => type === 'arcut-error') ||
      ['arcut-done', 'arcut-step'].every(
        (type) => window.heard.filter((event) => event.type === type).length >= wanted,
      ),
    count,
  );
  assert.deepEqual(await heard(page, 'arcut-error'), []);
}

export const themeBecomes = (page, theme) => page.waitForSelector(`arcut-demo [theme="${theme}"] .shell`);

/**
 * Comes to a figure that trains by `enter`, and clicks the link `exit` as the first pass shows. The worker and
 * the figure must then go.
 */
export async function assertNothingLeftBehind(page, enter, exit) {
  await page.evaluate((selector) => {
    const leave = ({ target }) => {
      window.figure = new WeakRef(target.shadowRoot.querySelector('.room > *'));
      window.wasTraining = window.figure.deref().getAttribute('aria-busy');
      document.querySelector(selector).click();
    };
    document.addEventListener('arcut-step', leave, { once: true });
  }, exit);
  await enter();
  await page.waitForFunction(() => window.figure !== undefined);
  assert.equal(await page.evaluate(() => window.wasTraining), 'true');
  // Chromium's autofill holds on to the last form control that changed, until another does.
  await page.evaluate(() =>
    document.body.prepend(Object.assign(document.createElement('input'), { id: 'last' })),
  );
  await page.locator('#last').pressSequentially('x');
  await eventually(async () => {
    await page.requestGC();
    assert.equal(page.workers().filter((worker) => worker.url().includes('/arcut/')).length, 0);
    assert.ok(
      await page.evaluate(() => window.figure.deref() === undefined),
      'the figure is still in memory',
    );
  });
}

/** Waits until a figure, or the game inside it, has words and no work left, and returns the words. */
export async function says(demo) {
  const say = demo.locator('[aria-busy=false] .say:not([hidden])').last();
  await say.waitFor();
  await demo.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  return say.textContent();
}
