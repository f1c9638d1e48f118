// Bends each arc of a network round the nodes in its way, and finds a clear place on it for its number.
import type { Point } from './view';

export interface Box {
  at: Point;
  width: number;
  height: number;
}

/** A quadratic Bézier curve. */
export type Curve = readonly [from: Point, control: Point, to: Point];

export interface Route {
  /** From the rim of one node to the rim of the other. */
  curve: Curve;
  badge: Point;
}

interface Wish {
  from: number;
  to: number;
  badge: Omit<Box, 'at'>;
}

// How far an arc's middle lies from the straight line, and where along it the number stands: the best first.
const kBends = [0, 14, -14, 28, -28, 42, -42, 60, -60, 84, -84];
const kSpots = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78];
const kSamples = Array.from({ length: 41 }, (_, i) => i / 40);
const kLoop = { span: 12, bend: 30 };
// In square pixels of a covered number.
const kCost = { throughNode: 300, sameLane: 5000, bend: 2, offCentre: 30, crossedBadge: 12 };

const between = (a: Point, b: Point, share: number): Point => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
];

/** The curve's blossom: a point of it where s = t, and else the control of its part from s to t. */
const blossom = ([from, control, to]: Curve, s: number, t = s): Point =>
  between(between(from, control, s), between(control, to, s), t);

const holds = ({ at, width, height }: Box, [x, y]: Point, margin: number): boolean =>
  Math.hypot(Math.max(0, Math.abs(x - at[0]) - (width - height) / 2), y - at[1]) < height / 2 + margin;

const overlap = (a: Box, b: Box): number =>
  Math.max(0, (a.width + b.width) / 2 + 2 - Math.abs(a.at[0] - b.at[0])) *
  Math.max(0, (a.height + b.height) / 2 + 2 - Math.abs(a.at[1] - b.at[1]));

/** Where the curve leaves the node that holds one of its ends, by bisection. */
function rimOf(node: Box, curve: Curve, end: 0 | 1): number {
  let [inside, outside]: number[] = [end, 0.5];
  for (let round = 0; round < 9; round++) {
    const middle = (inside + outside) / 2;
    if (holds(node, blossom(curve, middle), 1)) inside = middle;
    else outside = middle;
  }
  return outside;
}

function bent(nodes: readonly Box[], { from, to }: Wish, bend: number): Curve {
  let [start, end] = [nodes[from].at, nodes[to].at];
  if (from === to) {
    [start, end] = [-kLoop.span, kLoop.span].map((shift): Point => [start[0] + shift, start[1]]);
    bend += bend < 0 ? -kLoop.bend : kLoop.bend;
  }
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  // Both directions between two nodes measure their bends to the same side.
  const reach = ((from > to ? -2 : 2) * bend) / (Math.hypot(dx, dy) || 1);
  const [x, y] = between(start, end, 0.5);
  const whole: Curve = [start, [x + reach * dy, y - reach * dx], end];
  const [first, last] = [rimOf(nodes[from], whole, 0), rimOf(nodes[to], whole, 1)];
  return [blossom(whole, first), blossom(whole, first, last), blossom(whole, last)];
}

const least = <T extends { cost: number }>(options: readonly T[]): T =>
  options.reduce((best, option) => (option.cost < best.cost ? option : best));

/** Nodes are boxes with round ends. Everything keeps within `size` where it can. */
export function routeArcs(nodes: readonly Box[], arcs: readonly Wish[], size: Point): Route[] {
  const pairOf = ({ from, to }: Wish): string => String([from, to].sort());
  const isOutside = ([x, y]: Point): boolean => x < 12 || y < 10 || x > size[0] - 12 || y > size[1] - 10;
  const lanes = new Map<string, number[]>();
  const curves = arcs.map((arc) => {
    const taken = lanes.get(pairOf(arc)) ?? [];
    const sharing = arcs.filter((other) => pairOf(other) === pairOf(arc)).length;
    const others = nodes.filter((_, node) => node !== arc.from && node !== arc.to);
    const { bend, curve } = least(
      // An even number of arcs between two nodes lie to both sides of the straight line.
      kBends.slice(sharing % 2 === 0 ? 1 : 0).map((bend) => {
        const curve = bent(nodes, arc, bend);
        const points = kSamples.map((t) => blossom(curve, t));
        const blocked = points.filter((at) => isOutside(at) || others.some((node) => holds(node, at, 8)));
        const crowded = taken.filter((other) => Math.abs(other - bend) < 20);
        const cost = kCost.throughNode * blocked.length + kCost.sameLane * crowded.length;
        return { bend, curve, cost: cost + kCost.bend * Math.abs(bend) };
      }),
    );
    lanes.set(pairOf(arc), [...taken, bend]);
    return curve;
  });

  const trails = curves.map((curve) => kSamples.map((t) => blossom(curve, t)));
  const boxes = [...nodes];
  return curves.map((curve, arc) => {
    const passing = trails.filter((_, other) => other !== arc).flat();
    const { box } = least(
      kSpots.map((t) => {
        const box = { ...arcs[arc].badge, at: blossom(curve, t) };
        const covered = boxes.reduce((sum, other) => sum + overlap(box, other), 0);
        const crossed = passing.filter((at) => holds(box, at, 3)).length;
        return { box, cost: covered + kCost.crossedBadge * crossed + kCost.offCentre * Math.abs(t - 0.5) };
      }),
    );
    boxes.push(box);
    return { curve, badge: box.at };
  });
}
