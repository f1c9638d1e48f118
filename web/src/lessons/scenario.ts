// A game with names and places for its nodes, ready to draw.
import type { Costs, Edge, GameInput } from 'arcut/lite';
import { html, nothing, type TemplateResult } from 'lit';

import type { Work } from '../engine/work';
import type { Figure } from '../figure/figure';
import { addUp, chance, count, exact, toTenths } from '../figure/format';
import type { Key, Sum } from '../figure/parts';
import type { ClassGame } from '../jobs/classes';
import type { Tally } from '../jobs/core';
import { CutCurve } from '../views/cut-curve';
import type { FittedGraph } from '../views/fitted-graph';
import { graph, onGrid, type GraphEdge } from '../views/graph';
import type { Point } from '../views/view';
import { ownData } from './own-data';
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
type Edges = { game: Pick<Scenario['game'], 'edges'> };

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

/** Reads an author's own game, if the figure has one. Its reader and the layout library are downloaded only now. */
export const ownGame = (figure: Figure, work: Work): Promise<Scenario | ClassScenario | undefined> =>
  ownData(figure, work, 'game', async (_, file) => (await import('./own-game')).readOwnGame(work, file));

// What errors cost, and the arithmetic behind a potential or a payoff, written in the numbers that the graph shows.

export const costsOf = ({ game }: Scenario): Costs => ({ miss: 1, falseAlarm: 1, ...game.costs });

/** Whether the errors' cost is their number. */
export const countsErrors = ({ miss, falseAlarm }: Costs): boolean => miss === 1 && falseAlarm === 1;

export const describeCosts = ({ miss, falseAlarm }: Costs): string =>
  miss === falseAlarm
    ? `Each error costs ${exact(miss)}.`
    : `A missed 1 costs ${exact(miss)}, and a false 1 costs ${exact(falseAlarm)}.`;

/** An author's game may have any costs, so its figure states them. The lessons' own games count errors. */
export const costsNote = (scenario: Scenario): unknown =>
  scenario.view ? html`<div class="note costs">${describeCosts(costsOf(scenario))}</div>` : nothing;

export const kMostTerms = 20;

/** Too many terms to read are only counted. */
export const terms = (values: readonly number[], noun: string): string =>
  values.length > kMostTerms ? count(values.length, noun) : addUp(values);

export const severedWeights = ({ game }: Edges, labels: ArrayLike<number>): number[] =>
  game.edges.filter(([a, b, weight]) => labels[a] !== labels[b] && weight > 0).map(([, , weight]) => weight);

/** The sums behind a potential, in a game of two classes or of many. `names` are those of the first and the last. */
export function potentialSums(
  game: Scenario['game'] | ClassGame,
  tally: Tally,
  names = ['Unaries of the 1s', 'Potential Ψ'],
): Sum[] {
  const { labels, unaries, severed, potential } = tally;
  const gains = Array.from(labels).flatMap((label, node) => {
    const unary = game.unary[node];
    return typeof unary !== 'number' ? unary[label] : label === 1 ? unary : [];
  });
  return [
    [names[0], terms(gains, 'node'), unaries],
    ['Edges cut', terms(severedWeights({ game }, labels), 'edge'), severed],
    [names[1], `${exact(unaries)} − ${exact(severed)}`, potential],
  ];
}

/** The average of a row's or a column's payoffs under the other side's mix. */
export const averageTerms = (mix: ArrayLike<number>, payoffs: readonly number[]): string =>
  Array.from(mix)
    .flatMap((share, i) => (share > 1e-9 ? [`${chance(share)}\u00a0×\u00a0${exact(payoffs[i])}`] : []))
    .join(' + ');
