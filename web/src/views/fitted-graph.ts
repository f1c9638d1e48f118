// Draws an author's own graph, fitted to the column so that nothing overlaps. Writing keeps its size at every zoom,
// as on a map: what has no room is left off, and comes back as the reader zooms in. This file brings the layout
// library with it, so a figure imports it only once an author has given a graph.
import { sum } from 'd3-array';
import type { TemplateResult } from 'lit';

import { clamp, count } from '../figure/format';
import {
  boxesOf,
  coursesOf,
  headsOf,
  kLineHeight,
  onSheet,
  piecesOf,
  placeBadges,
  placeLabels,
  reachOf,
  type Arrangement,
  type Label,
} from './arrange';
import { badgeSize } from './badge';
import { squaredDistance, type Box, type Size } from './geometry';
import { GraphView, type Graph } from './graph';
import { spread, type Footprint, type Link } from './layout';
import { Latest, viewOf, type Point } from './view';
import { Zoom } from './zoom';

export interface FittedGraph extends Graph {
  /** The edges to lay out by. Give them if `edges` changes from step to step, so that the nodes stay still. */
  links?: readonly Link[];
  /** The longest text that an edge will show. Room is kept for it, so that the nodes stay still. */
  longestBadge?: string;
  /** Keeps the nodes where `at` has them, in a drawing of this height over width. */
  aspect?: number;
  /** Nodes that stay where `at` has them while the rest make room. */
  pinned?: readonly number[];
  /** Pins every node, unless that would leave a name or a number with no room. */
  firm?: boolean;
}

type Name = Size & { lines: readonly string[] };

/** Where the nodes stand before any zoom. */
interface Plan extends Size {
  places: Point[];
}

const kNameWidth = 84;
const kMostLines = 4;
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
// A name or a number with no room counts as this many faults.
const kLeftOff = 10;

const linksOf = ({ links, edges }: FittedGraph): readonly Link[] =>
  links ?? edges.filter(({ stub }) => !stub).map(({ a, b }) => [a, b]);

/** A name may stand at the middle of a node's side, or slide along it. At a corner it would seem to name no node. */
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

function arrange(graph: FittedGraph, names: readonly Name[], plan: Plan, zoom: number): Arrangement {
  const usual = graph.radius ?? kRadius;
  const sheet = { width: Math.floor(plan.width * zoom), height: Math.floor(plan.height * zoom) };
  const margin: Point = [usual + kRim, usual + kRim];
  const planned = resized(plan, sheet, usual + kRim).places;
  const radius = radiusFor(planned, usual);
  const places = graph.nodes.map(({ movedTo }, i) =>
    movedTo ? onSheet(movedTo, sheet, margin) : planned[i],
  );
  const nodes = boxesOf(graph, places, radius, kRim);
  const courses = coursesOf(graph, places, radius, sheet);
  const pieces = graph.edges.flatMap((edge, e) => piecesOf(edge, courses[e]));
  const heads = headsOf(graph, courses);
  // Names choose first, so that they stay still while the numbers change.
  const nameLabels = names.map((name, i) =>
    name.width > 0 ? { ...nameLabel(name, nodes[i], sheet), heads } : undefined,
  );
  const nameBoxes = placeLabels(nameLabels, nodes, pieces, sheet, true);
  const captions = nameBoxes.map(
    (box, i) => box && { lines: names[i].lines, at: [box.x - nodes[i].x, box.y - nodes[i].y] as const },
  );
  const taken = [...nodes, ...nameBoxes.filter((box) => box !== undefined)];
  const badges = placeBadges(graph, courses, taken, sheet, true);
  return { ...sheet, zoom, radius, margin, places, courses, captions, badges };
}

/** How many names and numbers had no room. */
const leftOff = ({ nodes, edges }: Graph, { captions, badges }: Arrangement): number =>
  nodes.filter(({ name }, i) => name && !captions[i]).length +
  edges.filter(({ badge, hidden }, e) => badge && !hidden && !badges[e]).length;

/** What is wrong with a plan, when every edge shows its longest text. */
function faultsOf(graph: FittedGraph, names: readonly Name[], plan: Plan): number {
  const badge = { text: graph.longestBadge ?? '' };
  const links = linksOf(graph);
  const edges = [
    ...graph.edges.filter(({ stub }) => stub),
    ...links.map(([a, b]) => ({ a, b, arrow: graph.edges.at(0)?.arrow, strength: 0, tip: '' })),
  ];
  const nodes = graph.nodes.map((node) => ({ ...node, movedTo: undefined }));
  const fullest = { ...graph, nodes, edges: edges.map((edge) => ({ ...edge, badge })) };
  const arranged = arrange(fullest, names, plan, 1);
  const { places, radius } = arranged;
  const runsUnder = ([a, b]: Link): boolean =>
    places.some(
      ([x, y], i) => i !== a && i !== b && squaredDistance([places[a], places[b]], x, y) < radius ** 2,
    );
  const shrunk = (graph.radius ?? kRadius) - radius;
  return kLeftOff * leftOff(fullest, arranged) + links.filter(runsUnder).length + shrunk;
}

