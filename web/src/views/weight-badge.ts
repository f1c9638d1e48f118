// The number on an edge. Where it may change, it is a slider: drag it up or down, or use the arrow keys.
import { svg, type TemplateResult } from 'lit';

import { clamp } from '../figure/format';
import type { Tone } from '../figure/parts';
import { squaredDistance, type Segment } from './geometry';
import { arrowOf, type Point } from './view';

export interface Badge {
  text: string;
  slider?: {
    name: string;
    value: number;
    min: number;
    max: number;
    /** 0.5 by default. */
    step?: number;
    /** The badge shows the size of a negative value, so dragging up lowers it. */ mirrored: boolean;
    set: (value: number) => void;
  };
}

const kStep = 0.5;
const kPixelsPerStep = 14;
const kHeight = 18;
// Shares of the way along an edge, best first.
const kSpots = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74];

/** Follows the pointer from the drawing's root, which outlives any badge that the drag redraws. */
function drag(start: PointerEvent, move: (steps: number) => void): void {
  const badge = start.currentTarget as SVGElement;
  const root = badge.ownerSVGElement;
  if (!root || start.button !== 0 || !start.isPrimary) return;
  const released = new AbortController();
  const on = (
    type: 'pointermove' | 'pointerup' | 'pointercancel',
    act: (event: PointerEvent) => void,
  ): void =>
    root.addEventListener(type, (event) => event.isPrimary && act(event), { signal: released.signal });
  badge.focus({ preventScroll: true });
  root.setPointerCapture(start.pointerId);
  on('pointermove', ({ clientY }) => move(Math.round((start.clientY - clientY) / kPixelsPerStep)));
  on('pointerup', () => released.abort());
  on('pointercancel', () => {
    released.abort();
    move(0);
  });
}

const widthOf = ({ text }: Badge): number => Math.max(22, 8 + 6.4 * text.length);

export const badgeSize = (badge: Badge): { width: number; height: number } => ({
  width: widthOf(badge),
  height: kHeight,
});

/** A place on each edge for its badge: the one that the nodes, the other badges and the other edges crowd least. */
export function placeBadges(
  edges: readonly { segment: Segment; badge?: Badge }[],
  nodes: readonly Point[],
  radius: number,
): Point[] {
  const boxes = nodes.map(([x, y]) => ({ x, y, width: 2 * radius, height: 2 * radius }));
  const length = ({ segment: [from, to] }: (typeof edges)[number]): number =>
    Math.hypot(to[0] - from[0], to[1] - from[1]);
  const places: Point[] = [];
  // A short edge has the least choice, so it chooses first.
  for (const [index, { segment, badge }] of [...edges.entries()].sort(
    ([, a], [, b]) => length(a) - length(b),
  )) {
    if (!badge) continue;
    const [[fromX, fromY], [toX, toY]] = segment;
    const width = widthOf(badge);
    const crowding = ([x, y]: Point): number => {
      const overlaps = boxes.map(
        (box) =>
          Math.max(0, (width + box.width) / 2 + 2 - Math.abs(x - box.x)) *
          Math.max(0, (kHeight + box.height) / 2 + 2 - Math.abs(y - box.y)),
      );
      const passing = edges.filter(
        (other) => squaredDistance(other.segment, x, y) < (1.5 * kHeight) ** 2,
      ).length;
      return overlaps.reduce((sum, area) => sum + area, passing);
    };
    const [x, y] = kSpots
      .map((share): Point => [fromX + share * (toX - fromX), fromY + share * (toY - fromY)])
      .reduce((best, spot) => (crowding(spot) < crowding(best) ? spot : best));
    boxes.push({ x, y, width, height: kHeight });
    places[index] = [x, y];
  }
  return places;
}

export function weightBadge(badge: Badge, tip: string, [x, y]: Point, tone?: Tone): TemplateResult {
  const { text, slider } = badge;
  const centre = `translate(${x} ${y})`;
  const width = widthOf(badge);
  const face = svg`<rect class="badge ${tone ?? (slider ? 'muted' : 'rule')}" stroke-width=${tone ? 2 : 1} x=${-width / 2} y=${-kHeight / 2} width=${width} height=${kHeight} rx=${kHeight / 2} />
    <text class="ink">${text}</text>`;
  if (!slider) return svg`<g transform=${centre} data-tip=${tip}>${face}</g>`;

  const { name, value, min, max, step = kStep, mirrored, set } = slider;
  const move = (steps: number): void => set(clamp(value + steps * step, min, max));
  const onKey = (event: KeyboardEvent): void => {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    const [right, down] = arrow;
    move(right - down);
  };
  return svg`<g transform=${centre} data-tip=${tip} role="slider" tabindex="0" aria-label=${name} aria-valuenow=${value}
      aria-valuemin=${min} aria-valuemax=${max} @keydown=${onKey} @pointerdown=${(event: PointerEvent) => drag(event, (steps) => move(mirrored ? -steps : steps))}>
    <circle class="target" r="16" />${face}
  </g>`;
}
