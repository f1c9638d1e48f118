import { defineConfig } from 'vitepress';

const base = '/docs/';

export default defineConfig({
  title: 'Graph cuts',
  base,
  head: [['script', { type: 'module', src: `${base}arcut/embed.js` }]],
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === 'arcut-demo' } } },
});
