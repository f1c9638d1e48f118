import type { FileContent, Photo, ReadOptions } from './types/index.js';

/** The TableFile of wasm/bindings/table_file.hpp. */
export function tableFile(
  content: FileContent,
  { name = 'data', encoding, ...options }: ReadOptions,
): object {
  const decodes = encoding !== undefined && typeof content !== 'string';
  return {
    text: decodes ? new TextDecoder(encoding, { fatal: true }).decode(content) : content,
    name,
    options,
  };
}

/** The core's ColourPicture: a matrix of bytes. */
export function colourPicture({ width, height, data }: Photo): object {
  return { rows: height, columns: 4 * width, values: new Uint8Array(data) };
}
