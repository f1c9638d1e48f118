import { fileURLToPath } from 'node:url';
import { mergeConfig } from 'vite';
import { site } from '../vite.config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default mergeConfig(site, {
  root: here('.'),
  build: {
    outDir: here('../../build/site/arcut'),
    // Preloading would add tags to the host's head, and a strict policy refuses data: addresses.
    modulePreload: false,
    assetsInlineLimit: 0,
    rollupOptions: {
      input: { embed: here('embed.ts'), frame: here('frame.html') },
      output: { entryFileNames: '[name].js' },
    },
  },
});
