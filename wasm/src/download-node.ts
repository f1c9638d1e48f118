export { readFile as download } from 'node:fs/promises';
