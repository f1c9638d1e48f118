import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, mergeConfig, type Plugin } from 'vite';

/** A path from this folder. */
export const inWeb = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The notices that must travel with the site's code, type and data. */
const licences: Plugin = {
  name: 'licences',
  generateBundle() {
    const packages = [...this.getModuleIds()].flatMap(
      (id) => /.*node_modules\/((@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? [],
    );
    // A style sheet brings the fonts, so they are not among the modules.
    packages.push('@fontsource-variable/inter', '@fontsource-variable/source-serif-4');
    const files = {
      ARC: 'LICENSE',
      'The solver': 'wasm/NOTICE',
      'Yeast, Pima and Wisconsin': 'datasets/bundled/LICENSE.mlr',
      ...Object.fromEntries(packages.sort().map((name) => [name, `node_modules/${name}/LICENSE`])),
    };
    const notices = Object.entries(files).map(
      ([name, path]) => `== ${name} ==\n\n${readFileSync(inWeb(`../${path}`), 'utf8')}`,
    );
    this.emitFile({ type: 'asset', fileName: 'licences.txt', source: notices.join('\n\n') });
  },
};

/** A minifier leaves Lit's templates as they are written. This drops their indents, and the comments in their CSS. */
const leanTemplates: Plugin = {
  name: 'lean-templates',
  transform(code, id) {
    if (!id.includes('/web/src/') || !id.endsWith('.ts')) return undefined;
    const leanCss = (css: string): string => css.replace(/\/\*.*?\*\//gs, '').replace(/([{};,:])\s+/g, '$1');
    return code.replace(/^ +/gm, '').replace(/\bcss`[^`]*`/g, leanCss);
  },
};

/** A lesson in index.html is only a heading and its words. Its number, its frame and the contents follow from those. */
function frameLessons(page: string): string {
  const entries: string[] = [];
  const lessons = /<section id="([\w-]+)">(\s*<h2>(.*?)<\/h2>.*?)<\/section>/gs;
  const framed = page.replace(lessons, (_, id: string, words: string, title: string) => {
    entries.push(`<li><a href="#${id}">${title}</a></li>`);
    const number = `<p class="number">Lesson ${entries.length} <a href="#contents">Contents</a></p>`;
    return `<section id="${id}" class="lesson">
      <div class="prose">${number}${words}</div><div class="figure"></div></section>`;
  });
  return framed.replace('</nav>', `<ol>${entries.join('')}</ol></nav>`);
}

export const site = defineConfig({
  root: inWeb('.'),
  // Relative addresses let any host serve the site under any path.
  base: './',
  plugins: [licences, leanTemplates, { name: 'frame-lessons', transformIndexHtml: frameLessons }],
  worker: { format: 'es' },
  build: { outDir: '../build/site', emptyOutDir: true, target: 'es2022', modulePreload: { polyfill: false } },
});

export default mergeConfig(site, {
  build: { rollupOptions: { input: ['web/index.html', 'web/speed.html'] } },
});
