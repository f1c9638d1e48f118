// A game with names and places for its nodes, ready to draw.
import type { Edge, GameInput } from 'arcut/lite';
import type { TemplateResult } from 'lit';

import type { Work } from '../engine/work';
import { exact, toTenths } from '../figure/format';
import type { Key } from '../figure/parts';
import { CutCurve } from '../views/cut-curve';
import type { FittedGraph } from '../views/fitted-graph';
import { graph, onGrid, type GraphEdge } from '../views/graph';
import type { Point } from '../views/view';
import type { ClassScenario } from './own-game';

export interface Scenario {
  game: GameInput & { unary: ArrayLike<number>; edges: readonly Readonly<Edge>[] };
  /** Empty where the nodes have none. */
  names: readonly string[];
  places: readonly Point[];
  /** Draws an author's own graph, for which no figure has kept room. */
  view?: (scene: FittedGraph) => TemplateResult;
  /** Height over width, where the author has placed the nodes. */
  aspect?: number;
}

type Nodes = Omit<Scenario, 'game'>;
export type Edges = { game: Pick<Scenario['game'], 'edges'> };

const kMostBeside = 4;
/** A larger graph has no room for its numbers, which are then left to the tooltips. */
export const kMostNumbered = 25;
const kMostNumberedEdges = 40;

// prettier-ignore
export const kTags: Scenario = {
  game: {
    unary: [2.5, 0.6, 0.4, -0.5, -0.3, -2],
    edges: [[0, 1, 0.2], [0, 2, 0.5], [1, 3, 0.4], [2, 3, 0.2], [2, 4, 0.3], [3, 5, 0.2]],
  },
  names: ['sky', 'sea', 'clouds', 'ship', 'rain', 'port'],
  places: [[0, 0], [0, 1], [0.5, 0], [0.5, 1], [1, 0], [1, 1]],
};

export const nameOf = ({ names }: Nodes, node: number): string => names[node] || `node ${node + 1}`;

/** Names that differ only by a number, as Class1 and Class2 do, are cut to it, unless an author gave them. */
export function captionsOf(scenario: Nodes): readonly string[] {
  const names = scenario.places.map((_, node) => nameOf(scenario, node));
  if (scenario.view && scenario.names.length > 0) return names;
  const numbered = names.length > 1 && new Set(names.map((name) => name.replace(/\d+$/, ''))).size === 1;
  return numbered ? names.map((name) => name.replace(/^.*\D(?=\d)/, '')) : names;
}

/** A node's known label, or −1. */
export const knownAt = ({ known }: Pick<GameInput, 'known'>, node: number): number => known?.[node] ?? -1;

export const knownKeys = ({ game, places }: Scenario): Key[] =>
  places.some((_, node) => knownAt(game, node) >= 0) ? [['box', 'on', 'a known label']] : [];

export const drawGraph = ({ view = graph }: Nodes, scene: FittedGraph): TemplateResult =>
  view({ ...scene, Tracer: CutCurve });

/** The class of the graph's row. An author's graph of more than a few nodes takes the figure's whole width. */
export const rowOf = ({ view, places }: Nodes): string =>
  view && places.length > kMostBeside ? 'stack' : 'columns';

export const kGraphKeys: readonly Key[] = [
  ['dot', 'on', 'labelled 1'],
  ['dot', 'off', 'labelled 0'],
  ['+2', 'a node’s unary u'],
  ['edge', 'muted', 'an edge, with its weight w'],
];

export function edgesOf(scenario: Nodes & Edges, withWeights = true): GraphEdge[] {
  const edges = scenario.game.edges.filter(([, , weight]) => weight > 0);
  const few = scenario.places.length <= kMostNumbered && edges.length <= kMostNumberedEdges;
  const numbered = withWeights && (few || scenario.view);
  const heaviest = Math.max(scenario.view ? 0 : 1, ...edges.map(([, , weight]) => weight));
  return edges.map(([a, b, weight]) => ({
    a,
    b,
    strength: weight / heaviest,
    tip: `${nameOf(scenario, a)} – ${nameOf(scenario, b)}\nweight ${exact(weight)}`,
    badge: numbered ? { text: exact(weight) } : undefined,
  }));
}

/** Rounds a game before it is played, so that the numbers printed are the very ones that the core adds up. */
export function inTenths(scenario: Scenario): Scenario {
  const unary = Array.from(scenario.game.unary, toTenths);
  const edges = scenario.game.edges.map(([a, b, weight]): Edge => [a, b, toTenths(weight)]);
  return { ...scenario, game: { ...scenario.game, unary, edges } };
}

export async function gridScenario(
  work: Work,
  columns: number,
  rows: number,
  seed: number,
): Promise<Scenario> {
  const game = await work.ask('gridGame', columns, rows, seed);
  return inTenths({ game, names: [], places: onGrid(columns, rows) });
}

/** Reads an author's own game. Its reader and the layout library are downloaded only now. */
export const readGame = async (work: Work, file: File): Promise<Scenario | ClassScenario> =>
  (await import('./own-game')).readOwnGame(work, file);
