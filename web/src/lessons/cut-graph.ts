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
export const editsSetting = record(/^\d+_\d+_-?\d(\.\d+)?(\*\d+_\d+_-?\d(\.\d+)?)*$/);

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

/** An edge that was removed stays in the game, with a weight of 0. */
export function edited(base: Scenario, edits: string): Scenario {
  const unary = Array.from(base.game.unary);
  const edges = [...base.game.edges];
  for (const [a, b, weight] of parseEdits(edits).filter(([a, b]) => Math.max(a, b) < unary.length)) {
    if (a === b) unary[a] = weight;
    else put(edges, [a, b, Math.max(0, weight)]);
  }
  return { ...base, game: { unary, edges } };
}

/** The edits with one more. A weight that is back where it began needs none, unless its edge is new. */
export function withEdit(base: Scenario, edits: string, [a, b, weight]: Edge): string {
  const entries = parseEdits(edits);
  put(entries, [a, b, Number(weight.toFixed(3))]);
  return entries
    .filter(([x, y, own]) => own === 0 || own !== weightOf(base, x, y))
    .map((entry) => entry.join('_'))
    .join('*');
}
