// An author's `data`, which is a text or its address, and the reader's edits to it.
import type { Work } from '../engine/work';
import type { Figure } from '../figure/figure';
import { messageOf } from '../figure/format';

type Reader<Value> = (work: Work, file: File) => Promise<Value>;

/** JSON starts with a bracket, and DIMACS has several lines. An address does neither. */
const isInline = (data: string): boolean => /^[[{]|\n/.test(data.trim());

const loaded = new WeakMap<object, { data: string; value: unknown }>();

/** Reads a figure's `data`, if it has any, once however often the reader's edits have the figure computed again. */
export async function ownData<Value>(figure: Figure, work: Work, noun: string, read: Reader<Value>) {
  const { data } = figure;
  if (data && loaded.get(figure)?.data !== data) {
    const file = isInline(data) ? new File([data], 'data') : new File([await work.fetch(data)], data);
    const value = await read(work, file).catch((error) => {
      throw new Error(`The ${noun} cannot be shown: ${messageOf(error)}`);
    });
    loaded.set(figure, { data, value });
  }
  return data ? (loaded.get(figure)?.value as Value) : undefined;
}

export function requireAtMost(limit: number, amount: unknown, things: string): void {
  if (Number(amount) > limit) {
    throw new Error(`it has ${String(amount)} ${things}, and a figure draws at most ${limit}`);
  }
}

/** An author's names, which may be left out. */
export function readNames(names: unknown, amount: number, key: string): string[] {
  if (names === undefined) return [];
  if (!Array.isArray(names) || names.length !== amount) throw new Error(`"${key}" must list ${amount} names`);
  return names.map(String);
}

// A reader's edits are rows of numbers, written with characters that an address does not escape.
export const kRowsPattern = /^[-+\w.*]+$/;
export const writeRows = (rows: readonly (readonly number[])[]): string =>
  rows.map((row) => row.join('_').replaceAll('+', '')).join('*');
export const readRows = (text: string): number[][] =>
  text ? text.split('*').map((row) => row.split('_').map(Number)) : [];

// The names that the reader gave are a query string, with ids for keys: 0=Well&3=Town.

export function renamed(names: readonly string[], given: string): string[] {
  const all = [...names];
  for (const [id, name] of new URLSearchParams(given))
    if (name && areIds([Number(id)], 1)) all[Number(id)] = name;
  return all;
}

/** Keeps only the names of `ids`, so that an id that is used again starts with none. An empty name is dropped. */
export function writeNames(
  given: string,
  ids: readonly number[],
  changes: Record<number, string> = {},
): string {
  const names = Object.assign(renamed([], given), changes);
  return new URLSearchParams(ids.flatMap((id) => (names[id] ? [[String(id), names[id]]] : []))).toString();
}

/** Whether these can number the nodes, rows or columns of a figure that has room for `limit`. */
export const areIds = (ids: readonly number[], limit: number): boolean =>
  ids.length <= limit && new Set(ids).size === ids.length && ids.every((id) => /^\d{1,4}$/.test(String(id)));

/** The id of a node, row or column that the reader adds. It is above the author's ids, which keep their names. */
export const nextId = (ids: readonly number[], authored: number): number =>
  Math.max(authored - 1, ...ids) + 1;
