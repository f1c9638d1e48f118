// Places for the nodes of any graph, by stress minimisation (Kamada and Kawai, 1989): d3-force pulls every pair of
// nodes towards a distance that grows with the number of edges between them. Stock figures must not import this.
import { forceLink, forceSimulation } from 'd3-force';

import { clamp } from '../figure/format';
import { cross, type Segment } from './geometry';
import type { Point } from './view';

export type Link = readonly [a: number, b: number, ...rest: unknown[]];

const kTicks = 150;
const kEdgeLength = 30;
// Below 1, a long chain curls up and does not run off in a line.
const kStraightness = 0.8;

/** The fewest edges between each two nodes, by Floyd and Warshall. Parts that no edge joins stand just apart. */
function hopsBetween(count: number, links: readonly Link[]): number[][] {
  const nodes = [...Array(count).keys()];
  const hops = nodes.map((a) => nodes.map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of links) if (a !== b) hops[a][b] = hops[b][a] = 1;
  for (const via of nodes) {
    for (const row of hops) {
      for (const b of nodes) row[b] = Math.min(row[b], row[via] + hops[via][b]);
    }
  }
  const farthest = hops.flat().reduce((most, own) => (own < Infinity ? Math.max(most, own) : most), 1);
  return hops.map((row) => row.map((own) => (own < Infinity ? own : 1 + farthest / 2)));
}

/** Each `start` scatters the nodes in another way, with no random numbers. */
function relax(hops: number[][], start: number): Point[] {
  const nodes = hops.map((_, i) => {
    const [reach, angle] = [10 * Math.sqrt(i + 1), i * (2.4 + start)];
    return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
  });
  const pairs = hops.flatMap((row, source) =>
    row.slice(0, source).map((apart, target) => ({ source, target, apart })),
  );
  const springs = forceLink(pairs)
    .distance(({ apart }) => kEdgeLength * apart ** kStraightness)
    .strength(({ apart }) => Math.min(1, 3 / apart ** 2));
  forceSimulation(nodes).stop().alphaDecay(0.03).force('springs', springs).tick(kTicks);
  return nodes.map(({ x, y }) => [x, y]);
}

function crossings(places: readonly Point[], links: readonly Link[]): number {
  const segments = links.map(([a, b]): Segment => [places[a], places[b]]);
  return segments.reduce(
    (sum, one, i) => sum + segments.slice(0, i).filter((other) => cross(one, other)).length,
    0,
  );
}

/** Turns the drawing so that the line from one point to another runs from left to right. */
function turned(places: readonly Point[], [[fromX, fromY], [toX, toY]]: Segment): Point[] {
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return places.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}

/** The places stretched over the unit square, and the height over the width that they had. */
export function inUnitSquare(places: readonly Point[]): { places: Point[]; aspect: number } {
  const [across, down] = [0, 1].map((axis) => {
    const values = places.map((place) => place[axis]);
    const least = Math.min(...values);
    return { least, span: Math.max(...values) - least };
  });
  // Nodes in a line stay in one, whatever rounding has done to them.
  const flat = 1e-3 * Math.max(across.span, down.span);
  const share = (value: number, { least, span }: typeof across): number =>
    span > flat ? (value - least) / span : 0.5;
  return {
    places: places.map(([x, y]) => [share(x, across), share(y, down)]),
    aspect: down.span > 0 ? down.span / across.span : 0,
  };
}

/** Places in the unit square, the same every time, with the first of `ends` to the left of the second. */
export function layOut(count: number, links: readonly Link[], ends: Link = [0, count - 1]): Point[] {
  const hops = hopsBetween(count, links);
  const starts = clamp(Math.floor(400 / Math.max(count, links.length)), 1, 12);
  const tries = Array.from({ length: starts }, (_, start) => relax(hops, start));
  const tangles = tries.map((places) => (starts > 1 ? crossings(places, links) : 0));
  const best = tries[tangles.indexOf(Math.min(...tangles))];
  return inUnitSquare(turned(best, [best[ends[0]], best[ends[1]]])).places;
}
