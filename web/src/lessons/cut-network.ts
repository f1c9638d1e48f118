// The pipes of the first lesson: a tie from each node to the source or the sink, and the edges between nodes.
import type { Edge } from 'arcut/lite';

import { exact } from '../figure/format';
import type { Badge } from '../views/weight-badge';
import type { GraphEdge } from '../views/graph';
import { joins, rangeOf } from './cut-graph';
import type { CutFrame } from './cut-steps';
import { knownAt, nameOf, type Scenario } from './scenario';

const kMostTied = 8;

/** Whole ties would hide a larger graph, or run through nodes that may not move aside. */
export const hasShortTies = ({ places, aspect }: Scenario): boolean =>
  places.length > kMostTied || aspect !== undefined;

/** The source follows the nodes, and the sink follows it. */
export function terminalOf({ game }: Scenario, node: number): number {
  const known = knownAt(game, node);
  return game.unary.length + Number(known < 0 ? game.unary[node] <= 0 : known === 0);
}

export interface Editor {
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

  const pipe = (title: string, [a, b, value]: Readonly<Edge>, flow: number): Omit<GraphEdge, 'a' | 'b'> => {
    const endless = a === b && knownAt(scenario.game, a) >= 0;
    const [capacity, used] = [endless ? Infinity : Math.abs(value), Math.abs(flow)];
    const size = endless ? '∞' : exact(capacity);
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
    const title = `${knownAt(scenario.game, node) < 0 ? 'Evidence for' : 'The known label of'} ${name(node)}`;
    const stub = terminal === unary.length ? 'on' : 'off';
    return {
      ...pipe(title, [node, node, u], terminalFlows[node]),
      a: node,
      b: terminal,
      stub: hasShortTies(scenario) ? stub : undefined,
    };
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
