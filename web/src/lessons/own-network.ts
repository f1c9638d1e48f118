// An author's own network, read and laid out. The figure `flow` imports this only when it is given one.
import type { Network } from 'arcut/lite';

import type { Work } from '../engine/work';
import { decimal } from '../figure/numerals';
import { fittedGraph } from '../views/fitted-graph';
import { inLayers, inUnitSquare, layOut } from '../views/layout';
import type { Point } from '../views/view';
import { kMostArcs, kMostNodes, type Original } from './flow-steps';
import { readNames, requireAtMost } from './own-data';

const kRadius = 16;

const isPoint = (value: unknown): value is Point =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

function placesFor({ nodes, source, sink, arcs }: Network, positions: unknown): Point[] {
  if (positions === undefined) {
    const layers = inLayers(nodes, arcs, [source, sink]);
    if (layers) return layers;
    // An arc between the source and the sink would pull them in from the two ends.
    const links = arcs.filter(([from, to]) => ![from, to].every((end) => end === source || end === sink));
    const inner = layOut(nodes, links, [source, sink]).map(([x, y]): Point => [0.14 + 0.72 * x, y]);
    return inner.with(source, [0, 0.5]).with(sink, [1, 0.5]);
  }
  if (Array.isArray(positions) && positions.length === nodes && positions.every(isPoint)) {
    return inUnitSquare(positions).places;
  }
  throw new Error(`"positions" must list ${nodes} pairs of numbers`);
}

/** The layout follows the author's arcs, so that the nodes stay still as the reader edits them. */
export function viewOf({ source, sink, arcs }: Network, firm: boolean): Original['view'] {
  const digits = Math.max(1, ...arcs.map(([, , capacity]) => decimal(capacity).length));
  return (scene, { ids }) => {
    const ends = arcs.map(([from, to]) => [ids.indexOf(from), ids.indexOf(to)] as const);
    const links = ends.filter(([a, b]) => a >= 0 && b >= 0 && a !== b);
    return fittedGraph({
      ...scene,
      links,
      pinned: [ids.indexOf(source), ids.indexOf(sink)],
      firm,
      longestBadge: '0'.repeat(2 * digits + 1),
      radius: kRadius,
    });
  };
}

/** DIMACS, or the JSON of a `Network` with perhaps `names` and `positions`. */
export async function readNetwork(work: Work, file: File): Promise<Original> {
  const text = await file.text();
  const isJson = /^\s*[[{]/.test(text);
  const read = isJson ? (JSON.parse(text) as Network) : await work.ask('readDimacs', text, file.name);
  const { names, positions, ...network }: Network & { names?: unknown; positions?: unknown } = read;
  const fields: Record<string, unknown> = network;
  const missing = ['nodes', 'source', 'sink', 'arcs'].find((key) => (fields[key] ?? null) === null);
  if (missing) throw new Error(`"${missing}" is missing`);
  requireAtMost(kMostNodes, network.nodes, 'nodes');
  requireAtMost(kMostArcs, network.arcs.length, 'arcs');
  // The core refuses a damaged network before the layout meets it.
  await work.ask('traceNetwork', network);
  const layout = { places: placesFor(network, positions), view: viewOf(network, positions !== undefined) };
  return { ...network, ...layout, names: readNames(names, network.nodes, 'names'), first: isJson ? 0 : 1 };
}
