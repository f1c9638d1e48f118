// The number on an edge. It can be a button, or a slider that follows a drag up or down and the arrow keys.
import { nothing, svg, type TemplateResult } from 'lit';

import { clamp } from '../figure/format';
import type { Tone } from '../figure/parts';
import type { Size } from './geometry';
import { drag, onArrow, pressOnKey, type Press } from './gestures';
import type { Point } from './view';

export interface Badge {
  text: string;
  /** The most letters that it will show. It keeps room for them, so that nothing moves from step to step. */
  letters?: number;
  tone?: Tone;
  slider?: {
    name: string;
    value: number;
    min: number;
    max: number;
    step: number;
    /** The badge shows the size of a negative value, so dragging up lowers it. */
    mirrored: boolean;
    set: (value: number) => void;
  };
  selected?: boolean;
  press?: Press;
}

const kPixelsPerStep = 14;
const kHeight = 18;

export const badgeSize = ({ text, letters = text.length }: Badge): Size => ({
  width: Math.max(22, 8 + 6.4 * letters),
  height: kHeight,
});

export function drawBadge(badge: Badge, tip: string, [x, y]: Point): TemplateResult {
  const { text, slider, selected, press, tone = slider || press ? 'muted' : 'rule' } = badge;
  const centre = `translate(${x} ${y})`;
  const { width } = badgeSize({ text });
  const pill = (classes: string, margin: number, stroke = 1): TemplateResult =>
    svg`<rect class=${classes} stroke-width=${stroke} x=${-width / 2 - margin} y=${-kHeight / 2 - margin}
      width=${width + 2 * margin} height=${kHeight + 2 * margin} rx=${kHeight / 2 + margin} />`;
  const face = svg`${pill(`badge ${tone}`, 0, badge.tone ? 2 : 1)}<text class="ink">${text}</text>`;
  if (press) {
    return svg`<g transform=${centre} data-tip=${tip} role="button" tabindex="0" aria-label="${tip}, shown as ${text}"
        aria-pressed=${selected} @click=${() => press(false)} @keydown=${pressOnKey(press)}>
      ${pill('target', 5)}${selected ? pill('line ink dashed', 4, 2) : nothing}${face}
    </g>`;
  }
  if (!slider) return svg`<g transform=${centre} data-tip=${tip}>${face}</g>`;

  const { name, value, min, max, step, mirrored, set } = slider;
  const move = (steps: number): void => set(clamp(value + steps * step, min, max));
  const follow = ([, down]: Point): void => move(Math.round(-down / kPixelsPerStep) * (mirrored ? -1 : 1));
  return svg`<g transform=${centre} data-tip=${tip} role="slider" tabindex="0" aria-label=${name} aria-valuenow=${value}
      aria-valuemin=${min} aria-valuemax=${max} @keydown=${onArrow(([right, down]) => move(right - down))}
      @pointerdown=${(event: PointerEvent) => drag(event, follow)}>
    <circle class="target" r="16" />${face}
  </g>`;
}