function planAsGiven({ nodes, radius = kRadius }: FittedGraph, aspect: number, width: number): Plan {
  const [padX, padY] = [radius + 2 * kRim, radius + 3 * kLineHeight];
  const down = Math.min(aspect * (width - 2 * padX), kOverviewHeight);
  const across = aspect > 0 ? down / aspect : width - 2 * padX;
  const places = nodes.map(({ at: [x, y] }): Point => [width / 2 + (x - 0.5) * across, padY + y * down]);
  return { width, height: Math.ceil(down + 2 * padY), places };
}

/** The least height at which all is clear, or else the clearest. */
function planFor(graph: FittedGraph, names: readonly Name[], width: number): Plan {
  if (graph.aspect !== undefined) return planAsGiven(graph, graph.aspect, width);
  const { radius = kRadius } = graph;
  const nodes = graph.nodes.map((node, i): Footprint => {
    const hasStub = graph.edges.some(({ a, stub }) => stub && a === i);
    const pinned = graph.firm || (graph.pinned?.includes(i) ?? false);
    return {
      at: node.at,
      side: Math.max((pinned ? reachOf(node, radius) : radius) + kRim, names[i].width / 2),
      up: radius + kRim + (hasStub ? kStubRoom : 0),
      down: radius + kRim + names[i].height,
      pinned,
    };
  });
  const badge = badgeSize({ text: graph.longestBadge ?? '' });
  const area = sum(nodes, ({ side, up, down }) => (2 * side + badge.width) * (up + down + badge.height));
  const isLarge = nodes.length > kMostInFull;
  let best: { plan: Plan; faults: number } | undefined;
  for (const roominess of isLarge ? [2] : kRoominess) {
    const needed = Math.max(roominess * area, graph.area ?? 0) / width;
    const least = kLeastHeight + 45 * roominess * Math.sqrt(nodes.length);
    const height = Math.round(clamp(needed, least, isLarge ? kOverviewHeight : kMostHeight));
    // A graph too large for the column is laid out on a wider sheet, which zooming in brings back.
    const scale = Math.max(1, Math.sqrt(needed / height));
    const sheet = { width: width * scale, height: height * scale };
    const places = spread(nodes, linksOf(graph), { ...sheet, radius, badge: badge.width });
    const plan = resized({ ...sheet, places }, { width, height }, radius + kRim);
    const faults = faultsOf(graph, names, plan);
    if (!best || faults < best.faults) best = { plan, faults };
    if (faults === 0) break;
  }
  return graph.firm && best!.faults >= kLeftOff
    ? planFor({ ...graph, firm: false }, names, width)
    : best!.plan;
}

/** Breaks a name into lines, between words where it can. A name of too many lines is cut short. */
function wrap(name: string, measure: (text: string) => number): string[] {
  const words = name.replace(/\s+/g, ' ').split(/(?<=[ _/-])/);
  const pieces = words.flatMap((word) => (measure(word) > 1.5 * kNameWidth ? [...word] : [word]));
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = (lines.at(-1) ?? '') + piece;
    if (lines.length > 0 && measure(longer.trimEnd()) <= kNameWidth) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  const kept = lines.slice(0, kMostLines).map((line) => line.trim());
  return lines.length > kMostLines ? [...kept.slice(0, -1), `${kept.at(-1)}…`] : kept;
}

class FittedGraphView extends GraphView {
  private readonly zoom = new Zoom(this);
  private readonly ruler = document.createElement('canvas').getContext('2d');
  private readonly planned = new Latest<Plan>();

  private names({ nodes }: FittedGraph): Name[] {
    const { ruler } = this;
    if (ruler) ruler.font = `600 12px ${getComputedStyle(this).fontFamily}`;
    // The figure's digits are all as wide as a 0, which a canvas cannot be told.
    const measure = (text: string): number => ruler?.measureText(text.replace(/\d/g, '0')).width ?? 0;
    return nodes.map(({ name }) => {
      if (!name) return { lines: [], width: 0, height: 0 };
      const lines = wrap(name, measure);
      return { lines, width: Math.max(...lines.map(measure)) + 4, height: lines.length * kLineHeight + 2 };
    });
  }

  protected override layOut(graph: FittedGraph, width: number): TemplateResult {
    const names = this.names(graph);
    const { nodes, radius, aspect, longestBadge } = graph;
    const layout = JSON.stringify([names, nodes.map(({ at }) => at), linksOf(graph)]);
    const plan = this.planned.of([layout, width, radius, aspect, longestBadge], () =>
      planFor(graph, names, width),
    );
    const { factor } = this.zoom;
    const arrangement = this.arranged.of([this.scene, plan, factor], () =>
      arrange(graph, names, plan, factor),
    );
    const hidden = leftOff(graph, arrangement);
    const note =
      hidden > 0 ? `Zoom in for ${count(hidden, 'more name or number', 'more names and numbers')}.` : '';
    return this.zoom.render(this.paint(graph, arrangement), plan.height, note);
  }
}

/** Takes the places of `layOut` as its nodes' `at`. It finds its own height, and pays no heed to `shape`. */
export const fittedGraph = viewOf<FittedGraph>('fitted-graph', FittedGraphView);
