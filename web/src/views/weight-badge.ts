// The number on an edge. Where it may change, it is a slider: drag it up or down, or use the arrow keys.
import { svg, type TemplateResult } from 'lit';

import { clamp } from '../figure/format';
import type { Point } from './view';

export interface Badge {
  text: string;
  slider?: {
    name: string;
    value: number;
    min: number;
    max: number;
    /** The badge shows the size of a negative value, so dragging up lowers it. */ mirrored: boolean;
    set: (value: number) => void;
  };
}

const kStep = 0.5;
const kPixelsPerStep = 14;
const kKeySteps: Record<string, number> = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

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

/**
 * A `touchstart` listener for a drawing with sliders. `touch-action` does nothing on a shape, and on the whole
 * drawing it would stop the page from scrolling.
 */
export const holdPageStill = {
  passive: false,
  handleEvent(event: TouchEvent): void {
    if (event.cancelable && (event.target as Element).closest('[role=slider]')) event.preventDefault();
  },
};

export function weightBadge({ text, slider }: Badge, tip: string, from: Point, to: Point): TemplateResult {
  const centre = `translate(${(from[0] + to[0]) / 2} ${(from[1] + to[1]) / 2})`;
  const width = Math.max(24, 10 + 6 * text.length);
  const face = svg`<rect class="badge ${slider ? 'muted' : 'rule'}" x=${-width / 2} y="-10" width=${width} height="20" rx="10" />
    <text class="ink">${text}</text>`;
  if (!slider) return svg`<g transform=${centre} data-tip=${tip}>${face}</g>`;

  const { name, value, min, max, mirrored, set } = slider;
  const move = (steps: number): void => set(clamp(value + steps * kStep, min, max));
  const onKey = (event: KeyboardEvent): void => {
    const steps = kKeySteps[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    move(steps);
  };
  return svg`<g transform=${centre} data-tip=${tip} role="slider" tabindex="0" aria-label=${name} aria-valuenow=${value}
      aria-valuemin=${min} aria-valuemax=${max} @keydown=${onKey} @pointerdown=${(event: PointerEvent) => drag(event, (steps) => move(mirrored ? -steps : steps))}>
    <circle class="target" r="16" />${face}
  </g>`;
}
