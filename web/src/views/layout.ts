// Places for the nodes of any graph, by stress minimisation (Kamada and Kawai, 1989): d3-force pulls every pair of
// nodes towards a distance that grows with the number of edges between them. Stock figures must not import this.
import { sum } from 'd3-array';
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';

import { clamp } from '../figure/format';
import { cross, nearestOn, type Segment, type Size } from './geometry';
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
  return nodes.map(centreOf);
}

function crossings(places: readonly Point[], links: readonly Link[]): number {
  const segments = links.map(([a, b]): Segment => [places[a], places[b]]);
  return sum(segments, (one, i) => segments.slice(0, i).filter((other) => cross(one, other)).length);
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

const kSweeps = 8;

/**
 * If every arc leads one step further from the source, as in a matching, the nodes stand in a column for each step.
 * Each column is sorted by the mean height of its nodes' neighbours (Sugiyama, Tagawa and Toda, 1981).
 */
export function inLayers(count: number, arcs: readonly Link[], [source, sink]: Link): Point[] | undefined {
  const steps = hopsBetween(count, arcs)[source];
  const isLayered = arcs.every(([from, to]) => steps[to] === steps[from] + 1);
  if (!isLayered || !steps.every((own, node) => own < steps[sink] || node === sink)) return undefined;
  const heights = steps.map((_, node) => node / count);
  const pull = (node: number): number => {
    const neighbours = arcs.flatMap(([a, b]) => (a === node ? b : b === node ? a : []));
    return sum(neighbours, (other) => heights[other]) / (neighbours.length || 1);
  };
  const columns = [...new Set(steps)].map((step) => [...steps.keys()].filter((node) => steps[node] === step));
  for (let sweep = 0; sweep < kSweeps; sweep++) {
    for (const column of columns) {
      column.sort((one, other) => pull(one) - pull(other));
      column.forEach((node, rank) => (heights[node] = column.length > 1 ? rank / (column.length - 1) : 0.5));
    }
  }
  return steps.map((own, node) => [own / steps[sink], heights[node]]);
}

// Moves the nodes of a layout, in pixels, until each has room for its name and each edge for its number.

/** A node, with how far it and its name reach from its centre. */
export interface Footprint {
  /** In the unit square. */
  at: Point;
  side: number;
  up: number;
  down: number;
  pinned: boolean;
}

interface Sheet extends Size {
  radius: number;
  /** The width of an edge's number. */
  badge: number;
}

type Body = Footprint & { x: number; y: number; vx: number; vy: number };

const kSpreadTicks = 260;
const kGap = 6;
const kBadgeHeight = 18;

const centreOf = ({ x, y }: { x: number; y: number }): Point => [x, y];

function push(body: Body, x: number, y: number): void {
  body.vx += x;
  body.vy += y;
}

/** Pushes overlapping footprints apart, by as much as their smaller overlap. */
function part(bodies: Body[]): void {
  for (const [i, one] of bodies.entries()) {
    for (const other of bodies.slice(0, i)) {
      const [dx, dy] = [one.x - other.x, one.y - other.y];
      const across = one.side + other.side + kGap - Math.abs(dx);
      const down = (dy > 0 ? one.up + other.down : one.down + other.up) + kGap - Math.abs(dy);
      if (across <= 0 || down <= 0) continue;
      const share = (0.5 * Math.min(across, down)) / (Math.hypot(dx, dy) || 1);
      const [x, y] = dx === 0 && dy === 0 ? [share, 0] : [dx * share, dy * share];
      push(one, x, y);
      push(other, -x, -y);
    }
  }
}

/** An edge grows until its number fits between its ends. */
function lengthen(bodies: Body[], links: readonly Link[], { radius, badge }: Sheet): void {
  for (const [a, b] of links) {
    const [dx, dy] = [bodies[a].x - bodies[b].x, bodies[a].y - bodies[b].y];
    const clear = 2 * radius + 3 * kGap;
    const grown = Math.max(Math.abs(dx) / (clear + badge), Math.abs(dy) / (clear + kBadgeHeight), 0.2);
    if (grown >= 1) continue;
    const share = 0.2 * (1 / grown - 1);
    push(bodies[a], dx * share, dy * share);
    push(bodies[b], -dx * share, -dy * share);
  }
}

/** An edge that ran under a node would seem to end there. */
function clearEdges(bodies: Body[], links: readonly Link[], { radius }: Sheet): void {
  const clear = radius + 2 * kGap;
  for (const [a, b] of links) {
    const [from, to] = [bodies[a], bodies[b]];
    const segment: Segment = [centreOf(from), centreOf(to)];
    for (const body of bodies) {
      if (body === from || body === to) continue;
      const [x, y] = nearestOn(segment, body.x, body.y);
      const distance = Math.hypot(body.x - x, body.y - y);
      if (distance >= clear || distance === 0) continue;
      const share = (0.25 * (clear - distance)) / distance;
      const [dx, dy] = [(body.x - x) * share, (body.y - y) * share];
      push(body, dx, dy);
      for (const end of [from, to]) push(end, -dx / 2, -dy / 2);
    }
  }
}

/** The centres of the nodes on the sheet. */
export function spread(nodes: readonly Footprint[], links: readonly Link[], sheet: Sheet): Point[] {
  const inside = ({ side, up, down }: Footprint, x: number, y: number): Point => [
    clamp(x, side + kGap, sheet.width - side - kGap),
    clamp(y, up + kGap, sheet.height - down - kGap),
  ];
  const homes = nodes.map((node): Point => {
    const [[left, top], [right, bottom]] = [inside(node, 0, 0), inside(node, Infinity, Infinity)];
    return [left + node.at[0] * (right - left), top + node.at[1] * (bottom - top)];
  });
  const bodies = nodes.map((node, i): Body => ({ ...node, x: homes[i][0], y: homes[i][1], vx: 0, vy: 0 }));
  const roomEach = (sheet.width * sheet.height) / nodes.length;
  const repulsion = forceManyBody().strength(-roomEach / 30);
  // The library's forces fade as it cools. Ours do not, and so have the last word.
  const simulation = forceSimulation(bodies)
    .stop()
    .force('x', forceX((_, i) => homes[i][0]).strength(0.12))
    .force('y', forceY((_, i) => homes[i][1]).strength(0.12))
    .force('apart', repulsion.distanceMax(1.3 * Math.sqrt(roomEach)))
    .force('part', () => part(bodies))
    .force('lengthen', () => lengthen(bodies, links, sheet))
    // In a dense graph no node can get clear of every edge, and trying would undo the rest.
    .force('clear', () => clearEdges(bodies, links.length > 3 * nodes.length ? [] : links, sheet));
  for (let tick = 0; tick < kSpreadTicks; tick++) {
    simulation.tick();
    bodies.forEach((body, i) => ([body.x, body.y] = body.pinned ? homes[i] : inside(body, body.x, body.y)));
  }
  return bodies.map(centreOf);
}
