// The networks of the figure `flow`, the reader's edits to them, and the steps of their maximum flow.
import type { Network } from 'arcut/lite';
import type { TemplateResult } from 'lit';

import { count, list } from '../figure/format';
import { decimal } from '../figure/numerals';
import { panel, sums, type Sum } from '../figure/parts';
import type { AugmentingPath, NetworkFlow, NetworkTrace } from '../jobs/textbook';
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

export interface Solved {
  original: Original;
  draft: Draft;
  trace: NetworkTrace;
}

export interface FlowFrame extends Solved {
  stage: 'start' | 'path' | 'push' | 'cut';
  flow: NetworkFlow;
  /** The paths whose flow is in `flow`. */
  pushed: readonly AugmentingPath[];
  /** The path just found, or just used. */
  path?: AugmentingPath;
  description: string;
}

export const nodeName = ({ original, draft }: Solved, node: number): string =>
  nameOf(original, draft.ids[node]);

export function arcName({ original, draft }: Solved, arc: number): string {
  const [from, to] = draft.arcs[arc];
  return `${nameOf(original, from)} → ${nameOf(original, to)}`;
}

const arcNames = (solved: Solved, hops: AugmentingPath['hops']): string =>
  list(hops.map(({ arc }) => arcName(solved, arc)));

function describePath(solved: Solved, { nodes, hops, amount }: AugmentingPath, number: number): string {
  const route = Array.from(nodes, (node) => nodeName(solved, node)).join(' → ');
  const backward = hops.filter((hop) => hop.backward);
  const against = ` It runs against ${arcNames(solved, backward)}, where the room is the flow that can be taken back.`;
  return (
    `Path ${number}. A shortest path with room on every step is ${route}.${backward.length > 0 ? against : ''} ` +
    `The least room on it, its bottleneck, is ${decimal(amount)}.`
  );
}

function describePush(solved: Solved, { hops, amount, after }: AugmentingPath, before: NetworkFlow): string {
  const backward = hops.filter((hop) => hop.backward);
  const filled = hops.filter((hop) => !hop.backward && after.spare[hop.arc] === 0);
  const effects = [
    ...(backward.length > 0 ? [`takes ${decimal(amount)} off ${arcNames(solved, backward)}`] : []),
    ...(filled.length > 0 ? [`fills ${arcNames(solved, filled)}`] : []),
  ];
  return (
    `Push ${decimal(amount)} along the path. That ${effects.join(', and ')}. ` +
    `The flow is now ${decimal(before.value)} + ${decimal(amount)} = ${decimal(after.value)}.`
  );
}

function describeCut(solved: Solved): string {
  const { cut, cutArcs, paths } = solved.trace;
  const reached = list(Array.from(cut.sourceSide, (node) => nodeName(solved, node)));
  const search = `No path ${paths.length > 0 ? 'is left' : 'has room'}: a search from the source reaches only ${reached}.`;
  if (cutArcs.length === 0) return `${search} No arc leads out of there, so the maximum flow is 0.`;
  return (
    `${search} Every arc out of there is full, so this cut of ${count(cutArcs.length, 'arc')} has the capacity ` +
    `${decimal(cut.flow)}, the same as the flow. No flow exceeds any cut, so ${decimal(cut.flow)} is the maximum.`
  );
}

export function flowFrames(solved: Solved): FlowFrame[] {
  const { original, draft, trace } = solved;
  const [source, sink] = [draft.source, draft.sink].map((id) => nameOf(original, id));
  const description = `How much can flow from ${source} to ${sink}? No arc may carry more than its capacity, and what enters any other node must leave it. Nothing flows yet: step forward to find a path.`;
  const frames: FlowFrame[] = [{ ...solved, stage: 'start', flow: trace.start, pushed: [], description }];
  for (const [index, path] of trace.paths.entries()) {
    const before = frames[frames.length - 1];
    frames.push(
      { ...before, stage: 'path', path, description: describePath(solved, path, index + 1) },
      {
        ...solved,
        stage: 'push',
        flow: path.after,
        pushed: [...before.pushed, path],
        path,
        description: describePush(solved, path, before.flow),
      },
    );
  }
  const last = frames[frames.length - 1];
  return [...frames, { ...last, stage: 'cut', path: undefined, description: describeCut(solved) }];
}

function roomSums(frame: FlowFrame, { nodes, hops, amount }: AugmentingPath): Sum[] {
  const rooms = hops.map(({ arc, backward, residual }, i): Sum => {
    const name = `${nodeName(frame, nodes[i])} → ${nodeName(frame, nodes[i + 1])}`;
    const spare = `${decimal(frame.draft.arcs[arc][2])} − ${decimal(frame.flow.flows[arc])}`;
    return [name, backward ? `the flow on ${arcName(frame, arc)}` : spare, residual, decimal];
  });
  return [...rooms, ['Bottleneck', 'the least of these', amount, decimal]];
}

function pushSums(frame: FlowFrame, { hops, amount }: AugmentingPath): Sum[] {
  const before = frame.pushed.at(-2)?.after ?? frame.trace.start;
  return hops.map(({ arc, backward }) => [
    arcName(frame, arc),
    `${decimal(before.flows[arc])} ${backward ? '−' : '+'} ${decimal(amount)}`,
    frame.flow.flows[arc],
    decimal,
  ]);
}

function cutSums(frame: FlowFrame): Sum[] {
  const { cut, cutArcs } = frame.trace;
  const capacityOf = (arc: number): number => frame.draft.arcs[arc][2];
  const arcs = Array.from(cutArcs, (arc): Sum => [arcName(frame, arc), '', capacityOf(arc), decimal]);
  return [...arcs, ['Cut', arcs.map(([, , capacity]) => decimal(capacity)).join(' + '), cut.flow, decimal]];
}

/** The arithmetic of this step. */
export function stepWorking(frame: FlowFrame): unknown {
  const { stage, path } = frame;
  if (stage === 'cut') {
    const note = 'An arc that leads back into the source’s side does not count.';
    return panel('The capacity of the cut', sums(...cutSums(frame)), note);
  }
  if (!path) return panel('The room on a path', '', 'An arc’s room is its capacity less its flow.');
  return stage === 'path'
    ? panel('The room on this path', sums(...roomSums(frame, path)))
    : panel('The new flows', sums(...pushSums(frame, path)));
}

export function totalWorking(frame: FlowFrame): unknown {
  const amounts = frame.pushed.map(({ amount }) => decimal(amount)).join(' + ');
  return panel('The paths so far', sums(['Flow', amounts, frame.flow.value, decimal]));
}
