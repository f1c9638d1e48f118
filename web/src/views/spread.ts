// Moves the nodes of a layout, in pixels, until each has room for its name and each edge for its number.
import { forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';

import { clamp } from '../figure/format';
import { nearestOn } from './geometry';
import type { Link } from './layout';
import type { Point } from './view';

/** A node, with how far it and its name reach from its centre. */
export interface Footprint {
  /** In the unit square. */
  at: Point;
  side: number;
  up: number;
  down: number;
  pinned: boolean;
}

export interface Sheet {
  width: number;
  height: number;
  radius: number;
  /** The width of an edge's number. */
  badge: number;
}

type Body = Footprint & { x: number; y: number; vx: number; vy: number };

const kTicks = 260;
const kLeastEvened = 11;
const kGap = 6;
const kBadgeHeight = 18;

function push(body: Body, x: number, y: number): void {
  body.vx += x;
  body.vy += y;
}

/** Overlapping footprints part by the shorter way. */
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
    const segment = [
      [from.x, from.y],
      [to.x, to.y],
    ] as const;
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

/** A layout is crowded in its middle and empty in its corners. Halfway to its rank, a node is less of either. */
function evened(nodes: readonly Footprint[], { at, pinned }: Footprint, axis: number): number {
  if (pinned || nodes.length < kLeastEvened) return at[axis];
  const before = nodes.reduce((sum, other) => sum + (1 + Math.sign(at[axis] - other.at[axis])) / 2, -0.5);
  return (at[axis] + before / (nodes.length - 1)) / 2;
}

/** The centres of the nodes on the sheet. */
export function spread(nodes: readonly Footprint[], links: readonly Link[], sheet: Sheet): Point[] {
  const inside = ({ side, up, down }: Footprint, x: number, y: number): Point => [
    clamp(x, side + kGap, sheet.width - side - kGap),
    clamp(y, up + kGap, sheet.height - down - kGap),
  ];
  const homes = nodes.map((node): Point => {
    const [[left, top], [right, bottom]] = [inside(node, 0, 0), inside(node, Infinity, Infinity)];
    return [left + evened(nodes, node, 0) * (right - left), top + evened(nodes, node, 1) * (bottom - top)];
  });
  const bodies = nodes.map((node, i): Body => ({ ...node, x: homes[i][0], y: homes[i][1], vx: 0, vy: 0 }));
  const roomEach = (sheet.width * sheet.height) / nodes.length;
  // The library's forces fade as it cools. Ours do not, and so have the last word.
  const simulation = forceSimulation(bodies)
    .stop()
    .force('x', forceX((_, i) => homes[i][0]).strength(0.12))
    .force('y', forceY((_, i) => homes[i][1]).strength(0.12))
    .force(
      'apart',
      forceManyBody()
        .strength(-roomEach / 30)
        .distanceMax(1.3 * Math.sqrt(roomEach)),
    )
    .force('part', () => part(bodies))
    .force('lengthen', () => lengthen(bodies, links, sheet))
    // In a dense graph no node can get clear of every edge, and trying would undo the rest.
    .force('clear', () => clearEdges(bodies, links.length > 3 * nodes.length ? [] : links, sheet));
  for (let tick = 0; tick < kTicks; tick++) {
    simulation.tick();
    bodies.forEach((body, i) => ([body.x, body.y] = body.pinned ? homes[i] : inside(body, body.x, body.y)));
  }
  return bodies.map(({ x, y }) => [x, y]);
}
