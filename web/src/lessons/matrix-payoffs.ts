// The games of the figure `matrix-game`, and the reader's edits to them.
import type { Work } from '../engine/work';
import { areIds, nextId, readNames, readRows, requireAtMost, writeRows } from './own-data';

export type Side = 'rows' | 'columns';
type Payoffs = readonly (readonly number[])[];

/** A game before any edit. The payoffs go to the row player. */
export type Original = Record<Side, readonly string[]> & { payoffs: Payoffs };

/** A row or a column keeps its id, and so its name, as others come and go. */
export type Draft = Record<Side, readonly number[]> & { payoffs: Payoffs };

export const kMostMoves = 10;

const kHands = ['Rock', 'Paper', 'Scissors'];

// prettier-ignore
export const kGames = {
  rock: { rows: kHands, columns: kHands, payoffs: [[0, -1, 2], [1, 0, -1], [-1, 1, 0]] },
  fingers: { rows: ['One', 'Two'], columns: ['One', 'Two'], payoffs: [[-2, 3], [3, -4]] },
  saddle: { rows: [], columns: [], payoffs: [[4, 1, -3], [3, 2, 5], [0, 1, 6]] },
  blank: { rows: [], columns: [], payoffs: [[0, 0], [0, 0]] },
} satisfies Record<string, Original>;

export const nameOf = (original: Original, side: Side, id: number): string =>
  original[side][id] ?? `${side === 'rows' ? 'Row' : 'Col'} ${id + 1}`;

/** JSON: a list of rows, or that as `payoffs`, perhaps with the names of the `rows` and `columns`. */
export async function readGame(work: Work, file: File): Promise<Original> {
  const json: unknown = JSON.parse(await file.text());
  const { payoffs, rows, columns, ...rest } = Object(
    Array.isArray(json) ? { payoffs: json } : json,
  ) as Record<string, unknown>;
  const stray = Object.keys(rest).at(0);
  if (stray !== undefined) throw new Error(`it has no "${stray}"; it takes payoffs, rows and columns`);
  if (!Array.isArray(payoffs)) throw new Error('"payoffs" must be a list of rows, as in [[1, -1], [-1, 1]]');
  const width = Array.isArray(payoffs[0]) ? payoffs[0].length : 0;
  requireAtMost(kMostMoves, payoffs.length, 'rows');
  requireAtMost(kMostMoves, width, 'columns');
  // The core refuses what is no matrix of numbers.
  await work.ask('traceSimplex', payoffs);
  return {
    payoffs: (payoffs as Payoffs).map((row) => row.map(Number)),
    rows: readNames(rows, payoffs.length, 'rows'),
    columns: readNames(columns, width, 'columns'),
  };
}

export const writeDraft = ({ rows, columns, payoffs }: Draft): string =>
  writeRows([rows, columns, ...payoffs]);

const unedited = ({ payoffs }: Original): Draft => ({
  rows: [...payoffs.keys()],
  columns: [...payoffs[0].keys()],
  payoffs,
});

/** Edits that are absent or damaged leave the original. */
export function readDraft(original: Original, edits: string): Draft {
  const [rows = [], columns = [], ...payoffs] = readRows(edits);
  const sound =
    [rows, columns].every((ids) => ids.length > 0 && areIds(ids, kMostMoves)) &&
    payoffs.length === rows.length &&
    payoffs.every((row) => row.length === columns.length && row.every(Number.isFinite));
  return sound ? { rows, columns, payoffs } : unedited(original);
}

export const withPayoff = (draft: Draft, row: number, column: number, payoff: number): Draft => ({
  ...draft,
  payoffs: draft.payoffs.with(row, draft.payoffs[row].with(column, payoff)),
});

/** Adds a row or a column of zeros. */
export function withMove(original: Original, draft: Draft, side: Side): Draft {
  const ids = [...draft[side], nextId(draft[side], unedited(original)[side].length)];
  const { payoffs, columns } = draft;
  return side === 'rows'
    ? { ...draft, rows: ids, payoffs: [...payoffs, columns.map(() => 0)] }
    : { ...draft, columns: ids, payoffs: payoffs.map((row) => [...row, 0]) };
}

export function withoutMove(draft: Draft, side: Side, index: number): Draft {
  const without = <T>(items: readonly T[]): T[] => items.toSpliced(index, 1);
  const payoffs = side === 'rows' ? without(draft.payoffs) : draft.payoffs.map(without);
  return { ...draft, [side]: without(draft[side]), payoffs };
}
