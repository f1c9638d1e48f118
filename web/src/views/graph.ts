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

const kMostHeight = 460;
// More edges than this are short, and the cut needs no steering around them.
const kMostSteering = 60;

const isShort = (name: string | undefined): boolean => name !== undefined && name.length <= 2;
const toneOf = (label: number | undefined): string => (label === 1 ? 'on' : label === 0 ? 'off' : 'rule');
const thickness = ({ strength }: GraphEdge, radius: number): number => 1 + strength * Math.min(8, radius / 2);

function ring(share: number, radius: number): TemplateResult {
  const length = 2 * Math.PI * radius;
  return svg`<circle class="line off" r=${radius} stroke-width="4" />
    <circle class="on" fill="none" stroke="currentColor" r=${radius} stroke-width="4" transform="rotate(-90)"
      stroke-dasharray="${clamp(share, 0, 1) * length} ${length}" />`;
}

function drawNode(node: GraphNode, [x, y]: Point, radius: number): TemplateResult {
  const { label, share, press } = node;
  const core = share === undefined ? radius : radius - 4;
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    press?.();
  };
  const reach = Math.max(radius, 4 * (node.text?.length ?? 0));
  const fit = node.square ? 1 : Math.min(1, core / (3.5 * (node.text?.length || 1)));
  const [dx, dy] = [node.at[0] - 0.5, node.at[1] - 0.5];
  // A short name goes on the corner away from the middle, clear of a grid's edges. A longer one goes above or below.
  const corner = 0.71 * (radius + 9);
  const [nameX, nameY] = isShort(node.name)
    ? [dx > 0 ? corner : -corner, dy > 0 ? corner : -corner]
    : [0, (dy < 0 ? -1 : 1) * (radius + 12)];
  return svg`<g class="node" transform="translate(${x} ${y})" data-tip=${node.tip} role=${press ? 'button' : 'img'}
      tabindex=${press ? 0 : nothing} aria-label=${press ? nothing : node.tip} @click=${press} @keydown=${onKey}>
    <desc>${node.tip}</desc>
    <text class="name halo ink" x=${nameX} y=${nameY}>${node.name}</text>
    ${node.selected ? svg`<circle class="line ink dashed" r=${radius + 5} />` : nothing}
    ${
      node.square
        ? svg`<rect class="solid rimmed ${toneOf(label)}" x=${-reach} y=${-radius} width=${2 * reach} height=${2 * radius} rx="5" />`
        : svg`<circle class="solid paper" r=${radius} /><circle class="solid rimmed ${toneOf(label)}" r=${core} />
          ${share === undefined ? nothing : ring(share, radius - 1)}`
    }
    <text class=${label === 1 ? 'paper' : label === 0 ? 'dark' : 'ink'} font-weight="600" transform="scale(${fit})">${node.text}</text>
    ${
      node.wrong
        ? svg`<g class="wrong" transform=${node.text ? `translate(${(dx > 0 ? -0.8 : 0.8) * radius} ${(dy > 0 ? -0.8 : 0.8) * radius})` : nothing}>
      <circle class="solid paper" r="8" /><path class="line ink" d="M-3 -3l6 6m0 -6l-6 6" /></g>`
        : nothing
    }
  </g>`;
}

class GraphView extends View<Graph> {
  private readonly curves: CutCurve[] = [];

  protected draw(graph: Graph, width: number): TemplateResult {
    const { nodes, edges, cut, guides = [], shape } = graph;
    const height = Math.round(clamp(width * shape[0], shape[1], kMostHeight));
    // Leaves room for an edge between neighbours, whether they stand in a grid or a circle.
    const named = nodes.some(({ name }) => name);
    const room = Math.sqrt((width * height) / nodes.length) / (named ? 4.6 : 3.6);
    const radius = Math.min(graph.radius ?? 18, room);
    const [padX, padY] = [radius + 12, radius + (named ? 26 : 12)];
    const places = nodes.map(({ at }): Point => [
      padX + at[0] * (width - 2 * padX),
      padY + at[1] * (height - 2 * padY),
    ]);
    const place = (node: number): Point => places[node] ?? [0, 0];
    const through = (route: readonly number[]): string =>
      `M${route.map((node) => place(node).join(' ')).join('L')}`;
    const links = edges.length > kMostSteering ? [] : edges.map(({ a, b }) => [a, b] as const);
    const curve = (slot: number, labels: ArrayLike<number>, inset = 0): string =>
      (this.curves[slot] ??= new CutCurve(this)).around(
        { points: places, labels, links, inset },
        width,
        height,
      );
    const badgePlaces = placeBadges(
      edges.map(({ a, b, badge }) => ({ segment: [place(a), place(b)] as Segment, badge })),
      places,
      radius,
    );
    const border = cut && curve(0, cut.labels);

    const drawEdge = (edge: GraphEdge): TemplateResult => {
      const [d, size] = [through([edge.a, edge.b]), thickness(edge, radius)];
      const severed = cut && cut.labels[edge.a] !== cut.labels[edge.b];
      return svg`<g data-tip=${edge.tip}>
        <path class="line link ${severed ? `${cut.tone} severed` : 'muted'} faint" stroke-width=${size} d=${d} />
        ${edge.filled ? svg`<path class="line ${edge.filled < 1 ? 'flow' : 'ink'}" stroke-width=${size * edge.filled} d=${d} />` : nothing}
        <path class="target" stroke-width=${Math.max(10, size)} d=${d} />
      </g>`;
    };

    return html`<svg class="graph" width=${width} height=${height} role="group" aria-label=${graph.label}>
      ${border === undefined ? svg`<rect class="solid wash" width=${width} height=${height} />` : tintSides(border, width, height)}
      ${graph.route ? svg`<path class="line on" opacity="0.25" stroke-width="22" d=${through(graph.route)} />` : nothing}
      ${edges.map(drawEdge)}
      ${graph.route ? svg`<path class="line marching on inert" stroke-width="6" d=${through(graph.route)} />` : nothing}
      ${guides.map(
        ({ labels, tone, mark, side = 0 }, g) =>
          svg`<path class="line inert ${tone} ${mark}" stroke-width=${mark === 'dotted' ? 3 : 2} d=${curve(g + 1, labels, side * radius * 0.3)} />`,
      )}
      ${cut ? svg`<path class="line inert cut ${cut.tone}" stroke-width="3" d=${border} />` : nothing}
      ${nodes.map((node, i) => drawNode(node, place(i), radius))}
      ${repeat(
        edges,
        ({ key }, e) => key ?? e,
        ({ badge, tip }, e) => (badge ? weightBadge(badge, tip, badgePlaces[e]) : nothing),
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
