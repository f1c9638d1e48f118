// The reader's painting: as text for links, and as a game of many classes.
import type { Edge } from 'arcut/lite';

import { kClassTones, kLetters, spell } from '../figure/classes';
import { record, type Setting } from '../figure/settings';
import type { ClassGame } from '../jobs/classes';

export const kColumns = 6;
export const kRows = 5;

/** A painting has a class for each colour. */
const kPaints = kLetters.slice(0, kClassTones.length);

// prettier-ignore
const kFirstPainting = [
  'AAABBB',
  'ACABDB',
  'AAABDB',
  'CCBCBB',
  'CCCCDD',
].join('');

/** A letter a cell, along the rows. */
export const paintingSetting: Setting<string> = {
  ...record(new RegExp(`^[${kPaints.join('')}]{${kColumns * kRows}}$`)),
  initial: kFirstPainting,
};

export const readPainting = (text: string): number[] => Array.from(text, (letter) => kPaints.indexOf(letter));

export const repaint = (text: string, cells: readonly number[], brush: number): string =>
  spell(readPainting(text).map((label, cell) => (cells.includes(cell) ? brush : label)));

export const cellName = (cell: number): string =>
  `Row ${Math.floor(cell / kColumns) + 1}, column ${(cell % kColumns) + 1}`;

/** Each cell has a unary of 1 for its paint, and an edge to each cell beside it. */
export function paintingGame(painted: readonly number[], weight: number): ClassGame {
  const edges: Edge[] = [];
  for (const cell of painted.keys()) {
    if (cell % kColumns > 0) edges.push([cell - 1, cell, weight]);
    if (cell >= kColumns) edges.push([cell - kColumns, cell, weight]);
  }
  return { unary: painted.map((paint) => kPaints.map((_, label) => Number(label === paint))), edges };
}
