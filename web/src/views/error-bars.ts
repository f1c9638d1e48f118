import { html } from 'lit';

import { percent } from '../figure/format';
import { readout, type Tone } from '../figure/parts';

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
