// Curves over the steps of a solver, with the latest values above them.
import { ticks } from 'd3-array';
import { html, nothing, svg, type TemplateResult } from 'lit';

import { clamp, short } from '../figure/format';
import { define } from '../figure/loading';
import { readout, readouts, swatch, type Tone } from '../figure/parts';
import { View } from './view';

export interface Curve {
  name: string;
  tone: Tone;
  mark?: 'line' | 'dashed' | 'dotted';
  /** One value a step, as far as the figure has got. */
  values: readonly number[];
  show: (value: number) => string;
}

export interface Chart {
  curves: readonly Curve[];
  /** What a step is called. */
  step: string;
  /** The number of the first step. */
  first?: number;
  /** How many steps the axis has room for. */
  steps: number;
  range: readonly [low: number, high: number];
  logarithmic?: boolean;
  tick?: (value: number) => string;
  /** Shades the space between the first two curves. */
  band?: boolean;
  height?: number;
  /** Shown until there is a value. */
  placeholder?: string;
}

const kMargin = { left: 40, right: 12, top: 8, bottom: 34 };
const kMostHoverColumns = 60;

function valueTicks({ range: [low, high], logarithmic }: Chart): number[] {
  if (!logarithmic) return ticks(low, high, 4);
  const powers = ticks(Math.log10(low), Math.log10(high), 4).filter(Number.isInteger);
  return powers.map((power) => 10 ** power);
}

class ChartView extends View<Chart> {
  protected draw(chart: Chart, width: number): TemplateResult {
    const { curves, first = 1, height = 170, tick = (value) => short(value, 12) } = chart;
    const left = Math.max(kMargin.left, ...valueTicks(chart).map((value) => 8 + 6.5 * tick(value).length));
    const [right, bottom] = [width - kMargin.right, height - kMargin.bottom];
    const span = Math.max(1, chart.steps - 1);
    const warp = chart.logarithmic ? Math.log : (value: number) => value;
    const [low, high] = chart.range;
    const x = (index: number): number => left + ((right - left) * index) / span;
    const y = (value: number): number =>
      bottom -
      ((bottom - kMargin.top) * (warp(clamp(value, low, high)) - warp(low))) / (warp(high) - warp(low) || 1);
    const points = curves.map(({ values }) =>
      values.map((value, i) => `${x(i).toFixed(1)},${y(value).toFixed(1)}`),
    );
    const stepTicks = ticks(first, first + span, Math.min(span, width / 70)).filter(Number.isInteger);
    const label = `${curves.map(({ name }) => name).join(', ')} by ${chart.step}`;

    return html`<svg width=${width} height=${height} role="img" aria-label=${label}>
      ${valueTicks(chart).map(
        (value) => svg`<path class="line rule" stroke-width="1" d="M${left} ${y(value)}H${right}" />
          <text class="muted end" x=${left - 6} y=${y(value)}>${tick(value)}</text>`,
      )}
      <path class="line muted" stroke-width="1" d="M${left} ${bottom}H${right}" />
      ${stepTicks.map((step) => svg`<text class="muted" x=${x(step - first)} y=${bottom + 11}>${step}</text>`)}
      <text class="muted" x=${x(span / 2)} y=${bottom + 26}>${chart.step}</text>
      ${chart.band ? svg`<polygon class="tint muted" points=${[...points[0], ...points[1].toReversed()].join(' ')} />` : nothing}
      ${curves.map(({ tone, mark = '', values }, c) => {
        const last = values.at(-1);
        return last === undefined
          ? nothing
          : svg`<polyline class="line ${tone} ${mark}" points=${points[c]?.join(' ') ?? ''} />
            <circle class="solid rimmed ${tone}" cx=${x(values.length - 1)} cy=${y(last)} r="4" />`;
      })}
      ${curves.every(({ values }) => values.length === 0) ? svg`<text class="muted halo" x=${x(span / 2)} y=${bottom / 2}>${chart.placeholder}</text>` : nothing}
      ${this.hoverColumns(chart, x, bottom)}
    </svg>`;
  }

  private hoverColumns(
    { curves, step, first = 1 }: Chart,
    x: (index: number) => number,
    bottom: number,
  ): unknown {
    const length = Math.max(...curves.map(({ values }) => values.length));
    const stride = Math.ceil(length / kMostHoverColumns) || 1;
    return Array.from({ length: Math.ceil(length / stride) }, (_, column) => {
      const i = column * stride;
      const lines = curves.flatMap(({ name, values, show }) =>
        values.slice(i, i + 1).map((v) => `${name}: ${show(v)}`),
      );
      const left = Math.max(x(0), x(i - stride / 2));
      return svg`<rect class="target column" x=${left} y=${kMargin.top} width=${Math.max(0, x(i + stride / 2) - left)}
        height=${bottom - kMargin.top} data-tip=${[`${step} ${i + first}`, ...lines].join('\n')} />`;
    });
  }
}

define('arcut-chart', ChartView);

export function chart(scene: Chart): TemplateResult {
  const latest = scene.curves.map(({ name, tone, mark = 'line', values, show }) => {
    const last = values.at(-1);
    return readout(name, last === undefined ? '–' : show(last), swatch(mark, tone));
  });
  return html`${readouts(latest)}<arcut-chart .scene=${scene}></arcut-chart>`;
}
