import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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

async function assertServedUnderSubPath(t, folder) {
  const site = await serve(folder, { base: '/some/where/' });
  t.after(site.close);
  await assertRunsInBrowser(site.url);
}

test('the tarball runs in Node', () => assertRunsInNode(cwd));

test("the tarball's types accept the samples of the docs and refuse a mistake", () => {
  const mistake = '// @ts-expect-error\nawait arcut.train(data, { loss: "log" });\n';
  writeFileSync(join(cwd, 'samples.ts'), codeBlocks('docs/javascript.md', 'js').join('') + mistake);
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--lib', 'es2022', '--types', 'node'];
  assert.equal(run('npx', ['tsc', ...options, 'samples.ts'], { cwd }), '');
});

test('stock Vite bundles it, for a page and a worker', async (t) => {
  run('npx', ['vite', 'build', '--base', './', '--outDir', 'by-vite'], { cwd });
  await assertServedUnderSubPath(t, join(cwd, 'by-vite'));
});

test("Vite's development server runs it", async (t) => {
  const { createServer } = await import(pathToFileURL(join(cwd, 'node_modules/vite/dist/node/index.js')));
  const settings = { root: cwd, logLevel: 'error', server: { host: '127.0.0.1' } };
  const server = await createServer({ ...settings, optimizeDeps: { exclude: ['arcut'] } });
  t.after(() => server.close());
  await assertRunsInBrowser((await server.listen()).resolvedUrls.local[0]);
});

test('stock webpack bundles it, for a page and a worker', async (t) => {
  run('npx', ['webpack', '--mode', 'production'], { cwd });
  const page = readFileSync(join(cwd, 'index.html'), 'utf8');
  writeFileSync(
    join(cwd, 'dist/index.html'),
    page.replace('type="module" src="./src/index.js"', 'defer src="main.js"'),
  );
  await assertServedUnderSubPath(t, join(cwd, 'dist'));
});

test('it installs from a git URL', () => {
  assertRunsInNode(project(`git+${pathToFileURL(inProject('.git'))}`));
});
