import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium, newPage, serve } from '../support/browser.js';
import { codeBlocks } from '../support/docs.js';
import { inProject, run, temporaryFolder } from '../support/programs.js';

const { version, devDependencies: ours } = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));
const browser = await launchChromium();
after(() => browser.close());

/** An empty project with these packages, and the files of tests/packaging/app. */
function project(...packages) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--no-audit', '--no-fund', ...packages], { cwd });
  cpSync(inProject('tests/packaging/app'), cwd, { recursive: true });
  return cwd;
}

const cwd = project(
  inProject(`build/npm/arcut-${version}.tgz`),
  ...['vite', 'typescript', '@types/node'].map((name) => `${name}@${ours[name]}`),
  'webpack@5',
  'webpack-cli@5',
);

function assertRunsInNode(folder) {
  const program = "import { answer } from './src/answer.js'; console.log(await answer());";
  assert.equal(run('node', ['--input-type=module', '-e', program], { cwd: folder }), '2.5 0,1\n');
}

async function assertRunsInBrowser(url) {
  const { page, errors } = await newPage(browser);
  await page.goto(url);
  assert.equal(await page.textContent('output'), 'page: 2.5 0,1; worker: 2.5 0,1');
  assert.deepEqual(errors, []);
}

async function assertShowsFigures(url) {
  const { page, errors } = await newPage(browser);
  await page.goto(url);
  await page.locator('.say').getByText('4.5').waitFor();
  await page.getByText('pima.csv: 768 rows').waitFor();
  await Promise.all([page.waitForEvent('download'), page.getByText('Save SVG').first().click()]);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(errors, []);
  await page.close();
}

async function serveFolder(t, folder, options) {
  const site = await serve(join(cwd, folder), { base: '/some/where/', ...options });
  t.after(site.close);
  return site.url;
}

function writePage(path, body) {
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  writeFileSync(join(cwd, path), `<!doctype html><link rel="icon" href="data:,">${body}`);
}

async function serveByVite(t, root) {
  const { createServer } = await import(pathToFileURL(join(cwd, 'node_modules/vite/dist/node/index.js')));
  const settings = { root, logLevel: 'error', server: { host: '127.0.0.1' } };
  const server = await createServer({ ...settings, optimizeDeps: { exclude: ['arcut'] } });
  t.after(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

test('the tarball runs in Node', () => assertRunsInNode(cwd));

test("the tarball's types accept the samples of the docs and refuse a mistake", () => {
  const mistake = '// @ts-expect-error\nawait arcut.train(data, { loss: "log" });\n';
  writeFileSync(join(cwd, 'samples.ts'), codeBlocks('docs/guides/javascript.md', 'js').join('') + mistake);
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--lib', 'es2022', '--types', 'node'];
  assert.equal(run('npx', ['tsc', ...options, 'samples.ts'], { cwd }), '');
});

test('the figures have types, and the manifest can be read', () => {
  const lines = [
    "import 'arcut/embed';",
    "const figure = document.createElement('arcut-demo');",
    "figure.addEventListener('arcut-step', ({ detail }) => figure.currentState.slice(detail.step));",
    '// @ts-expect-error',
    "document.addEventListener('arcut-error', ({ detail }) => detail.step);",
  ];
  writeFileSync(join(cwd, 'figures.ts'), lines.join('\n'));
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--lib', 'es2022,dom'];
  assert.equal(run('npx', ['tsc', ...options, 'figures.ts'], { cwd }), '');
  assert.equal(run('node', ['-p', "require('arcut/package.json').name"], { cwd }).trim(), 'arcut');
});

test('stock Vite bundles it, for a page and a worker', async (t) => {
  run('npx', ['vite', 'build', '--base', './', '--outDir', 'by-vite'], { cwd });
  await assertRunsInBrowser(await serveFolder(t, 'by-vite'));
});

test("Vite's development server runs it", async (t) => {
  await assertRunsInBrowser(await serveByVite(t, cwd));
});

test('stock webpack bundles it, for a page and a worker', async (t) => {
  run('npx', ['webpack', '--mode', 'production'], { cwd });
  const page = readFileSync(join(cwd, 'index.html'), 'utf8');
  writeFileSync(
    join(cwd, 'dist/index.html'),
    page.replace('type="module" src="./src/index.js"', 'defer src="main.js"'),
  );
  await assertRunsInBrowser(await serveFolder(t, 'dist'));
});

test('stock Vite bundles the figures', async (t) => {
  run('npx', ['vite', 'build', 'figures', '--base', './'], { cwd });
  await assertShowsFigures(await serveFolder(t, 'figures/dist'));
});

test("Vite's development server shows the figures", async (t) => {
  await assertShowsFigures(`${await serveByVite(t, cwd)}figures/`);
});

test('stock webpack bundles the figures', async (t) => {
  run('npx', ['webpack', './figures/index.js', '--mode', 'production', '-o', 'by-webpack'], { cwd });
  writePage('by-webpack/index.html', '<meta charset="utf-8"><script defer src="main.js"></script>');
  await assertShowsFigures(await serveFolder(t, 'by-webpack'));
});

test('a content network can serve the figures straight from the tarball', async (t) => {
  const intercept = (_, response) => void response.setHeader('access-control-allow-origin', '*');
  const network = await serveFolder(t, 'node_modules/arcut', { intercept });
  const imports = JSON.stringify({ imports: { 'arcut/embed': `${network}wasm/dist/embed/embed.js` } });
  writePage(
    'figures/plain.html',
    `<script type="importmap">${imports}</script><script type="module" src="index.js"></script>`,
  );
  await assertShowsFigures(`${await serveFolder(t, 'figures')}plain.html`);
});

function assertServerImportsFigures(folder) {
  const program = "await import('arcut/embed'); console.log('imported');";
  assert.equal(run('node', ['--input-type=module', '-e', program], { cwd: folder }), 'imported\n');
}

test('a server can import the figures', () => assertServerImportsFigures(cwd));

test('it installs from a git URL', () => {
  const folder = project(`git+${pathToFileURL(inProject('.git'))}`);
  assertRunsInNode(folder);
  assertServerImportsFigures(folder);
});
