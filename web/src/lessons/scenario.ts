// A game with names and places for its nodes, ready to draw.
import type { Edge, GameInput } from 'arcut/lite';

import { messageOf } from '../engine/protocol';
import { short } from '../figure/format';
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

const kMostNodes = 40;

export const nameOf = ({ names }: Scenario, node: number): string => names[node] ?? `node ${node + 1}`;

/** Names that differ only by a number, as Class1 and Class2 do, are drawn as that number. */
export const captionsOf = ({ names }: Scenario): readonly string[] =>
  new Set(names.map((name) => name.replace(/\d+$/, ''))).size === 1 && names.length > 1
    ? names.map((name) => name.replace(/^.*\D(?=\d)/, ''))
    : names;

export const kLabelKeys: readonly Key[] = [
  ['dot', 'on', 'labelled 1'],
  ['dot', 'off', 'labelled 0'],
];

export function edgesOf(scenario: Scenario): GraphEdge[] {
  const { edges } = scenario.game;
  const heaviest = Math.max(1, ...edges.map(([, , weight]) => weight));
  return edges
    .filter(([, , weight]) => weight > 0)
    .map(([a, b, weight]) => ({
      a,
      b,
      strength: weight / heaviest,
      tip: `${nameOf(scenario, a)} – ${nameOf(scenario, b)}\nweight ${short(weight, 3)}`,
    }));
}

export async function gridScenario(
  work: Work,
  columns: number,
  rows: number,
  seed: number,
): Promise<Scenario> {
  return {
    game: await work.ask('gridGame', { columns, rows, seed }),
    names: [],
    places: onGrid(columns, rows),
  };
}

/** An author's own game: JSON with `unary`, `edges` and perhaps `names`, given inline or by its address. */
export async function loadScenario(work: Work, data: string): Promise<Scenario> {
  const text = data.trimStart().startsWith('{') ? data : await (await work.fetch(data)).text();
  try {
    const { names, ...game } = JSON.parse(text) as Scenario['game'] & { names?: unknown };
    const nodes = (await work.ask('twoCuts', game)).levels.length;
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
