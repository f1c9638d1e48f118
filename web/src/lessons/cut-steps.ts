// The graph of the first lesson, the reader's edits to it, and the steps of its maximum flow.
import type { Edge, FlowPhase } from 'arcut/lite';
import { html, type TemplateResult } from 'lit';

import { count, exact, list } from '../figure/format';
import { panel, sums } from '../figure/parts';
import { record } from '../figure/settings';
import type { TracedCut } from '../jobs/games';
import type { Badge } from '../views/badge';
import type { GraphEdge } from '../views/graph';
import { readRows, writeRows } from './own-data';
import { knownAt, nameOf, potentialSums, severedWeights, terms, type Scenario } from './scenario';

// prettier-ignore
export const kHarbour: Scenario = {
  game: {
    unary: [5, 3, -1, -0.5, -3, -4],
    edges: [[0, 1, 1.5], [0, 2, 2.5], [1, 3, 4], [2, 3, 1], [2, 4, 1], [3, 5, 2]],
  },
  names: ['sky', 'sea', 'clouds', 'ship', 'rain', 'port'],
  places: [[0.22, 0], [0.22, 1], [0.52, 0.32], [0.52, 0.68], [0.82, 0], [0.82, 1]],
};

/** Each edit is a row of two nodes and a weight. Where the two are the same node, the weight is its unary. */
export const editsSetting = record(/^\d+_\d+_-?\d+(\.\d+)?(e-?\d+)?(\*\d+_\d+_-?\d+(\.\d+)?(e-?\d+)?)*$/);

export const joins = ([a, b]: Readonly<Edge>, x: number, y: number): boolean =>
  (a === x && b === y) || (a === y && b === x);

/** Replaces the entry for the same two nodes, in its place, or else adds one. */
function put(entries: Readonly<Edge>[], entry: Readonly<Edge>): void {
  const at = entries.findIndex((own) => joins(own, entry[0], entry[1]));
  entries[at < 0 ? entries.length : at] = entry;
}

export const weightOf = ({ game }: Scenario, a: number, b: number): number =>
  a === b ? game.unary[a] : (game.edges.find((edge) => joins(edge, a, b))?.[2] ?? 0);

const powerOfTen = (size: number): number => Number(`1e${size.toExponential().split('e')[1]}`);

/**
 * How far a graph's weights may go, the weight of its thickest line and of a new edge, and each weight's step.
 * Each of an author's numbers moves by half of its own leading place: 40 by 5, and 0.04 by 0.005.
 */
export function rangeOf(base: Scenario) {
  if (base === kHarbour) return { most: 9, thickest: 5, usual: 1, stepOf: () => 0.5 };
  const { unary, edges } = base.game;
  const sizes = [...Array.from(unary, Math.abs), ...edges.map(([, , weight]) => weight)].filter(
    (size) => size > 0,
  );
  sizes.sort((one, other) => one - other);
  const thickest = sizes.at(-1) ?? 1;
  const usual = powerOfTen(sizes[sizes.length >> 1] ?? 1);
  const stepOf = (a: number, b: number): number => powerOfTen(Math.abs(weightOf(base, a, b)) || usual) / 2;
  return { most: 100 * powerOfTen(thickest), thickest, usual, stepOf };
}

/** An edge that was removed stays in the game, with a weight of 0. */
export function edited(base: Scenario, edits: string): Scenario {
  const unary = Array.from(base.game.unary);
  const edges = [...base.game.edges];
  const { most } = rangeOf(base);
  for (const [a, b, weight] of readRows(edits)) {
    if (Math.max(a, b) >= unary.length || Math.abs(weight) > most) continue;
    if (a === b) unary[a] = weight;
    else put(edges, [a, b, Math.max(0, weight)]);
  }
  return { ...base, game: { ...base.game, unary, edges } };
}

/** Adds an edit. One that restores a weight is dropped, except at 0, where it keeps a new edge's place in the list. */
export function withEdit(base: Scenario, edits: string, [a, b, weight]: Edge): string {
  const entries = readRows(edits) as Edge[];
  put(entries, [a, b, Number(weight.toPrecision(12))]);
  return writeRows(entries.filter(([x, y, own]) => own === 0 || own !== weightOf(base, x, y)));
}

// The pipes of the first lesson: a tie from each node to the source or the sink, and the edges between nodes.

const kMostTied = 8;

/** Ties drawn all the way to the source and sink would hide a large graph, or cross nodes with fixed positions. */
export const hasShortTies = ({ places, aspect }: Scenario): boolean =>
  places.length > kMostTied || aspect !== undefined;

