import type { TemplateResult } from 'lit';

import { percent, short } from '../figure/format';
import type { Key } from '../figure/parts';
import { chart, type Curve } from '../views/chart';

interface Step {
  loss: number;
  bound: number;
  gap: number;
}

const show = (value: number): string => percent(value, 2);

export const kCurveKeys: readonly Key[] = [
  ['line', 'predictor', 'loss: the share of errors to expect'],
  ['dashed', 'adversary', 'bound: a ceiling on the loss, which training lowers'],
  ['dotted', 'muted', 'gap: the most that training could still gain'],
];

export const percentTick = (value: number): string => `${short(100 * value)}%`;

export const boundCurve = (values: readonly number[]): Curve => ({
  name: 'Bound',
  tone: 'adversary',
  mark: 'dashed',
  values,
  show,
});

const lossAndBound = (steps: readonly Step[]): Curve[] => [
  { name: 'Loss', tone: 'predictor', values: steps.map(({ loss }) => loss), show },
  boundCurve(steps.map(({ bound }) => bound)),
];

export const gapCurve = (gaps: readonly number[]): Curve => ({
  name: 'Gap',
  tone: 'muted',
  mark: 'dotted',
  values: gaps,
  show,
});

/** Loss, bound and duality gap so far, on one logarithmic axis that starts at `floor`. */
export const learningCurves = (
  past: readonly Step[],
  steps: number,
  step: string,
  floor: number,
  height = 170,
): TemplateResult =>
  chart({
    curves: [...lossAndBound(past), gapCurve(past.map(({ gap }) => gap))],
    step,
    steps,
    range: [floor, 1],
    height,
    logarithmic: true,
    tick: percentTick,
  });
