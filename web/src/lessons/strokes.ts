// Brush strokes: as text for links, as lines on a picture, and as labels on its pixels.
import type { LabelMatrix } from 'arcut/lite';
import { svg } from 'lit';

import { record } from '../figure/settings';
import type { Size } from '../views/geometry';
import type { Point } from '../views/view';

export interface Stroke {
  label: number;
  /** In the unit square. */
  points: readonly Point[];
}

const kBase = 36;
const kScale = kBase * kBase - 1;

/** A stroke is its label, then two base-36 digits a coordinate. A lone dash is no strokes. */
export const strokesSetting = record(/^(-|[01]([0-9a-z]{4})+(_[01]([0-9a-z]{4})+)*)$/);

export function writeStrokes(strokes: readonly Stroke[]): string {
  const digits = (at: number): string =>
    Math.round(at * kScale)
      .toString(kBase)
      .padStart(2, '0');
  return strokes.map(({ label, points }) => label + points.flat().map(digits).join('')).join('_') || '-';
}

export function readStrokes(text: string): Stroke[] {
  const at = (digits: string): number => parseInt(digits, kBase) / kScale;
  return (text.match(/[^_-]+/g) ?? []).map((stroke) => ({
    label: Number(stroke[0]),
    points: (stroke.slice(1).match(/.{4}/g) ?? []).map((point): Point => [
      at(point.slice(0, 2)),
      at(point.slice(2)),
    ]),
  }));
}

export function drawStrokes(strokes: readonly Stroke[], { width, height }: Size, radius: number): unknown {
  return strokes.map(({ label, points }) => {
    const d = `M${points.map(([x, y]) => `${x * width} ${y * height}`).join('L')}h0`;
    return svg`<path class="line paper" stroke-width=${2 * radius + 2} d=${d} />
      <path class="line ${label === 1 ? 'on' : 'off'}" stroke-width=${2 * radius} d=${d} />`;
  });
}

/** Each pixel takes the label of the last stroke over it, or else `blank`. */
export function paint(
  strokes: readonly Stroke[],
  { width, height }: Size,
  radius: number,
  blank: number,
): LabelMatrix {
  const values = new Int8Array(width * height).fill(blank);
  const dab = (x: number, y: number, label: number): void => {
    for (let row = Math.max(0, Math.ceil(y - radius)); row < height && row <= y + radius; row++) {
      const reach = Math.sqrt(radius ** 2 - (row - y) ** 2) || 0;
      const [from, to] = [Math.max(0, Math.ceil(x - reach)), Math.min(width, Math.floor(x + reach) + 1)];
      values.fill(label, row * width + from, row * width + to);
    }
  };
  for (const { label, points } of strokes) {
    const pixels = points.map(([x, y]) => [x * width - 0.5, y * height - 0.5]);
    pixels.forEach(([x, y], i) => {
      const [fromX, fromY] = pixels[i - 1] ?? [x, y];
      const dabs = Math.ceil(Math.hypot(x - fromX, y - fromY)) + 1;
      for (let k = 1; k <= dabs; k++)
        dab(fromX + ((x - fromX) * k) / dabs, fromY + ((y - fromY) * k) / dabs, label);
    });
  }
  return { rows: height, columns: width, values };
}