/** The terminal that a node is tied to. With n nodes, the source has the index n and the sink n + 1. */
function terminalOf({ game }: Scenario, node: number): number {
  const known = knownAt(game, node);
  return game.unary.length + Number(known < 0 ? game.unary[node] <= 0 : known === 0);
}

interface Editor {
  /** The graph before any edits. */
  base: Scenario;
  /** An edge that stays on show at a weight of 0. */
  kept: Readonly<Edge> | undefined;
  set(edit: Edge): void;
}

export function pipesOf(frame: CutFrame, editor: Editor): GraphEdge[] {
  const { scenario, stage, terminalFlows, edgeFlows } = frame;
  const { unary, edges } = scenario.game;
  const { base, kept } = editor;
  const name = (node: number): string => nameOf(scenario, node);
  const range = rangeOf(base);

  const pipe = (title: string, [a, b, value]: Readonly<Edge>, flow: number) => {
    const endless = a === b && knownAt(scenario.game, a) >= 0;
    const [capacity, used] = [endless ? Infinity : Math.abs(value), Math.abs(flow)];
    const size = exact(capacity);
    const slider: Badge['slider'] = {
      name: title,
      value,
      min: a === b ? -range.most : 0,
      max: range.most,
      step: range.stepOf(a, b),
      mirrored: a === b && value <= 0,
      set: (weight) => editor.set([a, b, weight]),
    };
    return {
      key: `${a} ${b}`,
      strength: Math.min(1, capacity / range.thickest),
      filled: used > capacity * (1 - 1e-9) ? 1 : used / capacity,
      tip: `${title}\n${endless ? 'cannot be cut' : `costs ${size} to cut`}, carries ${exact(used)}`,
      badge: {
        text: stage === 'try' ? size : `${exact(used)}/${size}`,
        slider: endless ? undefined : slider,
      },
    };
  };

  const ties = Array.from(unary, (u, node): GraphEdge => {
    const terminal = terminalOf(scenario, node);
    const title = `${knownAt(scenario.game, node) < 0 ? 'Unary of' : 'The known label of'} ${name(node)}`;
    const tie = { ...pipe(title, [node, node, u], terminalFlows[node]), a: node, b: terminal };
    const tone = terminal === unary.length ? 'on' : 'off';
    return hasShortTies(scenario) ? { ...tie, stub: true, badge: { ...tie.badge, tone } } : tie;
  });
  const between = edges.flatMap((edge, e) => {
    const [a, b, weight] = edge;
    const shown = weight > 0 || (kept && joins(kept, a, b));
    return shown ? [{ ...pipe(`${name(a)} – ${name(b)}`, edge, edgeFlows[e]), a, b }] : [];
  });
  return [...ties, ...between];
}

/** An author's graph, moved in to leave room for the source and the sink. Its nodes stay still under edits. */
export function betweenTerminals(own: Scenario): Scenario {
  const { view, game } = own;
  const nodes = game.unary.length;
  const ties = hasShortTies(own) ? [] : own.places.map((_, node) => [node, terminalOf(own, node)] as const);
  const links = [...game.edges.filter(([, , weight]) => weight > 0), ...ties];
  const sizes = [...Array.from(game.unary, Math.abs), ...game.edges.map(([, , weight]) => weight)];
  const digits = Math.max(3, ...sizes.map((size) => exact(size).length));
  const longestBadge = '0'.repeat(2 * digits + 1);
  const margin = hasShortTies(own) ? 0.14 : 0.22;
  const aspect = own.aspect && own.aspect * (1 - 2 * margin);
  return {
    ...own,
    places: own.places.map(([x, y]) => [margin + (1 - 2 * margin) * x, y]),
    view: view && ((scene) => view({ ...scene, links, longestBadge, aspect, pinned: [nodes, nodes + 1] })),
  };
}

export interface CutFrame {
  scenario: Scenario;
  cut: TracedCut;
  stage: 'try' | 'levels' | 'path' | 'cut';
  description: string;
  /** Along each path so far, and in all. */
  pushed: number[];
  total: number;
  /** Between each node and its terminal. */
  terminalFlows: number[];
  /** From an edge's first node to its second. */
  edgeFlows: number[];
  /** The phase whose levels are shown. */
  phase?: FlowPhase;
  path?: number[];
}

/** The lesson's own nodes are a picture's tags. */
export const nounOf = ({ view }: Scenario): string => (view ? 'node' : 'tag');

