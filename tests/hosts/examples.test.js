import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../support/browser.js';
import { codeBlocks } from '../support/docs.js';
import { assertNothingLeftBehind, figuresDone, themeBecomes, visit } from '../support/embedding.js';
import { inProject, run, temporaryFolder } from '../support/programs.js';

const answerFavicon = (request, response) => request.url === '/favicon.ico' && response.end().writableEnded;

/** Does as an author would: unzips the release into the example, builds it and opens it under /docs/. */
async function openExample(t, name, { unzipInto, build = [], output }) {
  const cwd = temporaryFolder();
  cpSync(inProject(`examples/${name}`), cwd, { recursive: true });
  for (const folder of [unzipInto, output]) mkdirSync(join(cwd, folder), { recursive: true });
  run('unzip', ['-q', inProject('build/release/arcut-embed.zip'), '-d', unzipInto], { cwd });
  const site = await serve(join(cwd, output), { base: '/docs/', intercept: answerFavicon });
  t.after(site.close);
  for (const [program, ...args] of build)
    run(program, args, { cwd, env: { ...process.env, SITE_URL: site.url } });
  const { page, errors } = await visit(t, site.url, { fresh: true });
  await figuresDone(page);
  await themeBecomes(page, 'light');
  t.after(() => assert.deepEqual(errors, []));
  return page;
}

async function assertSurvivesInstantNavigation(page) {
  await page.evaluate(() => (window.sameDocument = true));
  const enter = () => page.locator('main p a[href*="training"]').click();
  await assertNothingLeftBehind(page, enter, 'main p a[href*="notes"]');
  await page.evaluate(() => (window.heard = []));
  await page.goBack();
  await figuresDone(page);
  assert.equal(await page.evaluate(() => window.sameDocument), true);
}

test('plain HTML', async (t) => {
  const page = await openExample(t, 'html', { unzipInto: '.', output: '.' });
  await page.emulateMedia({ colorScheme: 'dark' });
  await themeBecomes(page, 'dark');
});

test('MkDocs Material', async (t) => {
  const page = await openExample(t, 'mkdocs', {
    unzipInto: 'docs',
    build: [['mkdocs', 'build']],
    output: 'site',
  });
  const widthOf = (selector) => page.locator(selector).evaluate(({ offsetWidth }) => offsetWidth);
  assert.equal(await widthOf('figure arcut-demo'), await widthOf('article h1'));
  await page.getByTitle('Switch to dark mode').click();
  await themeBecomes(page, 'dark');

  await page.locator('.bar button').first().press('s');
  assert.equal(await page.locator('#__search').isChecked(), false);
  await assertSurvivesInstantNavigation(page);
});

test('MkDocs keeps every snippet of the docs as it is written', async (t) => {
  const cwd = temporaryFolder();
  const snippets = ['README.md', 'docs/guides/embedding.md'].flatMap((page) => codeBlocks(page, 'html'));
  mkdirSync(join(cwd, 'docs'));
  mkdirSync(join(cwd, 'theme'));
  writeFileSync(join(cwd, 'theme/main.html'), '{{ page.content }}');
  writeFileSync(join(cwd, 'mkdocs.yml'), 'site_name: Snippets\ntheme: { name: null, custom_dir: theme }');
  snippets.forEach((snippet, i) => writeFileSync(join(cwd, `docs/${i}.md`), snippet));
  run('mkdocs', ['build'], { cwd });

  const { page } = await visit(t, 'about:blank');
  const parsed = (markup) =>
    page.evaluate((text) => {
      const parts = new DOMParser()
        .parseFromString(text, 'text/html')
        .querySelectorAll('arcut-demo, iframe, script, style');
      return Array.from(parts, ({ outerHTML }) => outerHTML);
    }, markup);
  for (const [i, snippet] of snippets.entries()) {
    const built = readFileSync(join(cwd, `site/${i}/index.html`), 'utf8');
    assert.deepEqual(await parsed(built), await parsed(snippet));
  }
});

test('Sphinx', async (t) => {
  const page = await openExample(t, 'sphinx', {
    unzipInto: '_static',
    build: [['sphinx-build', '-W', '.', '_build']],
    output: '_build',
  });
  assert.ok(await page.locator('.body .stage svg').first().isVisible());
});

test('VitePress', async (t) => {
  const page = await openExample(t, 'vitepress', {
    unzipInto: 'public',
    build: [
      ['npm', 'ci', '--no-audit'],
      ['npm', 'run', 'build'],
    ],
    output: '.vitepress/dist',
  });
  await page.getByRole('switch').first().click();
  await themeBecomes(page, 'dark');
  await assertSurvivesInstantNavigation(page);
});
