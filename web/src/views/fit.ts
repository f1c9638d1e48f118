// Fits any graph to a column so that nothing overlaps. Writing keeps its size at every zoom, as on a map: what has
// no room is left off, and comes back as the reader zooms in.
import { clamp } from '../figure/format';
import { squaredDistance, type Segment } from './geometry';
import { kLineHeight, reachOf, type Arrangement, type Graph, type GraphEdge } from './graph';
import { placeLabels, type Box, type Label, type Size } from './labels';
import type { Link } from './layout';
import { spread, type Footprint } from './spread';
import type { Point } from './view';
import { badgeSize } from './weight-badge';

export interface FittedGraph extends Graph {
  /** The edges to lay out by. Give them if `edges` changes from step to step, so that the nodes stay still. */
  links?: readonly Link[];
  /** The longest text that an edge will show, for the same reason. */
  longestBadge?: string;
  /** Keeps the nodes where `at` has them, in a drawing of this height over width. */
  aspect?: number;
  /** Nodes that stay where `at` has them while the rest make room. */
  pinned?: readonly number[];
}

export type Name = Size & { lines: readonly string[] };

/** Where the nodes stand before any zoom. */
export interface Plan extends Size {
  places: Point[];
}

const kRadius = 20;
const kLeastRadius = 4;
// A ring, or a cross on a node, sticks out by this much.
const kRim = 4;
const kStubRoom = 24;
const kLeastHeight = 170;
const kMostHeight = 1300;
// Ever more room for each node, as a multiple of what it and an edge's number take.
const kRoominess = [1.3, 1.4, 1.5, 1.65, 1.8, 2, 2.2, 2.4, 2.7];
// A larger graph opens as an overview, and takes too long to plan more than once.
const kMostInFull = 30;
const kOverviewHeight = 760;
// Shares of the way along an edge, best first.
const kAlongEdge = Array.from({ length: 19 }, (_, i) => 0.5 + 0.04 * Math.ceil(i / 2) * (-1) ** i);
const kTurns = Array.from({ length: 16 }, (_, i) => (Math.PI / 8) * Math.ceil(i / 2) * (-1) ** i);

export const linksOf = ({ links, edges }: FittedGraph): readonly Link[] =>
  links ?? edges.filter(({ stub }) => !stub).map(({ a, b }) => [a, b]);

/** The centre of a box that just clears a node, in the given direction. */
function beside(node: Box, { width, height }: Size, angle: number, gap: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const across = ((node.width + width) / 2 + gap) / Math.abs(cos);
  const down = ((node.height + height) / 2 + gap) / Math.abs(sin);
  return [node.x + cos * Math.min(across, down), node.y + sin * Math.min(across, down)];
}

/** Square to a side of the node, or slid along it. At a corner a name would seem to belong to no node. */
function nameLabel(name: Name, node: Box, sheet: Size): Label {
  const [across, down] = [(node.width + name.width) / 2 + 1.5, (node.height + name.height) / 2 + 1.5];
  const offsets = [0, -1, 1].flatMap((slide) => [
    [(slide * name.width) / 2, down],
    [(slide * name.width) / 2, -down],
    [across, (slide * node.height) / 3],
    [-across, (slide * node.height) / 3],
  ]);
  const inside = (x: number): number => clamp(x, name.width / 2 + 1, sheet.width - name.width / 2 - 1);
  return { ...name, spots: offsets.map(([x, y]) => [inside(node.x + x), node.y + y]), node };
}

function badgeLabel({ badge, stub }: GraphEdge, own: Segment, node: Box): Label | undefined {
  if (!badge) return undefined;
  const size = badgeSize(badge);
  const [[x, y], [toX, toY]] = own;
  const angle = Math.atan2(toY - y, toX - x);
  if (stub) return { ...size, own, spots: kTurns.map((turn) => beside(node, size, angle + turn, 5)) };
  const spots = kAlongEdge.map((share): Point => [x + share * (toX - x), y + share * (toY - y)]);
  return { ...size, own, spots };
}

/** The largest nodes, up to their usual size, of which no two touch. */
function radiusFor(places: readonly Point[], usual: number): number {
  const gaps = places.map(([x, y], i) =>
    Math.min(...places.slice(0, i).map((other) => Math.max(Math.abs(x - other[0]), Math.abs(y - other[1])))),
  );
  return clamp(Math.min(...gaps) / 2 - 2, kLeastRadius, usual);
}

/** Stretches a plan over another size. The margins stay as they are, since the nodes do. */
function resized(plan: Plan, { width, height }: Size, margin: number): Plan {
  const stretch = (at: number, from: number, to: number): number =>
    margin + ((at - margin) * (to - 2 * margin)) / (from - 2 * margin);
  const places = plan.places.map(([x, y]): Point => [
    stretch(x, plan.width, width),
    stretch(y, plan.height, height),
  ]);
  return { width, height, places };
}

