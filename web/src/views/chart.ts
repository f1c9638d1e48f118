// Plots on two axes. Most are curves over the steps of a solver, with the latest values above them.
import { range, ticks } from 'd3-array';
import { html, nothing, svg, type TemplateResult } from 'lit';

import { clamp, exact, percent, short } from '../figure/format';
import { readout, readouts, swatch, type Key, type Tone } from '../figure/parts';
import type { Size } from './geometry';
import { sized } from './view';

interface Axis {
  range: readonly [low: number, high: number];
  ticks: readonly number[];
  show: (value: number) => string;
  /** Spaces the values unevenly, as a logarithm does. */
  warp?: (value: number) => number;
}

/** The pixel at which a value lies on an axis. A value beyond the range lies at its end. */
type Scale = (value: number) => number;

const scaleOf =
  ({ range: [low, high], warp = Number }: Axis, from: number, to: number): Scale =>
  (value) =>
    from + ((to - from) * (warp(clamp(value, low, high)) - warp(low))) / (warp(high) - warp(low) || 1);

const kMargin = { left: 40, right: 12, top: 8, bottom: 34 };

type Axes = Size & { label: string; across: Axis & { name: string }; up: Axis };

export function plot(
  { label, width, height, across, up }: Axes,
  marks: (x: Scale, y: Scale) => unknown,
): TemplateResult {
  const left = Math.max(kMargin.left, ...up.ticks.map((value) => 8 + 6.5 * up.show(value).length));
  const [right, bottom] = [width - kMargin.right, height - kMargin.bottom];
  const [x, y] = [scaleOf(across, left, right), scaleOf(up, bottom, kMargin.top)];
  const rule = (
    value: number,
  ): unknown => svg`<path class="line rule" stroke-width="1" d="M${left} ${y(value)}H${right}" />
    <text class="muted end" x=${left - 6} y=${y(value)}>${up.show(value)}</text>`;
  return html`<svg width=${width} height=${height} role="img" aria-label=${label}>
    ${up.ticks.map(rule)}
    <path class="line muted" stroke-width="1" d="M${left} ${bottom}H${right}" />
    ${across.ticks.map((value) => svg`<text class="muted" x=${x(value)} y=${bottom + 11}>${across.show(value)}</text>`)}
    <text class="muted" x=${(left + right) / 2} y=${bottom + 26}>${across.name}</text>
    ${marks(x, y)}
  </svg>`;
}