export function cutFrames(scenario: Scenario, cut: TracedCut): CutFrame[] {
  const { unary, edges } = scenario.game;
  const name = (node: number): string => nameOf(scenario, node);
  const noun = nounOf(scenario);
  let frame: CutFrame = {
    scenario,
    cut,
    stage: 'try',
    description: `Your cut costs ${exact(cut.tried.cost)}, so your labelling’s potential is ${exact(cut.tried.potential)}. Press a ${noun} to flip it, or step forward to let water find the cheapest cut.`,
    pushed: [],
    total: 0,
    terminalFlows: Array.from(unary, () => 0),
    edgeFlows: edges.map(() => 0),
  };
  const frames = [frame];
  const add = (changes: Partial<CutFrame>): void =>
    void frames.push((frame = { ...frame, path: undefined, ...changes }));

  for (const [index, phase] of cut.trace.entries()) {
    const outcome =
      index === cut.trace.length - 1
        ? 'The two counts no longer meet, so no more water fits.'
        : 'Where the two counts meet is a shortest path.';
    const description = `Search ${index + 1}. Along pipes with room left, count the steps to each ${noun} from the source and from the sink. ${outcome}`;
    add({ stage: 'levels', phase, description });
    for (const { nodes, edges: crossed, saturated, amount, fillsSource, fillsSink } of phase.paths) {
      const [terminalFlows, edgeFlows] = [[...frame.terminalFlows], [...frame.edgeFlows]];
      const [first, last] = [nodes[0], nodes[nodes.length - 1]];
      terminalFlows[first] += amount;
      terminalFlows[last] += amount;
      crossed.forEach((edge, i) => (edgeFlows[edge] += edges[edge][0] === nodes[i] ? amount : -amount));
      const filled = [
        ...(fillsSource ? [`source–${name(first)}`] : []),
        ...Array.from(saturated, (edge) => `${name(edges[edge][0])}–${name(edges[edge][1])}`),
        ...(fillsSink ? [`${name(last)}–sink`] : []),
      ];
      const route = ['source', ...Array.from(nodes, name), 'sink'].join(' → ');
      const description = `Push ${exact(amount)} along ${route}. That fills ${list(filled)}.`;
      add({
        stage: 'path',
        path: [...nodes],
        pushed: [...frame.pushed, amount],
        total: frame.total + amount,
        terminalFlows,
        edgeFlows,
        description,
      });
    }
  }
  const ones = Array.from(cut.least.labels).flatMap((label, node) => (label === 1 ? [name(node)] : []));
  add({
    stage: 'cut',
    description:
      `The source still reaches ${count(ones.length, noun)}${ones.length > 0 ? `: ${list(ones)}` : ''}. The pipes that lead away from them are ` +
      `all full, so this cut costs ${exact(cut.least.cost)}, the same as the flow, and no cut can cost less.`,
  });
  return frames;
}

/** A labelling's potential, its cut's cost, and how the one gives the other. With no labelling on show, the flow. */
export function cutWorking({ scenario, stage, pushed, total, cut: traced }: CutFrame): TemplateResult {
  const { least, tried, ideal } = traced;
  if (stage === 'levels' || stage === 'path') {
    return panel('The flow so far', sums(['Pushed along each path', terms(pushed, 'path'), total]));
  }
  const cut = stage === 'cut' ? least : tried;
  const unary = Array.from(scenario.game.unary);
  const known = unary.map((_, node) => knownAt(scenario.game, node));
  const overruled = unary
    .filter((u, node) => known[node] < 0 && u !== 0 && Number(u > 0) !== cut.labels[node])
    .map(Math.abs);
  const tied = unary.filter((u, node) => (known[node] < 0 ? u > 0 : known[node] === 1));
  const all = known.some((label) => label >= 0) ? 'All unaries tied to the source' : 'All positive unaries';
  const cost = sums(
    [all, terms(tied, nounOf(scenario)), ideal],
    ['Ties and edges cut', terms([...overruled, ...severedWeights(scenario, cut.labels)], 'pipe'), cut.cost],
    ['What is left is Ψ', `${exact(ideal)} − ${exact(cut.cost)}`, cut.potential],
  );
  const whose = stage === 'cut' ? 'The best' : 'Your';
  return html`${panel(`${whose} labelling’s potential`, sums(...potentialSums(scenario.game, cut)))}
  ${panel('The same potential, from its cut', cost)}`;
}
