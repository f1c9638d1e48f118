// Where the parts of a graph go, in pixels: the course of each edge, and a place for each name and number.
import { clamp } from '../figure/format';
import { badgeSize } from './badge';
import { along, blossom, cross, type Bezier, type Box, type Segment, type Size } from './geometry';
import type { Graph, GraphEdge, GraphNode } from './graph';
import type { Point } from './view';

/** A node's name. Its centre `at` is measured from the node's. */
export interface Caption {
  lines: readonly string[];
  at: Point;
}

/** A name or a badge with no place is left off. */
export interface Arrangement extends Size {
  zoom: number;
  radius: number;
  /** Between the sides of the drawing and the unit square in which nodes move. */
  margin: Point;
  places: readonly Point[];
  courses: readonly Bezier[];
  captions: readonly (Caption | undefined)[];
  badges: readonly (Point | undefined)[];
}

export const kLineHeight = 14;
const kMostHeight = 460;
// Shares of the way along an edge, best first.
const kAlongEdge = Array.from({ length: 19 }, (_, i) => 0.5 + 0.04 * Math.ceil(i / 2) * (-1) ** i);
const kTurns = Array.from({ length: 16 }, (_, i) => (Math.PI / 8) * Math.ceil(i / 2) * (-1) ** i);
// How far the middle of an arrow may lie from the straight line, best first.
const kBends = [0, 14, -14, 28, -28, 42, -42, 60, -60, 84, -84];
const kSamples = Array.from({ length: 41 }, (_, i) => i / 40);
const kLoop = { span: 12, bend: 34 };
// The price of a course is its bend in pixels, plus these.
const kCost = { blockedSample: 150, sameLane: 2500 };

/** Half of a node's width. */
export const reachOf = ({ square, text = '' }: GraphNode, radius: number): number =>
  square ? Math.max(radius, Math.min(4 * text.length, 1.4 * radius)) : radius;

export const onSheet = ([x, y]: Point, { width, height }: Size, [left, top]: Point): Point => [
  left + x * (width - 2 * left),
  top + y * (height - 2 * top),
];

const distance = (one: Point, other: Point): number => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** An arrow from the rim of one node to the rim of another, or round to the same one. */
function bent(places: readonly Point[], { a, b }: GraphEdge, radius: number, bend: number): Bezier {
  let [start, end] = [places[a], places[b]];
  if (a === b) {
    [start, end] = [-kLoop.span, kLoop.span].map((shift): Point => [start[0] + shift, start[1]]);
    bend += bend < 0 ? -kLoop.bend : kLoop.bend;
  }
  // Both directions between two nodes measure their bends to the same side.
  const reach = ((a > b ? -2 : 2) * bend) / (distance(start, end) || 1);
  const [x, y] = along([start, end], 0.5);
  const whole: Bezier = [start, [x + reach * (end[1] - start[1]), y - reach * (end[0] - start[0])], end];
  // Where the curve leaves the node at one of its ends, by bisection.
  const rim = (node: number, inside: number, outside = 0.5): number => {
    while (Math.abs(outside - inside) > 1e-3) {
      const middle = (inside + outside) / 2;
      if (distance(blossom(whole, middle), places[node]) <= radius) inside = middle;
      else outside = middle;
    }
    return outside;
  };
  const [first, last] = [rim(a, 0), rim(b, 1)];
  return [blossom(whole, first), blossom(whole, first, last), blossom(whole, last)];
}

/** An edge runs straight. An arrow bends round the nodes in its way, and away from others between the same two. */
export function coursesOf({ edges }: Graph, places: readonly Point[], radius: number, sheet: Size): Bezier[] {
  const pairOf = ({ a, b }: GraphEdge): string => String([a, b].sort());
  const lanes = new Map<string, number[]>();
  return edges.map((edge) => {
    const { a, b } = edge;
    if (!edge.arrow) return [places[a], along([places[a], places[b]], 0.5), places[b]];
    const isBlocked = ([x, y]: Point): boolean =>
      Math.min(x, y, sheet.width - x, sheet.height - y) < 11 ||
      places.some((place, node) => node !== a && node !== b && distance(place, [x, y]) < radius + 8);
    const taken = lanes.get(pairOf(edge)) ?? [];
    // An even number of arrows between two nodes lie to both sides of the straight line.
    const sharing = edges.filter((other) => pairOf(other) === pairOf(edge)).length;
    const bends = kBends.slice(sharing % 2 === 0 ? 1 : 0);
    const courses = bends.map((bend) => bent(places, edge, radius, bend));
    const prices = bends.map((bend, i) => {
      const blocked = kSamples.filter((t) => isBlocked(blossom(courses[i], t)));
      const crowded = taken.filter((other) => Math.abs(other - bend) < 20);
      return Math.abs(bend) + kCost.blockedSample * blocked.length + kCost.sameLane * crowded.length;
    });
    const best = prices.indexOf(Math.min(...prices));
    lanes.set(pairOf(edge), [...taken, bends[best]]);
    return courses[best];
  });
}