export function arrange(graph: FittedGraph, names: readonly Name[], plan: Plan, zoom: number): Arrangement {
  const usual = graph.radius ?? kRadius;
  const sheet = { width: Math.floor(plan.width * zoom), height: Math.floor(plan.height * zoom) };
  const { places } = resized(plan, sheet, usual + kRim);
  const radius = radiusFor(places, usual);
  const nodes = places.map(([x, y], i): Box => {
    return { x, y, width: 2 * (reachOf(graph.nodes[i], radius) + kRim), height: 2 * (radius + kRim) };
  });
  const segments = graph.edges.map(({ a, b }): Segment => [places[a], places[b]]);
  const drawn = segments.filter((_, e) => !graph.edges[e].stub);
  // Names choose first, so that they stay still while the numbers change.
  const nameLabels = names.map((name, i) => (name.width > 0 ? nameLabel(name, nodes[i], sheet) : undefined));
  const nameBoxes = placeLabels(nameLabels, nodes, drawn, sheet);
  const taken = [...nodes, ...nameBoxes.filter((box) => box !== undefined)];
  const badgeLabels = graph.edges.map((edge, e) => badgeLabel(edge, segments[e], nodes[edge.a]));
  return {
    ...sheet,
    zoom,
    radius,
    places,
    captions: nameBoxes.map(
      (box, i) => box && { lines: names[i].lines, at: [box.x - nodes[i].x, box.y - nodes[i].y] },
    ),
    badges: placeLabels(badgeLabels, taken, drawn, sheet).map((box) => box && [box.x, box.y]),
  };
}

/** How many names and numbers had no room. */
export const leftOff = ({ nodes, edges }: Graph, { captions, badges }: Arrangement): number =>
  nodes.filter(({ name }, i) => name && !captions[i]).length +
  edges.filter(({ badge }, e) => badge && !badges[e]).length;

/** What is wrong with a plan, when every edge shows its longest text. */
function faultsOf(graph: FittedGraph, names: readonly Name[], plan: Plan): number {
  const badge = { text: graph.longestBadge ?? '' };
  const links = linksOf(graph);
  const edges = [
    ...graph.edges.filter(({ stub }) => stub),
    ...links.map(([a, b]) => ({ a, b, strength: 0, tip: '' })),
  ];
  const fullest = { ...graph, edges: edges.map((edge) => ({ ...edge, badge })) };
  const arranged = arrange(fullest, names, plan, 1);
  const { places, radius } = arranged;
  const runsUnder = ([a, b]: Link): boolean =>
    places.some(
      ([x, y], i) => i !== a && i !== b && squaredDistance([places[a], places[b]], x, y) < radius ** 2,
    );
  const shrunk = (graph.radius ?? kRadius) - radius;
  return 10 * leftOff(fullest, arranged) + links.filter(runsUnder).length + shrunk;
}

function planAsGiven({ nodes, radius = kRadius }: FittedGraph, aspect: number, width: number): Plan {
  const [padX, padY] = [radius + 2 * kRim, radius + 3 * kLineHeight];
  const down = Math.min(aspect * (width - 2 * padX), kOverviewHeight);
  const across = aspect > 0 ? down / aspect : width - 2 * padX;
  const places = nodes.map(({ at: [x, y] }): Point => [width / 2 + (x - 0.5) * across, padY + y * down]);
  return { width, height: Math.ceil(down + 2 * padY), places };
}

/** The least height at which all is clear, or else the clearest. */
export function planFor(graph: FittedGraph, names: readonly Name[], width: number): Plan {
  if (graph.aspect !== undefined) return planAsGiven(graph, graph.aspect, width);
  const { radius = kRadius } = graph;
  const nodes = graph.nodes.map((node, i): Footprint => {
    const hasStub = graph.edges.some(({ a, stub }) => stub && a === i);
    const pinned = graph.pinned?.includes(i) ?? false;
    return {
      at: node.at,
      side: Math.max((pinned ? reachOf(node, radius) : radius) + kRim, names[i].width / 2),
      up: radius + kRim + (hasStub ? kStubRoom : 0),
      down: radius + kRim + names[i].height,
      pinned,
    };
  });
  const badge = badgeSize({ text: graph.longestBadge ?? '' });
  const area = nodes.reduce(
    (sum, { side, up, down }) => sum + (2 * side + badge.width) * (up + down + badge.height),
    0,
  );
  const isLarge = nodes.length > kMostInFull;
  let best: { plan: Plan; faults: number } | undefined;
  for (const roominess of isLarge ? [2] : kRoominess) {
    const needed = (roominess * area) / width;
    const height = Math.round(
      clamp(
        needed,
        kLeastHeight + 45 * roominess * Math.sqrt(nodes.length),
        isLarge ? kOverviewHeight : kMostHeight,
      ),
    );
    // A graph too large for the column is laid out on a wider sheet, which zooming in brings back.
    const scale = Math.max(1, Math.sqrt(needed / height));
    const sheet = { width: width * scale, height: height * scale };
    const places = spread(nodes, linksOf(graph), { ...sheet, radius, badge: badge.width });
    const plan = resized({ ...sheet, places }, { width, height }, radius + kRim);
    const faults = faultsOf(graph, names, plan);
    if (!best || faults < best.faults) best = { plan, faults };
    if (faults === 0) break;
  }
  return best!.plan;
}
