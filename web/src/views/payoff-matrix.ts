// The restricted game: a row for each prediction, a column for each of the adversary's cuts.
import { html, nothing, svg, type TemplateResult } from 'lit';

import { define } from '../figure/define';
import { clamp, fixed, percent } from '../figure/format';
import { View } from './view';

export interface Side {
  labellings: readonly ArrayLike<number>[];
  /** How often each is played. */
  mix: readonly number[];
  /** The moves to draw attention to. */
  marked: readonly number[];
}

export interface PayoffMatrix {
  rows: Side;
  columns: Side;
  payoffs: readonly (readonly number[])[];
  /** The final numbers of rows and columns, so that cells keep their size as the matrix grows. */
  room: readonly [rows: number, columns: number];
}

const kTitle = 18;
const kBar = 22;
const kHeight = 250;
const kLegibleCell = { width: 30, height: 14 };

const digits = (labels: ArrayLike<number>): string => Array.from(labels).join('');

/** A labelling as a small block of coloured squares, centred on the origin. */
function glyph(labels: ArrayLike<number>, width: number, height: number): TemplateResult {
  const across = Math.ceil(Math.sqrt(labels.length * 1.3));
  const down = Math.ceil(labels.length / across);
  const size = Math.min(8, (width - 3) / across, (height - 3) / down);
  const squares = (label: number): string =>
    Array.from(labels, (own, i) => {
      const [x, y] = [((i % across) - across / 2) * size, (Math.floor(i / across) - down / 2) * size];
      return own === label ? `M${x} ${y}h${size * 0.86}v${size * 0.86}h${-size * 0.86}z` : '';
    }).join('');
  return svg`<path class="solid on" d=${squares(1)} /><path class="solid off" d=${squares(0)} />`;
}

class PayoffMatrixView extends View<PayoffMatrix> {
  protected draw({ rows, columns, payoffs, room }: PayoffMatrix, width: number): TemplateResult {
    const [left, top] = [kTitle + kBar + 34, kTitle + kBar + 28];
    const w = Math.min(58, (width - left - 2) / room[1]);
    const h = Math.min(34, (kHeight - top - 2) / room[0]);
    const all = payoffs.flat();
    const [least, most] = [Math.min(...all), Math.max(...all)];
    const weight = (side: Side, i: number): number => side.mix[i] ?? 0;
    const bar = (side: Side, i: number): number => Math.max(1, kBar * clamp(weight(side, i), 0, 1));
    const tip = (name: string, side: Side, i: number): string =>
      `${name} ${i + 1}: ${digits(side.labellings[i] ?? [])}\nplayed ${percent(weight(side, i), 0)} of the time`;

    const cell = (payoff: number, r: number, c: number): TemplateResult => {
      const played = weight(rows, r) > 1e-9 && weight(columns, c) > 1e-9;
      return svg`<g class="cell" transform="translate(${left + c * w} ${top + r * h})"
          data-tip="Prediction ${r + 1} against cut ${c + 1}\npayoff ${fixed(payoff, 3)}">
        <rect class="solid adversary" x="0.5" y="0.5" width=${w - 1} height=${h - 1} rx="2"
          fill-opacity=${0.05 + (0.36 * (payoff - least)) / (most - least || 1)} />
        ${
          w >= kLegibleCell.width && h >= kLegibleCell.height
            ? svg`<text class="ink" x=${w / 2} y=${h / 2} font-weight=${played ? 700 : 400}>${fixed(payoff, w < 42 ? 1 : 2)}</text>`
            : nothing
        }
      </g>`;
    };

    const [across, down] = [columns.labellings.length * w, rows.labellings.length * h];
    const label = `Payoffs of ${rows.labellings.length} predictions against ${columns.labellings.length} cuts`;
    return html`<svg width=${width} height=${top + room[0] * h + 2} role="img" aria-label=${label}>
      <text class="adversary start" x=${left} y="7">adversary’s cuts →</text>
      <text class="predictor end" transform="translate(7 ${top - 28}) rotate(-90)">← predictions</text>
      <rect class="solid wash" x=${left} y=${top} width=${room[1] * w} height=${room[0] * h} rx="3" />
      ${columns.labellings.map(
        (
          labels,
          c,
        ) => svg`<g transform="translate(${left + (c + 0.5) * w} ${top - 14})" data-tip=${tip('Cut', columns, c)}>
          <rect class="solid adversary" x=${-w / 4} y=${-14 - bar(columns, c)} width=${w / 2} height=${bar(columns, c)} />
          ${glyph(labels, w, 28)}
        </g>`,
      )}
      ${rows.labellings.map(
        (
          labels,
          r,
        ) => svg`<g transform="translate(${left - 17} ${top + (r + 0.5) * h})" data-tip=${tip('Prediction', rows, r)}>
          <rect class="solid predictor" x=${-17 - bar(rows, r)} y=${-h / 4} width=${bar(rows, r)} height=${h / 2} />
          ${glyph(labels, 32, h)}
        </g>`,
      )}
      ${payoffs.map((row, r) => row.map((payoff, c) => cell(payoff, r, c)))}
      ${columns.marked.map((c) => svg`<rect class="line adversary" x=${left + c * w} y=${top} width=${w} height=${down} rx="3" />`)}
      ${rows.marked.map((r) => svg`<rect class="line predictor" x=${left} y=${top + r * h} width=${across} height=${h} rx="3" />`)}
    </svg>`;
  }
}

define('arcut-payoff-matrix', PayoffMatrixView);

export const payoffMatrix = (scene: PayoffMatrix): TemplateResult =>
  html`<arcut-payoff-matrix .scene=${scene}></arcut-payoff-matrix>`;
