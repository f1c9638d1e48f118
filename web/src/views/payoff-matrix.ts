// The restricted game: a row for each prediction, a column for each of the adversary's cuts.
import { html, nothing, svg, type TemplateResult } from 'lit';

import { chance, clamp, exact } from '../figure/format';
import { onArrow } from './gestures';
import { View, viewOf, type Point } from './view';

export interface Side {
  labellings: readonly ArrayLike<number>[];
  /** How often each is played. One that has just joined has no entry. */
  mix: readonly number[];
  /** The moves to draw attention to. */
  marked: readonly number[];
}

export type PayoffCell = readonly [row: number, column: number];

export interface PayoffMatrix {
  rows: Side;
  columns: Side;
  payoffs: readonly (readonly number[])[];
  /** The final number of columns, so that cells keep their size as the matrix grows. */
  room: number;
}

interface MatrixScene extends PayoffMatrix {
  /** Where the graph has its nodes, for the small copies of it that head each row and column. */
  places: readonly Point[];
  /** The cell whose sum is on show. */
  chosen: PayoffCell | undefined;
  /** The pointer or the focus came to a cell, or left them all. */
  choose: (cell: PayoffCell | undefined) => void;
}

const kLeft = 108;
const kTop = 76;
const kCell = { narrowest: 37, widest: 58, height: 32 };
const kGlyph = { width: 22, height: 14 };

/** A labelling as a small copy of the graph, centred on the origin. */
function glyph(labels: ArrayLike<number>, places: readonly Point[]): TemplateResult {
  const dots = (label: number): string =>
    places
      .map(([x, y], i) =>
        labels[i] === label ? `M${(x - 0.5) * kGlyph.width} ${(y - 0.5) * kGlyph.height}h0` : '',
      )
      .join('');
  const size = Math.min(7.5, 20 / Math.sqrt(places.length));
  const [width, height] = [kGlyph.width + 11, kGlyph.height + 12];
  return svg`<rect class="solid wash" x=${-width / 2} y=${-height / 2} width=${width} height=${height} rx="4" />
    <path class="line on" stroke-width=${size} d=${dots(1)} />
    <path class="line off" stroke-width=${size} d=${dots(0)} />`;
}

const isPlayed = ({ mix }: Side, i: number): boolean => mix[i] > 1e-9;

/** A move's number, its labelling and its share of the mix, each at its own offset from `at`. */
function header(
  name: 'Prediction' | 'Cut',
  side: Side,
  i: number,
  places: readonly Point[],
  at: Point,
): TemplateResult {
  const isRow = name === 'Prediction';
  const share = i < side.mix.length ? chance(side.mix[i]) : 'new';
  const tip = `${name} ${i + 1}: ${i < side.mix.length ? `played ${share} of the time` : 'not in the mix yet'}`;
  const shift = (across: number, down: number): string => `translate(${isRow ? `${across} 0` : `0 ${down}`})`;
  return svg`<g role=${isRow ? 'rowheader' : 'columnheader'} aria-label=${tip} data-tip=${tip} transform="translate(${at.join(' ')})">
    <text class="ink" font-weight="600" transform=${shift(-99, -52)}>${i + 1}</text>
    <g transform=${shift(-71, -31)}>${glyph(side.labellings[i], places)}</g>
    <text class=${isPlayed(side, i) ? (isRow ? 'predictor' : 'adversary') : 'muted'} font-weight=${isPlayed(side, i) ? 700 : 400}
      transform=${shift(-26, -9)}>${share}</text>
  </g>`;
}

class PayoffMatrixView extends View<MatrixScene> {
  /** The one cell that Tab stops at. The arrow keys move it. */
  private stop: PayoffCell = [0, 0];
  private focused: PayoffCell | undefined;
  private scrolledFor: PayoffMatrix['payoffs'] | undefined;

  private cellAt([row, column]: PayoffCell): SVGElement | null {
    return this.querySelector(`[data-cell="${row} ${column}"]`);
  }

