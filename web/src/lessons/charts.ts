// The charts that several lessons share: the double oracle's bounds, and the curves of training.
import type { TemplateResult } from 'lit';

import { percent, short } from '../figure/format';
import type { Key } from '../figure/parts';
import { chart, type Chart, type Curve } from '../views/chart';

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
