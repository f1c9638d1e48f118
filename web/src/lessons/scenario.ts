// A game with names and places for its nodes, ready to draw.
import type { Edge, GameInput } from 'arcut/lite';

import { messageOf } from '../engine/protocol';
import { exact, toTenths } from '../figure/format';
import type { Key } from '../figure/parts';
import type { Work } from '../figure/work';
import { onCircle, onGrid, type GraphEdge } from '../views/graph';
import type { Point } from '../views/view';

export interface Scenario {
  game: GameInput & { unary: ArrayLike<number>; edges: readonly Readonly<Edge>[] };
  /** Empty where the nodes have none. */
  names: readonly string[];
  places: readonly Point[];
}

type GameFile = Scenario['game'] & { names?: unknown; costs?: { false_alarm?: number } };

const kMostNodes = 40;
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

export const nameOf = ({ names }: Scenario, node: number): string => names[node] ?? `node ${node + 1}`;

/** Nodes with no names, or with names that differ only by a number as Class1 and Class2 do, go by that number. */
export function captionsOf(scenario: Scenario): readonly string[] {
  const names = scenario.places.map((_, node) => nameOf(scenario, node));
  const numbered = names.length > 1 && new Set(names.map((name) => name.replace(/\d+$/, ''))).size === 1;
  return numbered ? names.map((name) => name.replace(/^.*\D(?=\d)/, '')) : names;
}

export const kGraphKeys: readonly Key[] = [
  ['dot', 'on', 'labelled 1'],
  ['dot', 'off', 'labelled 0'],
  ['+2', 'a node’s evidence u'],
  ['edge', 'muted', 'an edge, with its weight w'],
];

export function edgesOf(scenario: Scenario, withWeights = true): GraphEdge[] {
  const edges = scenario.game.edges.filter(([, , weight]) => weight > 0);
  const numbered =
    withWeights && scenario.places.length <= kMostNumbered && edges.length <= kMostNumberedEdges;
  const heaviest = Math.max(1, ...edges.map(([, , weight]) => weight));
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
  const game = await work.ask('gridGame', { columns, rows, seed });
  return inTenths({ game, names: [], places: onGrid(columns, rows) });
}

/** An author's own game: JSON with `unary`, `edges` and perhaps `names`, given inline or by its address. */
export async function loadScenario(work: Work, data: string): Promise<Scenario> {
  const text = data.trimStart().startsWith('{') ? data : await (await work.fetch(data)).text();
  try {
    const { names, costs, ...rest } = JSON.parse(text) as GameFile;
    const game = {
      ...rest,
      costs: { miss: costs?.miss, falseAlarm: costs?.false_alarm ?? costs?.falseAlarm },
    };
    const nodes = await work.ask('countNodes', game);
    if (nodes < 1 || nodes > kMostNodes) throw new Error(`a figure draws from 1 to ${kMostNodes} nodes`);
    return {
      game: { ...game, edges: game.edges ?? [] },
      names: Array.isArray(names) ? names.map(String) : [],
      places: onCircle(nodes),
    };
  } catch (error) {
    throw new Error(`The game cannot be shown: ${messageOf(error)}`);
  }
}
