// The networks of the figure `flow`, and the reader's edits to them.
import type { Network } from 'arcut/lite';
import type { TemplateResult } from 'lit';

import type { Graph } from '../views/graph';
import type { Point } from '../views/view';
import { areIds, readRows, writeRows } from './own-data';

export type Arc = Network['arcs'][number];

/** A network before any edit. */
export interface Original extends Network {
  names: readonly string[];
  /** The number that names the first node, where it has no name. */
  first: 0 | 1;
  /** In the unit square, with the source to the left. */
  places: readonly Point[];
  /** Draws an author's own network, which is fitted to the column as an author's game is. */
  view?: (scene: Graph, draft: Draft) => TemplateResult;
}

/** A node keeps its id, and so its name and its place, as others come and go. */
export interface Draft {
  ids: readonly number[];
  source: number;
  sink: number;
  arcs: readonly Arc[];
}

export const kMostNodes = 30;
export const kMostArcs = 80;

// prettier-ignore
export const kNetworks = {
  detour: {
    nodes: 6, source: 0, sink: 5, first: 1,
    arcs: [[0, 1, 7], [0, 2, 9], [1, 3, 6], [1, 4, 5], [2, 3, 8], [4, 3, 2], [3, 5, 9], [4, 5, 6]],
    names: ['s', 'a', 'b', 'c', 'd', 't'],
    places: [[0, 0.5], [0.3, 0], [0.3, 1], [0.7, 1], [0.7, 0], [1, 0.5]],
  },
  matching: {
    nodes: 8, source: 0, sink: 7, first: 1,
    arcs: [
      [0, 1, 1], [0, 2, 1], [0, 3, 1], [1, 4, 1], [1, 5, 1], [2, 4, 1], [3, 5, 1], [3, 6, 1],
      [4, 7, 1], [5, 7, 1], [6, 7, 1],
    ],
    names: ['s', 'Ann', 'Bo', 'Cy', 'cook', 'drive', 'paint', 't'],
    places: [[0, 0.5], [0.3, 0], [0.3, 0.5], [0.3, 1], [0.7, 0], [0.7, 0.5], [0.7, 1], [1, 0.5]],
  },
  blank: { nodes: 2, source: 0, sink: 1, first: 1, arcs: [], names: ['s', 't'], places: [[0, 0.5], [1, 0.5]] },
} satisfies Record<string, Original>;

export const nameOf = ({ names, first }: Original, id: number): string => names[id] ?? String(id + first);

export const writeDraft = ({ ids, source, sink, arcs }: Draft): string =>
  writeRows([[source, sink], ids, ...arcs]);

/** Edits that are absent or damaged leave the original. */
export function readDraft(original: Original, edits: string): Draft {
  const [[source, sink] = [], ids = [], ...arcs] = readRows(edits);
  const joinsTwo = (a: number, b: number): boolean => ids.includes(a) && ids.includes(b);
  const isArc = (arc: readonly number[]): arc is Arc =>
    arc.length === 3 && joinsTwo(arc[0], arc[1]) && arc[2] >= 0;
  const sound =
    areIds(ids, kMostNodes) && joinsTwo(source, sink) && source !== sink && arcs.length <= kMostArcs;
  const rows: (readonly number[])[] = arcs;
  if (sound && rows.every(isArc)) return { ids, source, sink, arcs: rows };
  return {
    ids: [...Array(original.nodes).keys()],
    source: original.source,
    sink: original.sink,
    arcs: original.arcs,
  };
}

/** As the core takes it, with the nodes numbered by their places in `ids`. */
export function networkOf({ ids, source, sink, arcs }: Draft): Network {
  const node = (id: number): number => ids.indexOf(id);
  return {
    nodes: ids.length,
    source: node(source),
    sink: node(sink),
    arcs: arcs.map(([from, to, capacity]) => [node(from), node(to), capacity]),
  };
}

export const withoutNode = (draft: Draft, id: number): Draft => ({
  ...draft,
  ids: draft.ids.filter((own) => own !== id),
  arcs: draft.arcs.filter(([from, to]) => from !== id && to !== id),
});

// The places that the reader chose are rows of an id and two coordinates, in thousandths.
const kGrain = 1000;

export function movedPlace(places: string, id: number): Point | undefined {
  const chosen = readRows(places).find(([own, x, y]) => own === id && x <= kGrain && y <= kGrain);
  return chosen && [chosen[1] / kGrain, chosen[2] / kGrain];
}

export function withPlace(places: string, id: number, at: Point): string {
  const others = readRows(places).filter(([own]) => own !== id);
  return writeRows([...others, [id, ...at.map((share) => Math.round(kGrain * share))]]);
}

/** Where each node stands until it is moved. One that the reader added takes a free place. */
export const homesOf = ({ places }: Original, { ids }: Draft): Point[] =>
  ids.reduce<Point[]>((homes, id) => [...homes, places[id] ?? freePlace([...places, ...homes])], []);

/** The point of a coarse grid that is farthest from all that is there. */
export function freePlace(taken: readonly Point[]): Point {
  const grid = Array.from({ length: 45 }, (_, i): Point => [(i % 9) / 8, Math.floor(i / 9) / 4]);
  const room = ([x, y]: Point): number =>
    Math.min(...taken.map((at) => Math.hypot(2 * (at[0] - x), at[1] - y)));
  return grid.reduce((best, point) => (room(point) > room(best) ? point : best));
}
