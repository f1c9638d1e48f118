// Draws every graph: nodes, edges or arrows with their numbers, and the cut between them.
import { html, nothing, svg, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';

import { clamp } from '../figure/format';
import type { Tone } from '../figure/parts';
import { arrangeAsGiven, kLineHeight, reachOf, type Arrangement, type Caption } from './arrange';
import { drawBadge, type Badge } from './badge';
import type { CutCurve } from './cut-curve';
import type { Bezier } from './geometry';
import { drag, kSlack, onArrow, pressOnKey, type Press } from './gestures';
import { Latest, tintSides, View, viewOf, type Point } from './view';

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
  press?: Press;
  /** Lets the reader drag the node. It is told the new place in the unit square, to give back as `movedTo`. */
  move?: (to: Point) => void;
  movedTo?: Point | undefined;
}

export interface GraphEdge {
  a: number;
  b: number;
  /** From 0 to 1: how thick. */
  strength: number;
  tip: string;
  /** The share of the edge that carries flow. */
  filled?: number;
  /** It leads from `a` to `b`. */
  arrow?: boolean;
  /** A colour in place of its flow's. */
  tone?: Tone | undefined;
  onPath?: boolean;
  dashed?: boolean;
  /** It is not drawn, but keeps its room. */
  hidden?: boolean;
  badge?: Badge;
  /** Keeps the focus with this edge's badge as other edges come and go. */
  key?: string;
  /** It is drawn from `a` only as far as its badge. This suits edges to a node that nearly all others join. */
  stub?: boolean;
}

export interface Graph {
  label: string;
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  /** Height over width, and the least height in pixels. */
  shape: readonly [aspect: number, least: number];
  /** The least area, in square pixels. */
  area?: number;
  /** In a narrow column it runs downwards, and not from left to right. */
  turns?: boolean;
  radius?: number;
  /** The side of each node, and whose cut it is. */
  cut?: { labels: ArrayLike<number>; tone: Tone } | undefined;
  /** Further cuts. One with a `side` runs a little towards the 1s (+1) or the 0s (−1). */
  guides?: readonly { labels: ArrayLike<number>; tone: Tone; mark: 'dashed' | 'dotted'; side?: -1 | 1 }[];
  /** Needed for `cut` and `guides`. The scene brings it, so that a figure with no cuts need not download it. */
  Tracer?: typeof CutCurve;
  /** Nodes along which something is moving. */
  route?: readonly number[] | undefined;
}

// More edges than this are short, and the cut needs no steering around them.
const kMostSteering = 60;

// Writing that would have to shrink further is left to the tooltip.
const kLeastScale = 0.5;
const kNarrow = 460;
// An arrow key moves a node by this many pixels.
const kKeyStep = 14;

const toneOf = ({ label, tone }: GraphNode): string =>
  tone ?? (label === 1 ? 'on' : label === 0 ? 'off' : 'rule');

function ring(share: number, radius: number): TemplateResult {
  const length = 2 * Math.PI * radius;
  return svg`<circle class="line off" r=${radius} stroke-width="4" />
    <circle class="on" fill="none" stroke="currentColor" r=${radius} stroke-width="4" transform="rotate(-90)"
      stroke-dasharray="${clamp(share, 0, 1) * length} ${length}" />`;
}

const drawCaption = ({ lines, at: [x, y] }: Caption): TemplateResult[] =>
  lines.map((line, i) => {
    const down = (i - (lines.length - 1) / 2) * kLineHeight;
    return svg`<text class="name halo ink" x=${x} y=${y + down}>${line}</text>`;
  });

/** The listeners by which a node is pressed and moved. */
function handlesOf({ press, move }: GraphNode, [x, y]: Point, { width, height, margin }: Arrangement) {
  const shift = ([right, down]: Point): void =>
    move?.([
      clamp((x + right - margin[0]) / (width - 2 * margin[0]), 0, 1),
      clamp((y + down - margin[1]) / (height - 2 * margin[1]), 0, 1),
    ]);
  return {
    key(event: KeyboardEvent): void {
      if (press) pressOnKey(press)(event);
      if (move) onArrow(([right, down]) => shift([right * kKeyStep, down * kKeyStep]))(event);
    },
    // `grab` presses a node that can move. A screen reader's click comes with no pointer, so it is taken here.
    click: ({ detail }: MouseEvent) => (!move || detail === 0) && press?.(detail === 0),
    grab(event: PointerEvent): void {
      let dragged = false;
      const follow = (by: Point): void => {
        dragged ||= Math.hypot(...by) > kSlack;
        if (dragged) shift(by);
      };
      if (move) drag(event, follow, () => dragged || press?.(false));
    },
  };
}

