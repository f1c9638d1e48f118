// The manual's links and layout, both as a site and as the plain Markdown that a code host shows.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import Slugger from 'github-slugger';
import MarkdownIt from 'markdown-it';
import { visit } from '../support/embedding.js';
import { manualPages, site } from '../support/manual.js';
import { inProject, run } from '../support/programs.js';

const assertNone = (faults) => assert.ok(faults.length === 0, `\n${faults.join('\n')}`);
const read = (path) => readFileSync(inProject(path), 'utf8');

const listing = ['ls-files', '--cached', '--others', '--exclude-standard', '*.md', ':!examples'];
const markdownFiles = run('git', listing, { cwd: inProject('') })
  .split('\n')
  .filter((path) => path !== '' && existsSync(inProject(path)));
const pagesOfDocs = markdownFiles.filter((path) => path.startsWith('docs/'));

/** Runs in the browser. Gives the headings, anchors and links of some HTML, and counts its blocks. */
function outline([html, within]) {
  const root = new DOMParser().parseFromString(html, 'text/html').querySelector(within);
  const all = (selector, get) => Array.from(root.querySelectorAll(selector), get);
  return {
    headings: all('h1, h2, h3, h4, h5, h6', (heading) => heading.textContent),
    anchors: all('[id]', (element) => element.id),
    links: all('[href], [src]', (element) => element.getAttribute('href') ?? element.getAttribute('src')),
    blocks: Object.fromEntries(['li', 'li li', 'tr', 'pre'].map((tag) => [tag, all(tag).length])),
  };
}

async function plainOutline(page, path) {
  const html = new MarkdownIt({ html: true }).render(read(path));
  const found = await page.evaluate(outline, [html, 'body']);
  const slugger = new Slugger();
  return { ...found, anchors: [...found.anchors, ...found.headings.map((text) => slugger.slug(text))] };
}

test('no link or anchor of the site is broken', async (t) => {
  const { page } = await visit(t, 'about:blank');
  const outlines = new Map();
  async function outlineAt(address) {
    if (!outlines.has(address)) {
      const response = await fetch(address);
      const html = response.headers.get('content-type')?.includes('html') ? await response.text() : '';
      outlines.set(address, response.ok && (await page.evaluate(outline, [html, 'html'])));
    }
    return outlines.get(address);
  }

  const broken = new Map();
  for (const path of ['', 'speed.html', ...manualPages]) {
    for (const link of (await outlineAt(site.url + path)).links) {
      const { origin, pathname, hash, href } = new URL(link, site.url + path);
      if (origin !== new URL(site.url).origin) continue;
      const target = await outlineAt(origin + pathname);
      // A link to a lesson may carry the figure's state after the lesson's name.
      const [anchor] = decodeURIComponent(hash.slice(1)).split('?');
      if (!target || (anchor !== '' && !target.anchors.includes(anchor)))
        broken.set(href, `/${path}: ${link}`);
    }
  }
  assert.ok(manualPages.length >= pagesOfDocs.length);
  assertNone([...broken.values()]);
});

test('no link or anchor of the plain Markdown files is broken', async (t) => {
  const { page } = await visit(t, 'about:blank');
  const outlines = new Map();
  for (const path of markdownFiles) outlines.set(path, await plainOutline(page, path));

  const broken = [];
  for (const [path, { links }] of outlines) {
    for (const link of links.filter((address) => !/^\w+:/.test(address))) {
      const [file, anchor] = decodeURIComponent(link).split('#');
      const target = file === '' ? path : join(dirname(path), file);
      const isFound = anchor ? outlines.get(target)?.anchors.includes(anchor) : existsSync(inProject(target));
      if (!isFound) broken.push(`${path}: ${link}`);
    }
  }
  assert.ok(outlines.get('README.md').links.length > 0);
  assertNone(broken);
});

test('every page is in the navigation', () => {
  const settings = read('scripts/manual/mkdocs.yml');
  assertNone(pagesOfDocs.filter((path) => !settings.includes(` ${path.slice('docs/'.length)}\n`)));
});

// MkDocs needs a blank line before a list, and four spaces before whatever is nested in one.
test('MkDocs finds the same lists, tables and code as a code host does', async (t) => {
  const { page } = await visit(t, 'about:blank');
  const differing = [];
  for (const path of pagesOfDocs.filter((file) => !read(file).includes('<!-- generated reference -->'))) {
    const built = read(`build/site/${path.replace(/(\/index)?\.md$/, '/index.html')}`);
    const onSite = JSON.stringify((await page.evaluate(outline, [built, 'article'])).blocks);
    const plain = JSON.stringify((await plainOutline(page, path)).blocks);
    if (onSite !== plain) differing.push(`${path}: ${plain} as plain Markdown, but ${onSite} on the site`);
  }
  assertNone(differing);
});
