// A directed network, with a number on each arc. It runs left to right, or downwards in a narrow column.
import { html, nothing, svg, type TemplateResult } from 'lit';

import { define } from '../figure/define';
import { clamp } from '../figure/format';
import { routeArcs, type Box, type Route } from './arc-routes';
import { arrowOf, View, type Point } from './view';

interface Pressable {
  selected: boolean;
  press: (byKey: boolean) => void;
}

export interface NetworkNode extends Pressable {
  name: string;
  role: 'source' | 'sink' | undefined;
  /** In the unit square. */
  at: Point;
  /** Whether it is on the source's side, once there is a cut. */
  reached: boolean | undefined;
  move: (at: Point) => void;
}

export interface NetworkArc extends Pressable {
  from: number;
  to: number;
  text: string;
  /** The longest that the text will be, so that nothing moves from step to step. */
  letters: number;
  tip: string;
  /** From 0 to 1, as is the share of it that flow fills. */
  width: number;
  filled?: number;
  onPath: boolean;
  severed?: boolean;
  dashed?: boolean;
  /** It keeps its room. */
  hidden?: boolean;
}

export interface NetworkScene {
  label: string;
  nodes: readonly NetworkNode[];
  arcs: readonly NetworkArc[];
}

const kNodeHeight = 32;
const kBadgeHeight = 18;
const kLongestName = 12;
const kNarrow = 460;
const kKeyStep = 0.025;
// A press that wanders less than this many pixels is no drag.
const kSlack = 6;

const shortened = (name: string): string =>
  [...name].length > kLongestName ? `${[...name].slice(0, kLongestName - 1).join('')}…` : name;
const nodeWidth = ({ name }: NetworkNode): number => Math.max(kNodeHeight, 14 + 7.6 * shortened(name).length);
const badgeWidth = (letters: number): number => Math.max(22, 10 + 6 * letters);

function pill(classes: string, width: number, height: number): TemplateResult {
  return svg`<rect class=${classes} x=${-width / 2} y=${-height / 2} width=${width} height=${height} rx=${height / 2} />`;
}

function pressOnKey(event: KeyboardEvent, { press }: Pressable): void {
  if (event.key !== 'Enter' && event.key !== ' ') return;
  event.preventDefault();
  press(true);
}

function drawArc(arc: NetworkArc, { curve: [from, control, to] }: Route): TemplateResult {
  const size = 1.5 + 4 * arc.width;
  const head = 8 + size;
  const angle = Math.atan2(to[1] - control[1], to[0] - control[0]);
  const neck = [to[0] - head * Math.cos(angle), to[1] - head * Math.sin(angle)];
  const d = `M${from.join(' ')}Q${control.join(' ')} ${neck.join(' ')}`;
  const full = arc.filled === 1;
  const tone = arc.severed ? 'adversary' : full ? 'ink' : 'muted';
  return svg`<g data-tip=${arc.tip} @click=${() => arc.press(false)}>
    ${arc.onPath ? svg`<path class="line on" opacity="0.25" stroke-width="20" d=${d} />` : nothing}
    <path class="line ${tone} ${tone === 'muted' ? 'faint' : ''} ${arc.dashed ? 'dashed' : ''}"
      stroke-width=${arc.dashed ? 2 : size} d=${d} />
    ${arc.filled && !full ? svg`<path class="line flow" stroke-width=${Math.max(1.5, size * arc.filled)} d=${d} />` : nothing}
    <path class="solid ${tone}" d="M0 0l${-head} ${-0.42 * head}v${0.84 * head}z"
      transform="translate(${to.join(' ')}) rotate(${(180 * angle) / Math.PI})" />
  </g>`;
}

function drawBadge(arc: NetworkArc, { badge }: Route): TemplateResult {
  const width = badgeWidth(arc.text.length);
  return svg`<g class="arc" transform="translate(${badge.join(' ')})" role="button" tabindex="0"
      aria-label="${arc.tip}, shown as ${arc.text}" aria-pressed=${arc.selected} data-tip=${arc.tip} @click=${() => arc.press(false)}
      @keydown=${(event: KeyboardEvent) => pressOnKey(event, arc)}>
    ${pill('target', width + 6, 28)} ${arc.selected ? pill('line ink dashed', width + 8, kBadgeHeight + 8) : nothing}
    ${pill(`badge ${arc.severed ? 'adversary' : arc.onPath ? 'on' : 'muted'}`, width, kBadgeHeight)}
    <text class="ink">${arc.text}</text>
  </g>`;
}

/** Between the unit square and the pixels of a drawing. */
class Sheet {
  readonly size: Point;
  private readonly upright: boolean;
  private readonly margin: Point;

  constructor({ nodes, arcs }: NetworkScene, width: number) {
    // Each node and each number needs some room. What a phone cannot hold scrolls sideways.
    const area = 60_000 + 6000 * nodes.length + 3000 * arcs.length;
    const across = Math.max(width, Math.round(Math.sqrt(area / 3)));
    this.upright = across < kNarrow;
    this.size = [across, Math.round(Math.max(this.upright ? 400 : 320, area / across))];
    this.margin = [Math.max(48, ...nodes.map(nodeWidth)) / 2 + 10, 42];
  }

