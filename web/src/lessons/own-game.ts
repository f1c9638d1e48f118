// An author's own game, read by the core and laid out. Figures import this only when they are given one.
import type { Edge, Game, GameFile, PottsGame } from 'arcut';

import { messageOf } from '../engine/protocol';
import { kLetters } from '../figure/classes';
import { clamp, exact, signed } from '../figure/format';
import type { Work } from '../figure/work';
import type { ClassGame } from '../jobs/classes';
import { fittedGraph } from '../views/fitted-graph';
import { inUnitSquare, layOut } from '../views/layout';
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

/** `evidence` is what the nodes show, if they show any. The most of it goes on the left. */
function drawn({ names, positions }: GameFile, nodes: number, edges: Edge[], evidence: number[]): Drawn {
  const links = edges.filter(([, , weight]) => weight > 0);
  const [most, least] = [Math.max(...evidence), Math.min(...evidence)];
  const ends = most > least ? ([evidence.indexOf(most), evidence.indexOf(least)] as const) : undefined;
  const { places, aspect } =
    positions.length > 0
      ? inUnitSquare(positions)
      : { places: layOut(nodes, links, ends), aspect: undefined };
  const radius = clamp(5 + 3.6 * longest(evidence.map(signed)).length, 20, 36);
  const longestBadge = longest(links.map(([, , weight]) => exact(weight)));
  return {
    names,
    places,
    aspect,
    view: (scene) => fittedGraph({ links, longestBadge, aspect, ...scene, radius }),
  };
}

function scenarioOf(file: GameFile): Scenario | ClassScenario {
  const { game } = file;
  const edges = merged(game.edges);
  const nodes = hasClasses(game) ? game.unary.rows : game.unary.length;
  if (nodes > kMostNodes) throw new Error(`it has ${nodes} nodes, and a figure draws up to ${kMostNodes}`);
  if (edges.length > kMostEdges)
    throw new Error(`it has ${edges.length} edges, and a figure draws up to ${kMostEdges}`);
  if (!hasClasses(game)) return { ...drawn(file, nodes, edges, [...game.unary]), game: { ...game, edges } };
  if (game.unary.columns > kLetters.length)
    throw new Error(`it has ${game.unary.columns} classes, and a figure draws up to ${kLetters.length}`);
  return { ...drawn(file, nodes, edges, []), classGame: { unary: rowsOf(game), edges, known: game.known } };
}

/** `data` is the game's JSON, or its address. */
export async function readOwnGame(work: Work, data: string): Promise<Scenario | ClassScenario> {
  const inline = data.trimStart().startsWith('{');
  const json = inline ? data : await work.bytes(data);
  try {
    return scenarioOf(await work.ask('readGame', { json, name: inline ? 'data' : data }));
  } catch (error) {
    throw new Error(`The game cannot be shown: ${messageOf(error)}`);
  }
}
