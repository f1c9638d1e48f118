// An author's own game, read by the core and laid out. Figures import this only when they are given one.
import type { Edge, Game, GameFile, PottsGame } from 'arcut';

import type { Work } from '../engine/work';
import { clamp, exact, signed } from '../figure/format';
import type { ClassGame } from '../jobs/classes';
import { kLetters } from '../views/classes';
import { fittedGraph } from '../views/fitted-graph';
import { inUnitSquare, layOut } from '../views/layout';
import { requireAtMost } from './own-data';
import type { Scenario } from './scenario';

type Drawn = Omit<Scenario, 'game'> & Required<Pick<Scenario, 'view'>>;
export type ClassScenario = Drawn & { classGame: ClassGame };

const kMostNodes = 100;
const kMostEdges = 800;

const hasClasses = (game: Game | PottsGame): game is PottsGame => 'rows' in game.unary;

const rowsOf = ({ unary: { rows, columns, values } }: PottsGame): number[][] =>
  Array.from({ length: rows }, (_, node) => [...values.subarray(node * columns, (node + 1) * columns)]);

/** Edges between the same two nodes would hide each other, and play as one edge of their total weight. */
function merged(edges: readonly Edge[]): Edge[] {
  const byEnds = new Map<string, Edge>();
  for (const [a, b, weight] of edges) {
    const ends = `${Math.min(a, b)} ${Math.max(a, b)}`;
    byEnds.set(ends, [a, b, weight + (byEnds.get(ends)?.[2] ?? 0)]);
  }
  return [...byEnds.values()];
}

const longest = (texts: readonly string[]): string =>
  texts.reduce((one, other) => (other.length > one.length ? other : one), '');

/** `unaries` are what the nodes show, if they show any. The highest goes on the left. */
function drawn({ names, positions }: GameFile, nodes: number, edges: Edge[], unaries: number[]): Drawn {
  const links = edges.filter(([, , weight]) => weight > 0);
  const [most, least] = [Math.max(...unaries), Math.min(...unaries)];
  const ends = most > least ? ([unaries.indexOf(most), unaries.indexOf(least)] as const) : undefined;
  const { places, aspect } =
    positions.length > 0
      ? inUnitSquare(positions)
      : { places: layOut(nodes, links, ends), aspect: undefined };
  const radius = clamp(5 + 3.6 * longest(unaries.map(signed)).length, 20, 36);
  const longestBadge = longest(links.map(([, , weight]) => exact(weight)));
  return {
    names,
    places,
    aspect,
    view: (scene) => fittedGraph({ links, longestBadge, aspect, ...scene, radius }),
  };
}

export async function readOwnGame(work: Work, source: File): Promise<Scenario | ClassScenario> {
  const file = await work.ask('readGameFile', await source.arrayBuffer(), source.name);
  const { game } = file;
  const edges = merged(game.edges);
  const nodes = hasClasses(game) ? game.unary.rows : game.unary.length;
  requireAtMost(kMostNodes, nodes, 'nodes');
  requireAtMost(kMostEdges, edges.length, 'edges');
  if (!hasClasses(game)) return { ...drawn(file, nodes, edges, [...game.unary]), game: { ...game, edges } };
  requireAtMost(kLetters.length, game.unary.columns, 'classes');
  return { ...drawn(file, nodes, edges, []), classGame: { unary: rowsOf(game), edges, known: game.known } };
}