/** The straight pieces of an edge, which labels would rather not cover. */
export function piecesOf({ stub, arrow }: GraphEdge, course: Bezier): Segment[] {
  const pieces = stub ? 0 : arrow ? 3 : 1;
  return Array.from({ length: pieces }, (_, i) => [
    blossom(course, i / pieces),
    blossom(course, (i + 1) / pieces),
  ]);
}

/** The room that each node takes, with `rim` pixels to spare. */
export function boxesOf({ nodes }: Graph, places: readonly Point[], radius: number, rim: number): Box[] {
  const height = 2 * (radius + rim);
  return places.map(([x, y], i) => ({ x, y, width: 2 * (reachOf(nodes[i], radius) + rim), height }));
}

/** The centre of a box that just clears a node, in the given direction. */
function beside(node: Box, { width, height }: Size, angle: number, gap: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const across = ((node.width + width) / 2 + gap) / Math.abs(cos);
  const down = ((node.height + height) / 2 + gap) / Math.abs(sin);
  return [node.x + cos * Math.min(across, down), node.y + sin * Math.min(across, down)];
}

/** The room that the arrowheads take. */
export const headsOf = ({ edges }: Graph, courses: readonly Bezier[]): Box[] =>
  courses.filter((_, e) => edges[e].arrow).map(([, , [x, y]]) => ({ x, y, width: 16, height: 16 }));

/** A place for each edge's number. `obstacles` begins with the nodes' boxes, in order. */
export function placeBadges(
  graph: Graph,
  courses: readonly Bezier[],
  obstacles: readonly Box[],
  sheet: Size,
  mayOmit: boolean,
): (Point | undefined)[] {
  const { edges } = graph;
  const pieces = edges.map((edge, e) => piecesOf(edge, courses[e]));
  const labels = edges.map(({ a, badge, stub }, e): Label | undefined => {
    if (!badge) return undefined;
    const size = badgeSize(badge);
    const [[x, y], , [toX, toY]] = courses[e];
    const spots = stub
      ? kTurns.map((turn) => beside(obstacles[a], size, Math.atan2(toY - y, toX - x) + turn, 5))
      : kAlongEdge.map((share) => blossom(courses[e], share));
    return { ...size, own: pieces[e], spots };
  });
  const boxes = placeLabels(
    labels,
    [...obstacles, ...headsOf(graph, courses)],
    pieces.flat(),
    sheet,
    mayOmit,
  );
  return boxes.map((box) => box && [box.x, box.y]);
}

/** A short name goes on the corner away from the middle, clear of a grid's edges. A longer one goes above or below. */
function captionOf(
  { name, at: home, movedTo: [x, y] = home }: GraphNode,
  radius: number,
): Caption | undefined {
  if (!name) return undefined;
  const corner = 0.71 * (radius + 9);
  const at: Point =
    name.length <= 2
      ? [x > 0.5 ? corner : -corner, y > 0.5 ? corner : -corner]
      : [0, (y < 0.5 ? -1 : 1) * (radius + 12)];
  return { lines: [name], at };
}

/** For nodes whose places were chosen by hand, with their names in mind. */
export function arrangeAsGiven(graph: Graph, width: number): Arrangement {
  const { nodes, shape, area = 0, radius: usual = 18 } = graph;
  const height = Math.round(Math.max(area / width, clamp(width * shape[0], shape[1], kMostHeight)));
  const sheet = { width, height };
  // Leaves room for an edge between neighbours, whether they stand in a grid or a circle.
  const named = nodes.some(({ name }) => name);
  const radius = Math.min(usual, Math.sqrt((width * height) / nodes.length) / (named ? 4.6 : 3.6));
  const margin: Point = [radius + 12, radius + (named ? 26 : 12)];
  const places = nodes.map(({ at, movedTo }) => onSheet(movedTo ?? at, sheet, margin));
  const courses = coursesOf(graph, places, radius, sheet);
  const badges = placeBadges(graph, courses, boxesOf(graph, places, radius, 0), sheet, false);
  const captions = nodes.map((node) => captionOf(node, radius));
  return { ...sheet, zoom: 1, radius, margin, places, courses, badges, captions };
}

