// The graph of the first lesson, and the reader's edits to it.
import type { Edge } from 'arcut/lite';

import { record } from '../figure/settings';
import type { Scenario } from './scenario';

// prettier-ignore
export const kHarbour: Scenario = {
  game: {
    unary: [5, 3, -1, -0.5, -3, -4],
    edges: [[0, 1, 1.5], [0, 2, 2.5], [1, 3, 4], [2, 3, 1], [2, 4, 1], [3, 5, 2]],
  },
  names: ['sky', 'sea', 'clouds', 'ship', 'rain', 'port'],
  places: [[0.22, 0], [0.22, 1], [0.52, 0.32], [0.52, 0.68], [0.82, 0], [0.82, 1]],
};

/** "a_b_weight", with stars between. Where a is b, the weight is that node's evidence. */
export const editsSetting = record(/^\d+_\d+_-?\d+(\.\d+)?(e-?\d+)?(\*\d+_\d+_-?\d+(\.\d+)?(e-?\d+)?)*$/);

const parseEdits = (text: string): Edge[] =>
  text ? text.split('*').map((edit) => edit.split('_').map(Number) as Edge) : [];

export const joins = ([a, b]: Readonly<Edge>, x: number, y: number): boolean =>
  (a === x && b === y) || (a === y && b === x);

/** Replaces the entry for the same two nodes, in its place, or else adds one. */
function put(entries: Readonly<Edge>[], entry: Readonly<Edge>): void {
  const at = entries.findIndex((own) => joins(own, entry[0], entry[1]));
  entries[at < 0 ? entries.length : at] = entry;
}

export const weightOf = ({ game }: Scenario, a: number, b: number): number =>
  a === b ? game.unary[a] : (game.edges.find((edge) => joins(edge, a, b))?.[2] ?? 0);

/** How the weights of a graph may change, and how they look. */
interface Range {
  most: number;
  /** The weight of the thickest line. */
  thickest: number;
  /** Of a new edge. */
  usual: number;
  stepOf(a: number, b: number): number;
}

const kHarbourRange: Range = { most: 9, thickest: 5, usual: 1, stepOf: () => 0.5 };

const powerOfTen = (size: number): number => Number(`1e${size.toExponential().split('e')[1]}`);

/** Each of an author's numbers moves by half of its own leading place: 40 by 5, and 0.04 by 0.005. */
export function rangeOf(base: Scenario): Range {
  if (base === kHarbour) return kHarbourRange;
  const { unary, edges } = base.game;
  const sizes = [...Array.from(unary, Math.abs), ...edges.map(([, , weight]) => weight)].filter(
    (size) => size > 0,
  );
  sizes.sort((one, other) => one - other);
  const thickest = sizes.at(-1) ?? 1;
  const usual = powerOfTen(sizes[sizes.length >> 1] ?? 1);
  return {
    most: 100 * powerOfTen(thickest),
    thickest,
    usual,
    stepOf: (a, b) => powerOfTen(Math.abs(weightOf(base, a, b)) || usual) / 2,
  };
}

/** An edge that was removed stays in the game, with a weight of 0. */
export function edited(base: Scenario, edits: string): Scenario {
  const unary = Array.from(base.game.unary);
  const edges = [...base.game.edges];
  const { most } = rangeOf(base);
  for (const [a, b, weight] of parseEdits(edits)) {
    if (Math.max(a, b) >= unary.length || Math.abs(weight) > most) continue;
    if (a === b) unary[a] = weight;
    else put(edges, [a, b, Math.max(0, weight)]);
  }
  return { ...base, game: { ...base.game, unary, edges } };
}

/** The edits with one more. A weight that is back where it began needs none, unless its edge is new. */
export function withEdit(base: Scenario, edits: string, [a, b, weight]: Edge): string {
  const entries = parseEdits(edits);
  put(entries, [a, b, Number(weight.toPrecision(12))]);
  return entries
    .filter(([x, y, own]) => own === 0 || own !== weightOf(base, x, y))
    .map((entry) => entry.join('_').replace('+', ''))
    .join('*');
}
