// Nodes, edges and the cut between them.
import { html, nothing, svg, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';

import { define } from '../figure/define';
import { clamp } from '../figure/format';
import type { Tone } from '../figure/parts';
import { CutCurve, tintSides } from './cut-curve';
import type { Segment } from './geometry';
import { View, type Point } from './view';
import { placeBadges, weightBadge, type Badge } from './weight-badge';

export interface GraphNode {
  /** In the unit square. */
  at: Point;
  tip: string;
  name?: string;
  /** 0 or 1; anything else is drawn as undecided. */
  label?: number;
  /** A colour in place of its label's. */
  tone?: Tone;
  text?: string;
  /** A probability of 1, drawn as a ring. */
  share?: number;
  /** Its label is fixed. */
  square?: boolean;
  selected?: boolean;
  wrong?: boolean;
  press?: () => void;
}

export interface GraphEdge {
  a: number;
  b: number;
  /** From 0 to 1: how thick. */
  strength: number;
  tip: string;
  /** The share of the edge that carries flow. */
  filled?: number;
  badge?: Badge;
  /** Keeps the focus with this edge's badge as other edges come and go. */
  key?: string;
  /** Drawn from `a` only as far as its badge, in this colour. For edges to a node that nearly all others join. */
  stub?: Tone;
}

export interface Graph {
  label: string;
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  /** Height over width, and the least height in pixels. */
  shape: readonly [aspect: number, least: number];
  radius?: number;
  /** The side of each node, and whose cut it is. */
  cut?: { labels: ArrayLike<number>; tone: Tone } | undefined;
  /** Further cuts. One with a `side` runs a little towards the 1s (+1) or the 0s (−1). */
  guides?: readonly { labels: ArrayLike<number>; tone: Tone; mark: 'dashed' | 'dotted'; side?: -1 | 1 }[];
  /** Nodes along which something is moving. */
  route?: readonly number[] | undefined;
}

/** A name, and its centre from its node's. */
interface Caption {
  lines: readonly string[];
  at: Point;
}

/** Where the parts of a graph go, in pixels. A name or a badge with no place is left off. */
export interface Arrangement {
  width: number;
  height: number;
  zoom: number;
  radius: number;
  places: readonly Point[];
  captions: readonly (Caption | undefined)[];
  badges: readonly (Point | undefined)[];
}

export const kLineHeight = 14;
const kMostHeight = 460;
// More edges than this are short, and the cut needs no steering around them.
const kMostSteering = 60;

// Writing that would have to shrink further is left to the tooltip.
const kLeastScale = 0.5;

const toneOf = ({ label, tone }: GraphNode): string =>
  tone ?? (label === 1 ? 'on' : label === 0 ? 'off' : 'rule');

/** Half of a node's width. */
export const reachOf = ({ square, text = '' }: GraphNode, radius: number): number =>
  square ? Math.max(radius, Math.min(4 * text.length, 1.4 * radius)) : radius;
const thickness = ({ strength }: GraphEdge, radius: number): number => 1 + strength * Math.min(8, radius / 2);

function ring(share: number, radius: number): TemplateResult {
  const length = 2 * Math.PI * radius;
  return svg`<circle class="line off" r=${radius} stroke-width="4" />
    <circle class="on" fill="none" stroke="currentColor" r=${radius} stroke-width="4" transform="rotate(-90)"
      stroke-dasharray="${clamp(share, 0, 1) * length} ${length}" />`;
}

function drawNode(node: GraphNode, [x, y]: Point, radius: number, caption?: Caption): TemplateResult {
  const { label, share, press } = node;
  const core = share === undefined ? radius : radius - 4;
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    press?.();
  };
  const reach = reachOf(node, radius);
  const fit = Math.min(1, (node.square ? reach : core) / (3.5 * (node.text?.length || 1)));
  const [dx, dy] = [node.at[0] - 0.5, node.at[1] - 0.5];
  return svg`<g class="node" transform="translate(${x} ${y})" data-tip=${node.tip} role=${press ? 'button' : 'img'}
      tabindex=${press ? 0 : nothing} aria-label=${press ? nothing : node.tip} @click=${press} @keydown=${onKey}>
    <desc>${node.tip}</desc>
    ${caption?.lines.map(
      (line, i, { length }) =>
        svg`<text class="name halo ink" x=${caption.at[0]} y=${caption.at[1] + (i - (length - 1) / 2) * kLineHeight}>${line}</text>`,
    )}
    ${node.selected ? svg`<circle class="line ink dashed" r=${radius + 5} />` : nothing}
    ${
      node.square
        ? svg`<rect class="solid rimmed ${toneOf(node)}" x=${-reach} y=${-radius} width=${2 * reach} height=${2 * radius} rx="5" />`
        : svg`<circle class="solid paper" r=${radius} /><circle class="solid rimmed ${toneOf(node)}" r=${core} />
          ${share === undefined ? nothing : ring(share, radius - 1)}`
    }
    <text class=${label === 1 ? 'paper' : label === 0 || node.tone ? 'dark' : 'ink'} font-weight="600" transform="scale(${fit})">${fit < kLeastScale ? '' : node.text}</text>
    ${
      node.wrong
        ? svg`<g class="wrong" transform=${node.text ? `translate(${(dx > 0 ? -0.8 : 0.8) * radius} ${(dy > 0 ? -0.8 : 0.8) * radius})` : nothing}>
      <circle class="solid paper" r="8" /><path class="line ink" d="M-3 -3l6 6m0 -6l-6 6" /></g>`
        : nothing
    }
  </g>`;
}

