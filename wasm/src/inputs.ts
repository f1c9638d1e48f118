// Brings the arguments of the library's methods into the forms that the bindings take.
import { ArcutError, type Core } from './core.js';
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

/** The TableFile of wasm/bindings/files.cpp. */
export function tableFile(
  content: T.FileContent,
  { name = 'data', encoding, ...options }: T.ReadOptions = {},
): object {
  const decodes = encoding !== undefined && typeof content !== 'string';
  return { text: decodes ? decode(content, encoding, name) : content, name, options };
}

/** A TableFile, and the choice of its columns. */
export function chosenTable(
  content: T.FileContent,
  { labels, ignore, categories, numbers, tags, positive, groups, ...options }: T.ReadOptions & T.ColumnChoice,
): [file: object, choice: object] {
  const lists = { positive: positive && [positive].flat(), groups: groups && [groups].flat() };
  return [tableFile(content, options), { labels, ignore, categories, numbers, tags, ...lists }];
}

/** Whether there is one value a row, and not an array. */
function isFlat(labels: T.DatasetInput['labels']): labels is T.ClassNames {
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
function warnOfMinusOne(labels: T.ClassNames): void {
  const count = Array.from(labels).filter((label) => label === -1).length;
  if (count === 0) return;
  console.warn(
    `arcut: -1 means unknown, which leaves out ${count} of ${labels.length} rows. ` +
      'If -1 is a class, pass the classes as strings; if not, write null.',
  );
}

/** Undefined for a value that is no model, so that the core can name the fault. */
export function schemaOf(model: unknown): T.Schema | undefined {
  return (Object(model) as { schema?: T.Schema }).schema;
}

/** Numbers the groups, and turns one class a row into a matrix of labels: those of the `model`, if there is one. */
export function dataset(core: Core, data: T.DatasetInput, model?: object): object {
  const { features, labels, groups, positive, schema } = Object(data) as T.DatasetInput;
  const grouping = groups && { groups: core.call<Uint32Array>('data.numberGroups', classNames(groups)) };
  if (!isFlat(labels)) return grouping ? { ...data, ...grouping } : data;
  warnOfMinusOne(labels);
  const target = [schemaOf(model) ?? schema, positive === undefined ? [] : [positive]];
  return {
    ...core.call<T.Dataset>('data.withClasses', features, classNames(labels), ...target),
    ...grouping,
  };
}

/** The core's function of this name for a table's model or for what version 1 saved, and its first argument. */
export function forModel(name: string, model: object): [string, object] {
  return ['columns' in Object(model) ? `version1.${name}` : name, model];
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

/** The core's function of this name for a game of two classes or of many, and its first argument. */
export function forGame(name: string, game: T.AnyGameInput): [string, T.AnyGameInput] {
  return [hasRows(game) ? `potts.${name}` : name, game];
}

function isWhole(values: unknown): boolean {
  return typeof values === 'number' ? values === (values | 0) : values instanceof Int32Array;
}

/** The core's function of this name for whole or for real numbers, and the GridArrays of wasm/bindings/grid.cpp. */
export function forGrid(name: string, grid: T.Grid): [string, object] {
  const { unary, weights, pairwise = [] } = Object(grid) as Record<string, unknown>;
  const directions: unknown[] = Array.isArray(weights) ? weights : [weights];
  const arrays = directions.map((entry) => (typeof entry === 'number' ? [entry] : entry));
  const distances: unknown[] = Array.isArray(pairwise)
    ? pairwise.flat()
    : [(Object(pairwise) as { values?: unknown }).values];
  const whole = [unary, ...directions, ...distances].every(isWhole);
  return [whole ? `whole.${name}` : name, { ...grid, weights: arrays }];
}
