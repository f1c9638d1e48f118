import { readFileSync } from 'node:fs';
import { mergeConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { inWeb, site } from '../vite.config';

const dataUrl = (type: string, path: string): string =>
  `data:${type};base64,${readFileSync(inWeb(path), 'base64')}`;

// Links to other files: two are inlined, and those that need the rest of the site are left out.
const inlineLinks: Plugin = {
  name: 'inline-links',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) =>
      html
        .replace(/<span data-hosted.*?<\/span\s*>/gs, '')
        .replace('./src/site/icon.svg', dataUrl('image/svg+xml', 'src/site/icon.svg'))
        .replace(
          '"./licences.txt"',
          `"${dataUrl('text/plain', '../build/site/licences.txt')}" download="licences.txt"`,
        ),
  },
};

// The file must hold each WebAssembly module once. Emscripten's loader names its module in a branch that never
// runs here, and the page's own thread would need all of them again to stand in for the worker.
const modulesOnce = (): Plugin => ({
  name: 'modules-once',
  enforce: 'pre',
  transform(code, path) {
    if (/glue[\w-]*\.js$/.test(path)) return code.replace(/new URL\("[\w-]+\.wasm",[^)]*\)/, 'location');
    if (!path.endsWith('engine/work.ts')) return undefined;
    return code.replace("import('./host')", "Promise.reject(new Error('This file needs a web worker.'))");
  },
});

export default mergeConfig(site, {
  plugins: [inlineLinks, modulesOnce(), viteSingleFile()],
  resolve: { alias: { './start-worker': inWeb('embed/start-inline-worker.ts') } },
  // A page opened from disk may not start a module worker.
  worker: {
    format: 'iife',
    plugins: () => [modulesOnce()],
    rollupOptions: { output: { inlineDynamicImports: true } },
  },
  build: { outDir: inWeb('../build/single-file') },
});