/** A short name goes on the corner away from the middle, clear of a grid's edges. A longer one goes above or below. */
function captionOf({ name, at: [x, y] }: GraphNode, radius: number): Caption | undefined {
  if (!name) return undefined;
  const corner = 0.71 * (radius + 9);
  const at: Point =
    name.length <= 2
      ? [x > 0.5 ? corner : -corner, y > 0.5 ? corner : -corner]
      : [0, (y < 0.5 ? -1 : 1) * (radius + 12)];
  return { lines: [name], at };
}

/** For nodes whose places were chosen by hand, with their names in mind. */
function arrangeAsGiven({ nodes, edges, shape, radius: usual = 18 }: Graph, width: number): Arrangement {
  const height = Math.round(clamp(width * shape[0], shape[1], kMostHeight));
  // Leaves room for an edge between neighbours, whether they stand in a grid or a circle.
  const named = nodes.some(({ name }) => name);
  const radius = Math.min(usual, Math.sqrt((width * height) / nodes.length) / (named ? 4.6 : 3.6));
  const [padX, padY] = [radius + 12, radius + (named ? 26 : 12)];
  const places = nodes.map(({ at }): Point => [
    padX + at[0] * (width - 2 * padX),
    padY + at[1] * (height - 2 * padY),
  ]);
  const badges = placeBadges(
    edges.map(({ a, b, badge }) => ({ segment: [places[a], places[b]] as Segment, badge })),
    places,
    radius,
  );
  return {
    width,
    height,
    zoom: 1,
    radius,
    places,
    badges,
    captions: nodes.map((node) => captionOf(node, radius)),
  };
}

export class GraphView extends View<Graph> {
  private readonly curves: CutCurve[] = [];

  protected draw(graph: Graph, width: number): TemplateResult {
    return this.paint(graph, arrangeAsGiven(graph, width));
  }

  protected paint(graph: Graph, arrangement: Arrangement): TemplateResult {
    const { nodes, edges, cut, guides = [] } = graph;
    const { width, height, zoom, radius, places, captions, badges } = arrangement;
    const line = (points: readonly Point[]): string => `M${points.map((point) => point.join(' ')).join('L')}`;
    const through = (route: readonly number[]): string => line(route.map((node) => places[node]));
    const whole = edges.filter(({ stub }) => !stub);
    const links = whole.length > kMostSteering ? [] : whole.map(({ a, b }) => [a, b] as const);
    // A curve is traced before the zoom, so that its cost does not grow with it.
    const points = places.map(([x, y]): Point => [x / zoom, y / zoom]);
    const [across, down] = [width / zoom, height / zoom];
    const curve = (slot: number, labels: ArrayLike<number>, inset = 0): string =>
      (this.curves[slot] ??= new CutCurve(this)).around({ points, labels, links, inset }, across, down);
    const zoomed = `scale(${zoom})`;
    const border = cut && curve(0, cut.labels);

    const drawEdge = (edge: GraphEdge, e: number): TemplateResult => {
      const end = edge.stub ? (badges[e] ?? places[edge.a]) : places[edge.b];
      const [d, size] = [line([places[edge.a], end]), thickness(edge, radius)];
      const severed = cut && cut.labels[edge.a] !== cut.labels[edge.b];
      return svg`<g data-tip=${edge.tip}>
        <path class="line link ${severed ? `${cut.tone} severed` : 'muted'} faint" stroke-width=${size} d=${d} />
        ${edge.filled ? svg`<path class="line ${edge.filled < 1 ? 'flow' : 'ink'}" stroke-width=${size * edge.filled} d=${d} />` : nothing}
        <path class="target" stroke-width=${Math.max(10, size)} d=${d} />
      </g>`;
    };

    return html`<svg class="graph" width=${width} height=${height} role="group" aria-label=${graph.label}>
      ${border === undefined ? svg`<rect class="solid wash" width=${width} height=${height} />` : svg`<g transform=${zoomed}>${tintSides(border, across, down)}</g>`}
      ${graph.route ? svg`<path class="line on" opacity="0.25" stroke-width="22" d=${through(graph.route)} />` : nothing}
      ${edges.map(drawEdge)}
      ${graph.route ? svg`<path class="line marching on inert" stroke-width="6" d=${through(graph.route)} />` : nothing}
      ${guides.map(
        ({ labels, tone, mark, side = 0 }, g) =>
          svg`<path class="line inert unscaled ${tone} ${mark}" transform=${zoomed} stroke-width=${mark === 'dotted' ? 3 : 2} d=${curve(g + 1, labels, side * radius * 0.3)} />`,
      )}
      ${cut ? svg`<path class="line inert unscaled cut ${cut.tone}" transform=${zoomed} stroke-width="3" d=${border} />` : nothing}
      ${nodes.map((node, i) => drawNode(node, places[i], radius, captions[i]))}
      ${repeat(
        edges,
        ({ key }, e) => key ?? e,
        ({ badge, tip, stub }, e) =>
          badge && badges[e] ? weightBadge(badge, tip, badges[e], stub) : nothing,
      )}
    </svg>`;
  }
}

define('arcut-graph', GraphView);

export const graph = (scene: Graph): TemplateResult => html`<arcut-graph .scene=${scene}></arcut-graph>`;

export const onCircle = (count: number): Point[] =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / count;
    return [0.5 + Math.sin(angle) / 2, 0.5 - Math.cos(angle) / 2];
  });

export const onGrid = (columns: number, rows: number): Point[] =>
  Array.from({ length: columns * rows }, (_, i) => [
    (i % columns) / (columns - 1),
    Math.floor(i / columns) / (rows - 1),
  ]);