function drawNode(node: GraphNode, index: number, arrangement: Arrangement): TemplateResult {
  const { label, share, press, move, selected = false } = node;
  const [[x, y], caption, { radius }] = [arrangement.places[index], arrangement.captions[index], arrangement];
  const { key, click, grab } = handlesOf(node, [x, y], arrangement);
  const core = share === undefined ? radius : radius - 4;
  const reach = reachOf(node, radius);
  const fit = Math.min(1, (node.square ? reach : core) / (3.5 * (node.text?.length || 1)));
  const square = svg`<rect class="solid rimmed ${toneOf(node)}" x=${-reach} y=${-radius} width=${2 * reach} height=${2 * radius} rx="5" />`;
  const disc = svg`<circle class="solid paper" r=${radius} /><circle class="solid rimmed ${toneOf(node)}" r=${core} />
    ${share === undefined ? nothing : ring(share, radius - 1)}`;
  const inwards = node.at.map((share) => (share > 0.5 ? -0.8 : 0.8) * radius);
  const cross = svg`<g class="wrong" transform=${node.text ? `translate(${inwards.join(' ')})` : nothing}>
    <circle class="solid paper" r="8" /><path class="line ink" d="M-3 -3l6 6m0 -6l-6 6" /></g>`;
  return svg`<g class="node ${move ? 'drawable' : ''}" transform="translate(${x} ${y})" data-tip=${node.tip}
      role=${press ? 'button' : 'img'} tabindex=${press ? 0 : nothing} aria-label=${press && !move ? nothing : node.tip}
      aria-pressed=${move ? selected : nothing} @click=${click} @keydown=${key} @pointerdown=${grab}>
    <desc>${node.tip}</desc>
    ${caption ? drawCaption(caption) : nothing}
    ${selected ? svg`<circle class="line ink dashed" r=${radius + 5} />` : nothing}
    ${node.square ? square : disc}
    <text class=${label === 1 ? 'paper' : label === 0 || node.tone ? 'dark' : 'ink'} font-weight="600" transform="scale(${fit})">${fit < kLeastScale ? '' : node.text}</text>
    ${node.wrong ? cross : nothing}
  </g>`;
}

/** `cutBy` is the colour of the cut that severs the edge, if one does. */
export function drawEdge(edge: GraphEdge, course: Bezier, radius: number, cutBy?: Tone): TemplateResult {
  const [from, control, to] = course;
  const { arrow, filled = 0, dashed, strength, badge } = edge;
  const size = dashed ? 2 : arrow ? 1.5 + 4 * strength : 1 + strength * Math.min(8, radius / 2);
  const head = 8 + size;
  const angle = Math.atan2(to[1] - control[1], to[0] - control[0]);
  const neck = [to[0] - head * Math.cos(angle), to[1] - head * Math.sin(angle)];
  const d = `M${from.join(' ')}${arrow ? `Q${control.join(' ')} ${neck.join(' ')}` : `L${to.join(' ')}`}`;
  const full = edge.tone ?? (filled === 1 ? 'ink' : undefined);
  const arrowhead = svg`<path class="solid ${full ?? 'muted'}" d="M0 0l${-head} ${-0.42 * head}v${0.84 * head}z"
    transform="translate(${to.join(' ')}) rotate(${(180 * angle) / Math.PI})" />`;
  return svg`<g data-tip=${edge.tip} @click=${() => badge?.press?.(false)}>
    ${edge.onPath ? svg`<path class="line on" opacity="0.25" stroke-width="20" d=${d} />` : nothing}
    <path class="line link faint ${cutBy ? `${cutBy} severed` : 'muted'} ${dashed ? 'dashed' : ''}" stroke-width=${size} d=${d} />
    ${filled > 0 || full ? svg`<path class="line ${full ?? 'flow'}" stroke-width=${full ? size : Math.max(arrow ? 1.5 : 0, size * filled)} d=${d} />` : nothing}
    ${arrow ? arrowhead : nothing}
    <path class="target" stroke-width=${Math.max(10, size)} d=${d} />
  </g>`;
}

