import { exact } from '../figure/format';
import type { Key } from '../figure/parts';
import type { Chart, Curve } from '../views/chart';

interface Bounds {
  lower: number;
  upper: number;
}

export const kBoundsKey: Key = ['band', 'muted', 'where the value may lie'];

/** The double oracle's bounds closing, of which the first `uppers` and `lowers` are known so far. */
export function boundsChart(rounds: readonly Bounds[], uppers: number, lowers: number): Chart {
  const [{ lower, upper }] = rounds;
  const margin = (upper - lower) * 0.06 || 1;
  const curves: Curve[] = [
    {
      name: 'Upper bound',
      tone: 'adversary',
      mark: 'dashed',
      values: rounds.slice(0, uppers).map((r) => r.upper),
      show: exact,
    },
    {
      name: 'Lower bound',
      tone: 'predictor',
      values: rounds.slice(0, lowers).map((r) => r.lower),
      show: exact,
    },
  ];
  return { curves, step: 'round', steps: rounds.length, range: [lower - margin, upper + margin], band: true };
}
