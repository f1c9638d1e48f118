import { readdirSync } from 'node:fs';
import { after } from 'node:test';
import { serve } from './browser.js';
import { inProject } from './programs.js';

/** The built site, served under a sub-path until the test file ends. */
export const site = await serve(inProject('build/site'), { base: '/some/where/' });
after(site.close);

/** The address of every page of the manual, from the top of the site. */
export const manualPages = readdirSync(inProject('build/site/docs'), { recursive: true })
  .filter((path) => path.endsWith('.html'))
  .map((path) => `docs/${path.replace(/index\.html$/, '')}`);
