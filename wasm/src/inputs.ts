// Brings the arguments of the library's methods into the forms that the bindings take.
import { ArcutError } from './core.js';
import type * as T from './types/index.js';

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
  content: T.FileContent,
  { name = 'data', encoding, ...options }: T.ReadOptions,
): object {
  const decodes = encoding !== undefined && typeof content !== 'string';
  return { text: decodes ? decode(content, encoding, name) : content, name, options };
}

export function chosenTable(
  content: T.FileContent,
  { labels, ignore, categories, numbers, tags, positive, groups, ...options }: T.ReadOptions & T.ColumnChoice,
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
export function isFlat(labels: T.DatasetInput['labels']): labels is T.ClassNames {
  if (ArrayBuffer.isView(labels)) return true;
  return Array.isArray(labels) && labels.every((label) => label === null || typeof label !== 'object');
}

/** As the core takes them: text, and empty where unknown. */
export function classNames(labels: T.ClassNames): string[] {
  return Array.from(labels, (label) => {
    const unknown = label === null || label === undefined || label === -1 || Number.isNaN(label);
    return unknown ? '' : String(label);
  });
}

/** Classes of -1, 0 and 1 are common, and -1 would drop a third of such rows in silence. */
export function warnOfMinusOne(labels: T.ClassNames): void {
  const count = Array.from(labels).filter((label) => label === -1).length;
  if (count === 0) return;
  console.warn(
    `arcut: -1 means unknown, which leaves out ${count} of ${labels.length} rows. ` +
      'If -1 is a class, pass the classes as strings; if not, write null.',
  );
}

/** The core's ColourPicture: a matrix of bytes. */
export function colourPicture({ width, height, data }: T.Photo): object {
  return { rows: height, columns: 4 * width, values: new Uint8Array(data) };
}

function hasRows(game: T.AnyGameInput): game is T.PottsGameInput {
  const { unary } = Object(game) as Record<string, unknown>;
  if (Array.isArray(unary)) return typeof unary[0] === 'object' && unary[0] !== null;
  return 'rows' in Object(unary);
}

/** As the core takes it: -1 where a class is not known. */
export function pottsGame(game: T.PottsGameInput): T.PottsGameInput {
  const { known } = Object(game) as Record<string, unknown>;
  return Array.isArray(known) ? { ...game, known: known.map((label: number | null) => label ?? -1) } : game;
}

/** The core's function of this name for a game of two classes or of many, and its first argument. */
export function forGame(name: string, game: T.AnyGameInput): [string, T.AnyGameInput] {
  return hasRows(game) ? [`potts.${name}`, pottsGame(game)] : [name, game];
}

function isWhole(values: unknown): boolean {
  return typeof values === 'number' ? values === (values | 0) : values instanceof Int32Array;
}

/** The core's function of this name for whole or for real numbers, and the GridArrays of wasm/bindings/grid.cpp. */
export function forGrid(name: string, grid: T.Grid): [string, object] {
  const { unary, weights } = Object(grid) as Record<string, unknown>;
  const directions: unknown[] = Array.isArray(weights) ? weights : [weights];
  const arrays = directions.map((entry) => (typeof entry === 'number' ? [entry] : entry));
  return [[unary, ...directions].every(isWhole) ? `whole.${name}` : name, { ...grid, weights: arrays }];
}
