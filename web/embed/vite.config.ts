import { mergeConfig } from 'vite';
import { inWeb, site } from '../vite.config';

export default mergeConfig(site, {
  root: inWeb('embed'),
  // The notices travel in licences.txt, beside the script.
  esbuild: { legalComments: 'none' },
  build: {
    outDir: inWeb('../build/site/arcut'),
    // Preloading would add tags to the host's head, and a strict policy refuses data: addresses.
    modulePreload: false,
    assetsInlineLimit: 0,
    rollupOptions: {
      input: { embed: inWeb('embed/embed.ts'), frame: inWeb('embed/frame.html') },
      output: { entryFileNames: '[name].js' },
    },
  },
});
