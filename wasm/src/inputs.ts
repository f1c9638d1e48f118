import { ArcutError } from './core.js';
import type {
  ClassNames,
  ColumnChoice,
  DatasetInput,
  FileContent,
  Photo,
  ReadOptions,
} from './types/index.js';

function decode(bytes: Uint8Array | ArrayBuffer, encoding: string, name: string): string {
  try {
    // Node 20 takes windows-1252 for Latin-1 unless it streams.
    const decoder = new TextDecoder(encoding, { fatal: true });
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (cause) {
    throw new ArcutError(`${name}: this cannot be read as ${encoding}`, { cause });
  }
}

/** The TableFile of wasm/bindings/table_file.hpp. */
export function tableFile(
  content: FileContent,
  { name = 'data', encoding, ...options }: ReadOptions,
): object {
  const decodes = encoding !== undefined && typeof content !== 'string';
  return { text: decodes ? decode(content, encoding, name) : content, name, options };
}

export function chosenTable(
  content: FileContent,
  { labels, ignore, categories, numbers, tags, positive, groups, ...options }: ReadOptions & ColumnChoice,
): { file: object; choice: object } {
  const choice = {
    labels,
    ignore,
    categories,
    numbers,
    tags,
    positive: positive && [positive].flat(),
    groups: groups && [groups].flat(),
  };
  return { file: tableFile(content, options), choice };
}

/** Whether there is one value a row, and not an array. */
export function isFlat(labels: DatasetInput['labels']): labels is ClassNames {
  if (ArrayBuffer.isView(labels)) return true;
  return Array.isArray(labels) && labels.every((label) => label === null || typeof label !== 'object');
}

/** As the core takes them: text, and empty where unknown. */
export function classNames(labels: ClassNames): string[] {
  return Array.from(labels, (label) => {
    const unknown = label === null || label === undefined || label === -1 || Number.isNaN(label);
    return unknown ? '' : String(label);
  });
}

/** Classes of -1, 0 and 1 are common, and -1 would drop a third of such rows in silence. */
export function warnOfMinusOne(labels: ClassNames): void {
  const count = Array.from(labels).filter((label) => label === -1).length;
  if (count === 0) return;
  console.warn(
    `arcut: -1 means unknown, which leaves out ${count} of ${labels.length} rows. ` +
      'If -1 is a class, pass the classes as strings; if not, write null.',
  );
}

/** The core's ColourPicture: a matrix of bytes. */
export function colourPicture({ width, height, data }: Photo): object {
  return { rows: height, columns: 4 * width, values: new Uint8Array(data) };
}
