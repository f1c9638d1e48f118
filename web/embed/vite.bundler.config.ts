// What `import 'arcut/embed'` gives: the element, in a form that the author's own bundler can take apart again.
// It is written among the plain files, with which it shares the WebAssembly and the data.
import { mergeConfig, type Plugin } from 'vite';
import { inWeb, site } from '../vite.config';

// Vite writes a file's address as an expression, sometimes inside a second URL, and no bundler follows that.
const kWrapped =
  /new URL\((?:\/\*[^*]*\*\/)?\s*""\s*\+\s*(new URL\("[^"]+",\s*import\.meta\.url\))\.href,\s*import\.meta\.url\)/g;

const plainAddresses = (): Plugin => ({
  name: 'plain-addresses',
  renderChunk: { order: 'post', handler: (code) => code.replace(kWrapped, '$1') },
});

export default mergeConfig(site, {
  plugins: [plainAddresses()],
  resolve: { alias: { './start-worker': inWeb('embed/start-bundled-worker.ts') } },
  // With its default settings, Vite refuses a worker that comes in several files.
  worker: { plugins: () => [plainAddresses()], rollupOptions: { output: { inlineDynamicImports: true } } },
  build: {
    outDir: inWeb('../wasm/dist/embed'),
    emptyOutDir: false,
    modulePreload: false,
    assetsInlineLimit: 0,
    rollupOptions: { input: { bundler: inWeb('embed/embed.ts') }, output: { entryFileNames: '[name].js' } },
  },
});