// Map labelling: each name or number takes the best of a few spots, clear of the nodes and of the other labels.

export interface Label extends Size {
  /** The places that its centre may take, best first. */
  spots: readonly Point[];
  /** The edge that it belongs on. */
  own?: readonly Segment[];
  /** The node that it names, which is one of the obstacles. */
  node?: Box;
  /** Arrowheads, which it covers only if it has no other spot. */
  heads?: readonly Box[];
}

const kGap = 1;
const kPasses = 3;
// A name this near to another node could be taken for that one's.
const kNear = 10;
// The price of a spot is its place in the list, plus these.
const kOverEdge = 8;
const kNearOther = 10;
const kOverMiddle = 30;
// This one is for each square pixel that a label shares with another, or with an obstacle.
const kOverlap = 1000;

/** The area that two boxes share, once they have grown by `gap`. */
const overlap = (one: Box, other: Box, gap = kGap): number =>
  Math.max(0, (one.width + other.width) / 2 + gap - Math.abs(one.x - other.x)) *
  Math.max(0, (one.height + other.height) / 2 + gap - Math.abs(one.y - other.y));

const crowding = (box: Box, others: readonly (Box | undefined)[]): number =>
  others.reduce((sum, other) => sum + (other ? overlap(box, other) : 0), 0);

function covers({ x, y, width, height }: Box, edge: Segment): boolean {
  const diagonal = (slope: number): Segment => [
    [x - width / 2, y - (slope * height) / 2],
    [x + width / 2, y + (slope * height) / 2],
  ];
  return cross(diagonal(1), edge) || cross(diagonal(-1), edge);
}

/** Where an edge's number would best go. */
function middleOf(edge: Segment): Box {
  const [x, y] = along(edge, 0.5);
  return { x, y, width: 0, height: 0 };
}

/** A box for each label. One with no clear spot is left off if `mayOmit`, and otherwise takes the least crowded. */
export function placeLabels(
  labels: readonly (Label | undefined)[],
  obstacles: readonly Box[],
  edges: readonly Segment[],
  sheet: Size,
  mayOmit: boolean,
): (Box | undefined)[] {
  const isFree = (box: Box): boolean =>
    Math.abs(2 * box.x - sheet.width) <= sheet.width - box.width &&
    Math.abs(2 * box.y - sheet.height) <= sheet.height - box.height &&
    crowding(box, obstacles) === 0;
  const choices = labels.map((label) => {
    if (!label) return [];
    const boxes = label.spots.map(([x, y]) => ({ x, y, width: label.width, height: label.height }));
    return (mayOmit ? boxes.filter(isFree) : boxes).map((box, rank) => {
      const covered = edges.filter((edge) => !label.own?.includes(edge) && covers(box, edge));
      const price = rank + kOverEdge * covered.length + kOverlap * crowding(box, obstacles);
      if (!label.node) return { box, price };
      const others = obstacles.filter((other) => other !== label.node && overlap(box, other, kNear) > 0);
      const middles = covered.filter((edge) => overlap(box, middleOf(edge), kNear) > 0);
      return {
        box,
        price:
          price +
          kNearOther * others.length +
          kOverMiddle * middles.length +
          crowding(box, label.heads ?? []),
      };
    });
  });

  // Each label in turn moves to its cheapest spot, given where the others are.
  const placed: (Box | undefined)[] = choices.map((own) => own.at(0)?.box);
  for (let pass = 0; pass < kPasses; pass++) {
    for (const [label, own] of choices.entries()) {
      placed[label] = undefined;
      const prices = own.map(({ box, price }) => price + kOverlap * crowding(box, placed));
      placed[label] = own[prices.indexOf(Math.min(...prices))]?.box;
    }
  }
  for (const [label, box] of placed.entries()) {
    if (mayOmit && box && crowding(box, placed.with(label, undefined)) > 0) placed[label] = undefined;
  }
  return placed;
}