  toPixels(at: Point): Point {
    const [x, y] = this.turned(at).map(
      (share, axis) => this.margin[axis] + share * (this.size[axis] - 2 * this.margin[axis]),
    );
    return [x, y];
  }

  /** The place that lies some pixels from `at`. */
  shifted(at: Point, pixels: Point): Point {
    const [x, y] = this.turned(at).map((share, axis) =>
      clamp(share + pixels[axis] / (this.size[axis] - 2 * this.margin[axis]), 0, 1),
    );
    return this.turned([x, y]);
  }

  private turned([x, y]: Point): Point {
    return this.upright ? [y, x] : [x, y];
  }
}

class NetworkView extends View<NetworkScene> {
  private grip: { from: Point; at: Point; dragged: boolean } | undefined;
  private routed: { key: string; routes: Route[] } | undefined;

  private grab(event: PointerEvent, { at }: NetworkNode): void {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.grip = { from: [event.clientX, event.clientY], at, dragged: false };
  }

  private drag(event: PointerEvent, node: NetworkNode, sheet: Sheet): void {
    const { grip } = this;
    if (!grip || !event.isPrimary) return;
    const shift: Point = [event.clientX - grip.from[0], event.clientY - grip.from[1]];
    grip.dragged ||= Math.hypot(...shift) > kSlack;
    if (grip.dragged) node.move(sheet.shifted(grip.at, shift));
  }

  private drawNode(node: NetworkNode, { at, width }: Box, sheet: Sheet): TemplateResult {
    const { name, role, reached, selected } = node;
    const side = reached === undefined ? '' : `, on the ${reached ? 'source' : 'sink'}’s side`;
    const tip = `${role ? `The ${role}` : 'Node'} ${name}${side}`;
    const [fill, ink] =
      reached === undefined ? ['paper', 'ink'] : reached ? ['on', 'paper'] : ['off', 'dark'];
    const onKey = (event: KeyboardEvent): void => {
      const arrow = arrowOf(event);
      if (!arrow) return pressOnKey(event, node);
      event.preventDefault();
      node.move(
        sheet.shifted(node.at, [arrow[0] * kKeyStep * sheet.size[0], arrow[1] * kKeyStep * sheet.size[1]]),
      );
    };
    // A finger that holds the page still makes no click. A screen reader's click comes with no pointer.
    const release = (): void => {
      if (this.grip?.dragged === false) node.press(false);
      this.grip = undefined;
    };
    return svg`<g class="node drawable ${selected ? 'selected' : ''}" transform="translate(${at.join(' ')})" role="button"
        tabindex="0" aria-label=${tip} aria-pressed=${selected} data-tip=${tip} @keydown=${onKey}
        @click=${({ detail }: MouseEvent) => detail === 0 && node.press(true)}
        @pointerdown=${(event: PointerEvent) => this.grab(event, node)}
        @pointermove=${(event: PointerEvent) => this.drag(event, node, sheet)}
        @pointerup=${release} @pointercancel=${() => (this.grip = undefined)}>
      ${selected ? pill('line ink dashed', width + 10, kNodeHeight + 10) : nothing}
      ${pill(`solid ${fill}`, width, kNodeHeight)} ${pill(`line ${role ? 'ink' : 'muted'}`, width, kNodeHeight)}
      <text class="name ${ink}">${shortened(name)}</text>
    </g>
    <text class="halo ink inert" aria-hidden="true" x=${at[0]} y=${at[1] + (at[1] > sheet.size[1] / 2 + 1 ? 28 : -28)}>${role}</text>`;
  }

  /** Routing takes a while on a large network, and a step changes none of it. */
  private routes(boxes: Box[], arcs: readonly NetworkArc[], size: Point): Route[] {
    const wishes = arcs.map(({ from, to, letters }) => ({
      from,
      to,
      badge: { width: badgeWidth(letters), height: kBadgeHeight },
    }));
    const key = JSON.stringify([boxes, wishes, size]);
    if (this.routed?.key !== key) this.routed = { key, routes: routeArcs(boxes, wishes, size) };
    return this.routed.routes;
  }

  protected draw(scene: NetworkScene, room: number): TemplateResult {
    const { label, nodes, arcs } = scene;
    const sheet = new Sheet(scene, room);
    const [width, height] = sheet.size;
    const boxes = nodes.map((node) => ({
      at: sheet.toPixels(node.at),
      width: nodeWidth(node),
      height: kNodeHeight,
    }));
    const routes = this.routes(boxes, arcs, sheet.size);
    return html`<div class="scrolls whole">
      <svg class="graph" width=${width} height=${height} role="group" aria-label=${label}>
        <rect class="solid wash" width=${width} height=${height} />
        ${arcs.map((arc, i) => (arc.hidden ? nothing : drawArc(arc, routes[i])))}
        ${nodes.map((node, i) => this.drawNode(node, boxes[i], sheet))}
        ${arcs.map((arc, i) => (arc.hidden ? nothing : drawBadge(arc, routes[i])))}
      </svg>
    </div>`;
  }
}

define('arcut-network', NetworkView);

export const network = (scene: NetworkScene): TemplateResult =>
  html`<arcut-network .scene=${scene}></arcut-network>`;
