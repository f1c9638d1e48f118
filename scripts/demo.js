import { parseArgs } from 'node:util';
import { serve } from './serve.js';

const USUAL_PORT = 8000;
const { port } = parseArgs({ options: { port: { type: 'string' } } }).values;

const site = await serve('build/site', { port: Number(port ?? USUAL_PORT) }).catch((error) => {
  if (port === undefined) return serve('build/site');
  console.error(`dev: cannot serve on port ${port}: ${error.message}`);
  process.exit(1);
});
console.log(`The demo is at ${site.url} (Ctrl+C stops it)`);
