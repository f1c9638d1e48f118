import { readFile } from 'node:fs/promises';

/** `import.meta.resolve` gives its `file:` URL as a string, which `readFile` would take for a path. */
export function download(file: URL | string): Promise<Uint8Array> {
  return readFile(typeof file === 'string' && file.startsWith('file:') ? new URL(file) : file);
}
