// The manual as its readers use it, after `./dev site`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { figuresDone, themeBecomes, visit } from '../support/embedding.js';
import { manualPages, site } from '../support/manual.js';
import { arcutCommand, inProject } from '../support/programs.js';

const open = (t, path, options) => visit(t, site.url + path, { fresh: true, ...options });
const pagesWith = (markup) =>
  manualPages.filter((path) =>
    readFileSync(inProject(`build/site/${path}index.html`), 'utf8').includes(markup),
  );

/** Runs in the browser. The text outside code and typeset formulas, where no TeX should be left. */
function wordsOf(article) {
  const copy = article.cloneNode(true);
  for (const part of copy.querySelectorAll('code, .katex')) part.remove();
  return copy.textContent;
}

test('every page fits a phone, typesets its formulas and contacts no other host', async (t) => {
  const { page, errors } = await open(t, 'docs/', { viewport: { width: 360, height: 740 } });
  const elsewhere = [];
  await page.context().route(
    ({ href }) => !href.startsWith(site.url),
    (route) => {
      elsewhere.push(route.request().url());
      return route.abort();
    },
  );
  // Each page would spend most of its time on indexing the whole manual.
  const index = JSON.parse(readFileSync(inProject('build/site/docs/search/search_index.json')));
  await page.route('**/search_index.json', (route) => route.fulfill({ json: { ...index, docs: [] } }));
  for (const path of manualPages) {
    await page.goto(site.url + path);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
    assert.deepEqual(await page.locator('.arithmatex:not(:has(.katex))').allTextContents(), [], path);
    assert.doesNotMatch(await page.locator('article').evaluate(wordsOf), /\$\$|\$\S+\$|\\[a-z]{3}/, path);
    assert.deepEqual([...elsewhere, ...errors], [], path);
  }
});

test("a formula is set in KaTeX's own fonts", async (t) => {
  const { page } = await open(t, 'docs/method/');
  assert.ok(await page.locator('.katex-display').first().isVisible());
  await page.waitForFunction(() =>
    Array.from(document.fonts).some(({ family, status }) => family === 'KaTeX_Math' && status === 'loaded'),
  );
});

test('every live figure draws, and fits a phone', async (t) => {
  assert.notDeepEqual(pagesWith('class="live-figure"'), []);
  assert.deepEqual(pagesWith('<!-- figure'), []);
  for (const path of pagesWith('class="live-figure"')) {
    const { page, errors } = await open(t, path, { viewport: { width: 360, height: 740 } });
    for (const figure of await page.locator('arcut-demo').all()) {
      await figure.scrollIntoViewIfNeeded();
      await figure.locator('.stage :is(svg, canvas, table):visible').first().waitFor();
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
    assert.deepEqual(errors, [], path);
    await page.close();
  }
});

test("a figure follows the page, which starts in the system's mode and has a switch", async (t) => {
  const { page } = await open(t, pagesWith('class="live-figure"')[0], { colorScheme: 'dark' });
  await page.locator('arcut-demo').first().scrollIntoViewIfNeeded();
  await figuresDone(page);
  await themeBecomes(page, 'dark');
  await page.getByTitle('Switch to light mode').click();
  await themeBecomes(page, 'light');
});

test('search finds guides, and entries of each reference', async (t) => {
  const { page } = await open(t, 'docs/guides/cpp/');
  for (const [query, address] of [
    ['embedding', 'guides/embedding/'],
    ['MaxFlow::add_edge', 'reference/cpp/flow/#MaxFlow.add_edge'],
    ['predict_proba', 'reference/python/#Classifier.predict_proba'],
    ['solveMatrixGa', 'reference/javascript/#ArcutLite.solveMatrixGame'],
    ['--max-rank', 'reference/command/#arcut-train'],
  ]) {
    await page.getByRole('textbox', { name: 'Search' }).clear();
    await page.getByRole('textbox', { name: 'Search' }).pressSequentially(query);
    const [path, anchor] = address.split('#');
    const ending = anchor ? `[href$="#${anchor}"]` : '';
    const results = page.locator(`.md-search-result__link[href^="${site.url}docs/${path}?"]${ending}`);
    await results.first().waitFor({ state: 'attached' });
  }
});

test('a page leads back to the lessons, and on to files outside docs/', async (t) => {
  const { page } = await open(t, 'docs/guides/embedding/');
  await page.locator('article a[href*="examples/mkdocs"]').first().click();
  await page.getByRole('link', { name: 'mkdocs.yml' }).click();
  assert.match(await page.locator('article pre').textContent(), /name: material/);
  await page.locator('.md-banner a').click();
  await page.waitForURL(site.url);
});

test('the reference gives signatures with their comments, and links their types', async (t) => {
  const { page } = await open(t, 'docs/reference/cpp/game/');
  const declaration = page.locator('#solve_by_two_cuts + .declaration');
  assert.equal(await declaration.textContent(), 'GameSolution solve_by_two_cuts(const Game& game);');
  const [lastWord] = /\w+(?=\W*\nGameSolution solve_by_two_cuts)/.exec(
    readFileSync(inProject('core/include/arcut/game/game.hpp'), 'utf8'),
  );
  assert.ok((await declaration.locator('+ p').textContent()).includes(lastWord));
  await declaration.getByRole('link', { name: 'GameSolution' }).click();
  assert.match(await page.locator(':target + .declaration').textContent(), /double lower = 0;/);

  await page.goto(`${site.url}docs/reference/python/`);
  assert.match(await page.locator('#Classifier + .declaration').textContent(), /loss='arc'/);
});

test('every public function has a comment for the reference', () => {
  assert.equal(readFileSync(inProject('build/reference/uncommented.txt'), 'utf8'), '');
});

test("the command's reference has every option of every command", async (t) => {
  const { page } = await open(t, 'docs/reference/command/');
  const commands = await page.locator('dt a').allTextContents();
  assert.ok(commands.includes('train'));
  const optionsIn = (lines) => lines.flatMap((line) => /^ {0,2}(?:-\w, ?)?(--[\w-]+)/.exec(line)?.[1] ?? []);
  for (const command of commands) {
    const terms = page.locator(`xpath=//dt[preceding::h2[1][@id="arcut-${command}"]]`);
    const help = arcutCommand(command, '--help');
    assert.deepEqual(optionsIn(await terms.allTextContents()), optionsIn(help.split('\n')), command);
  }
});