/** The graph with x and y exchanged. */
function turned(graph: Graph): Graph {
  const turn = ([x, y]: Point): Point => [y, x];
  const nodes = graph.nodes.map(({ at, movedTo, move, ...node }) => ({
    ...node,
    at: turn(at),
    movedTo: movedTo && turn(movedTo),
    move: move && ((to: Point) => move(turn(to))),
  }));
  return { ...graph, nodes };
}

export class GraphView extends View<Graph> {
  private readonly curves: CutCurve[] = [];
  /** A cut that sweeps redraws the same scene many times. */
  protected readonly arranged = new Latest<Arrangement>();

  protected draw(scene: Graph, width: number): TemplateResult {
    return this.layOut(scene.turns && width < kNarrow ? turned(scene) : scene, width);
  }

  protected layOut(graph: Graph, width: number): TemplateResult {
    const arrangement = this.arranged.of([this.scene, width], () => arrangeAsGiven(graph, width));
    return this.paint(graph, arrangement);
  }

  protected paint(graph: Graph, arrangement: Arrangement): TemplateResult {
    const { nodes, edges, cut, guides = [], Tracer } = graph;
    const { width, height, zoom, radius, places, courses, badges } = arrangement;
    const through = (route: readonly number[]): string =>
      `M${route.map((node) => places[node].join(' ')).join('L')}`;
    const whole = edges.filter(({ stub }) => !stub);
    const links = whole.length > kMostSteering ? [] : whole.map(({ a, b }) => [a, b] as const);
    // A curve is traced before the zoom, so that its cost does not grow with it.
    const points = places.map(([x, y]): Point => [x / zoom, y / zoom]);
    const [across, down] = [width / zoom, height / zoom];
    const curve = (slot: number, labels: ArrayLike<number>, inset = 0): string | undefined =>
      Tracer &&
      (this.curves[slot] ??= new Tracer(this)).around({ points, labels, links, inset }, across, down);
    const zoomed = `scale(${zoom})`;
    const border = cut && curve(0, cut.labels);

    const edgeAt = (edge: GraphEdge, e: number): unknown => {
      const [from, control, to] = courses[e];
      const cutBy = cut && cut.labels[edge.a] !== cut.labels[edge.b] ? cut.tone : undefined;
      const end = edge.stub ? (badges[e] ?? from) : to;
      return edge.hidden ? nothing : drawEdge(edge, [from, control, end], radius, cutBy);
    };
    const badgeAt = ({ badge, tip, hidden }: GraphEdge, e: number): unknown =>
      badge && badges[e] && !hidden ? drawBadge(badge, tip, badges[e]) : nothing;

    return html`<svg class="graph" width=${width} height=${height} role="group" aria-label=${graph.label}>
      ${border === undefined ? svg`<rect class="solid wash" width=${width} height=${height} />` : svg`<g transform=${zoomed}>${tintSides(border, across, down)}</g>`}
      ${graph.route ? svg`<path class="line on" opacity="0.25" stroke-width="22" d=${through(graph.route)} />` : nothing}
      ${edges.map(edgeAt)}
      ${graph.route ? svg`<path class="line marching on inert" stroke-width="6" d=${through(graph.route)} />` : nothing}
      ${guides.map(
        ({ labels, tone, mark, side = 0 }, g) =>
          svg`<path class="line inert unscaled ${tone} ${mark}" transform=${zoomed} stroke-width=${mark === 'dotted' ? 3 : 2} d=${curve(g + 1, labels, side * radius * 0.3)} />`,
      )}
      ${cut ? svg`<path class="line inert unscaled cut ${cut.tone}" transform=${zoomed} stroke-width="3" d=${border} />` : nothing}
      ${nodes.map((node, i) => drawNode(node, i, arrangement))}
      ${repeat(edges, ({ key }, e) => key ?? e, badgeAt)}
    </svg>`;
  }
}

export const graph = viewOf('graph', GraphView);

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