  private setFocused(cell: PayoffCell | undefined): void {
    this.focused = cell;
    this.stop = cell ?? this.stop;
    this.scene.choose(cell);
  }

  protected draw(scene: MatrixScene, width: number): TemplateResult {
    const { rows, columns, payoffs, room, places, chosen, choose } = scene;
    const all = payoffs.flat();
    const [least, most] = [Math.min(...all), Math.max(...all)];
    const longest = Math.max(...[...all.map(exact), ...columns.mix.map(chance)].map(({ length }) => length));
    const w = clamp((width - kLeft - 2) / room, Math.max(kCell.narrowest, 7 * longest + 4), kCell.widest);
    const h = kCell.height;
    const [across, down] = [columns.labellings.length * w, rows.labellings.length * h];
    const stop = payoffs[this.stop[0]]?.[this.stop[1]] === undefined ? [0, 0] : this.stop;

    const cell = (payoff: number, r: number, c: number): TemplateResult =>
      svg`<g class="cell" role="gridcell" data-cell="${r} ${c}" transform="translate(${kLeft + c * w} ${kTop + r * h})"
          tabindex=${r === stop[0] && c === stop[1] ? 0 : -1}
          @pointerenter=${() => choose([r, c])} @pointerleave=${() => choose(this.focused)}
          @focus=${() => this.setFocused([r, c])} @blur=${() => this.setFocused(undefined)}
          @keydown=${onArrow(([right, down]) => this.cellAt([r + down, c + right])?.focus())}>
        <rect class="solid adversary" x="0.5" y="0.5" width=${w - 1} height=${h - 1} rx="2"
          fill-opacity=${0.05 + (0.36 * (payoff - least)) / (most - least || 1)} />
        <text class="ink" x=${w / 2} y=${h / 2} font-weight=${isPlayed(rows, r) && isPlayed(columns, c) ? 700 : 400}>${exact(payoff)}</text>
      </g>`;
    const outline = (tone: string, x: number, y: number, wide: number, high: number): TemplateResult =>
      svg`<rect class="line inert ${tone}" x=${kLeft + x} y=${kTop + y} width=${wide} height=${high} rx="3" />`;

    const label = `Payoffs of ${rows.labellings.length} predictions against ${columns.labellings.length} cuts`;
    return html`<div class="scrolls">
      <svg
        width=${Math.max(width, kLeft + across + 2)}
        height=${kTop + down + 2}
        role="grid"
        aria-label=${label}
      >
        <g aria-hidden="true">
          <text class="adversary start" x=${kLeft + 4} y="7">the adversary’s cuts</text>
          <text class="predictor start" x="10" y=${kTop - 9}>predictions</text>
        </g>
        <g role="row">
          ${columns.labellings.map((_, c) => header('Cut', columns, c, places, [kLeft + (c + 0.5) * w, kTop]))}
        </g>
        ${payoffs.map(
          (row, r) => svg`<g role="row">
            ${header('Prediction', rows, r, places, [kLeft, kTop + (r + 0.5) * h])}${row.map((payoff, c) => cell(payoff, r, c))}
          </g>`,
        )}
        ${columns.marked.map((c) => outline('adversary', c * w, 0, w, down))}
        ${rows.marked.map((r) => outline('predictor', 0, r * h, across, h))}
        ${chosen ? outline('ink', chosen[1] * w, chosen[0] * h, w, h) : nothing}
      </svg>
    </div>`;
  }

  /** A large matrix scrolls to the moves that each step marks. */
  protected override updated(): void {
    const { rows, columns, payoffs } = this.scene;
    const pane = this.querySelector('.scrolls');
    if (!pane || payoffs === this.scrolledFor) return;
    this.scrolledFor = payoffs;
    const marked = this.cellAt([rows.marked[0] ?? 0, columns.marked[0] ?? 0])?.getBoundingClientRect();
    const box = pane.getBoundingClientRect();
    if (marked) pane.scrollBy(marked.right - box.right + 20, marked.bottom - box.bottom + 20);
  }
}

export const payoffMatrix = viewOf('payoff-matrix', PayoffMatrixView);