export interface Curve {
  name: string;
  tone: Tone;
  mark?: 'line' | 'dashed' | 'dotted';
  /** One value a step, as far as the figure has got. */
  values: readonly number[];
  /** By default `exact`. */
  show?: (value: number) => string;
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

const kMostHoverColumns = 60;

function valueTicks({ range: [low, high], logarithmic }: Chart): number[] {
  if (!logarithmic) return ticks(low, high, 4);
  const powers = ticks(Math.log10(low), Math.log10(high), 4).filter(Number.isInteger);
  return powers.map((power) => 10 ** power);
}

/** Invisible columns, each with the values at its step as a tooltip. */
function hoverColumns({ curves, step, first = 1 }: Chart, x: Scale, y: Scale): unknown {
  const length = Math.max(...curves.map(({ values }) => values.length));
  const stride = Math.ceil(length / kMostHoverColumns) || 1;
  return range(0, length, stride).map((i) => {
    const lines = curves.flatMap(({ name, values, show = exact }) =>
      i < values.length ? `${name}: ${show(values[i])}` : [],
    );
    const [left, right] = [x(first + i - stride / 2), x(first + i + stride / 2)];
    return svg`<rect class="target column" x=${left} y=${y(Infinity)} width=${right - left}
      height=${y(-Infinity) - y(Infinity)} data-tip=${[`${step} ${i + first}`, ...lines].join('\n')} />`;
  });
}

function drawChart(chart: Chart, width: number): TemplateResult {
  const { curves, step, first = 1, height = 170, tick = (value) => short(value, 12) } = chart;
  const span = Math.max(1, chart.steps - 1);
  const steps = ticks(first, first + span, Math.min(span, width / 70)).filter(Number.isInteger);
  const across = { name: step, range: [first, first + span], ticks: steps, show: String } as const;
  const up = {
    range: chart.range,
    ticks: valueTicks(chart),
    show: tick,
    warp: chart.logarithmic ? Math.log : Number,
  };
  const label = `${curves.map(({ name }) => name).join(', ')} by ${step}`;
  return plot({ label, width, height, across, up }, (x, y) => {
    const points = curves.map(({ values }) => values.map((value, i) => [x(first + i), y(value)]));
    const drawCurve = ({ tone, mark = 'line' }: Curve, c: number): unknown =>
      svg`<polyline class="line ${tone} ${mark}" points=${points[c].join(' ')} />
        ${points[c].slice(-1).map(([cx, cy]) => svg`<circle class="solid rimmed ${tone}" cx=${cx} cy=${cy} r="4" />`)}`;
    return svg`${chart.band ? svg`<polygon class="tint muted" points=${[...points[0], ...points[1].toReversed()].join(' ')} />` : nothing}
      ${curves.map(drawCurve)}
      ${points.flat().length === 0 ? svg`<text class="muted halo" x=${x(first + span / 2)} y=${y(-Infinity) / 2}>${chart.placeholder}</text>` : nothing}
      ${hoverColumns(chart, x, y)}`;
  });
}

export function chart(scene: Chart): TemplateResult {
  const latest = scene.curves.map(({ name, tone, mark = 'line', values, show = exact }) => {
    const last = values.at(-1);
    return readout(name, last === undefined ? '–' : show(last), swatch(mark, tone));
  });
  return html`${readouts(latest)}${sized((width) => drawChart(scene, width))}`;
}

// The charts that several lessons share: the double oracle's bounds, and the curves of training.

export const kBoundsKey: Key = ['band', 'muted', 'where the value may lie'];

/** The double oracle's bounds closing, of which the first `uppers` and `lowers` are known so far. */
export function boundsChart(
  rounds: readonly { lower: number; upper: number }[],
  uppers: number,
  lowers: number,
): Chart {
  const [{ lower, upper }] = rounds;
  const margin = (upper - lower) * 0.06 || 1;
  const above = rounds.slice(0, uppers).map((round) => round.upper);
  const below = rounds.slice(0, lowers).map((round) => round.lower);
  const curves: Curve[] = [
    { name: 'Upper bound', tone: 'adversary', mark: 'dashed', values: above },
    { name: 'Lower bound', tone: 'predictor', values: below },
  ];
  return { curves, step: 'round', steps: rounds.length, range: [lower - margin, upper + margin], band: true };
}

export const kCurveKeys: readonly Key[] = [
  ['line', 'predictor', 'loss: the share of errors to expect'],
  ['dashed', 'adversary', 'bound: a ceiling on the loss, which training lowers'],
  ['dotted', 'muted', 'gap: the most that training could still gain'],
];

type TrainingStep = { loss?: number; bound: number; gap: number };

/** The bound, the duality gap and any loss so far, on a logarithmic axis that starts at `floor`. */
export function learningCurves(
  past: readonly TrainingStep[],
  steps: number,
  floor: number,
  height = 170,
): TemplateResult {
  const show = (value: number): string => percent(value, 2);
  const all: Curve[] = [
    { name: 'Loss', tone: 'predictor', values: past.flatMap(({ loss }) => loss ?? []), show },
    { name: 'Bound', tone: 'adversary', mark: 'dashed', values: past.map(({ bound }) => bound), show },
    { name: 'Gap', tone: 'muted', mark: 'dotted', values: past.map(({ gap }) => gap), show },
  ];
  const curves = all.filter(({ values }) => values.length > 0);
  const tick = (value: number): string => `${short(100 * value)}%`;
  return chart({ curves, step: 'training step', steps, range: [floor, 1], height, logarithmic: true, tick });
}

/** Shares of wrong labels, to compare at a glance. */
export function errorBars(bars: readonly (readonly [name: string, tone: Tone, error: number])[]): unknown {
  const longest = Math.max(...bars.map(([, , error]) => error)) || 1;
  return bars.map(
    ([name, tone, error]) =>
      html`${readout(name, percent(error, 2))}
        <svg width="100%" height="10" aria-hidden="true">
          <rect class="solid wash" width="100%" height="10" rx="3" />
          <rect class="solid ${tone}" width="${(100 * error) / longest}%" height="10" rx="3" />
        </svg>`,
  );
}
