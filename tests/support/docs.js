import { readFileSync } from 'node:fs';
import { inProject } from './programs.js';

/** The fenced blocks of one language in a page of the docs. */
export function codeBlocks(page, language) {
  const text = readFileSync(inProject(page), 'utf8');
  return Array.from(
    text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')),
    (match) => match[1],
  );
}

/** What a sample says that it prints: the comment after each console.log. */
export function promisedOutput(code) {
  return Array.from(code.matchAll(/console\.log\(.*; \/\/ (.*)/g), (match) => `${match[1]}\n`).join('');
}
