// The small pieces that figures are laid out with.
import { html, nothing, svg, type TemplateResult } from 'lit';

import { percent } from './format';

/** A colour, by what it means in every figure. */
export type Tone = 'on' | 'off' | 'predictor' | 'adversary' | 'flow' | 'ink' | 'muted' | 'rule';

const kMarks = {
  dot: svg`<circle class="solid" cx="10" cy="7" r="5.5" />`,
  half: svg`<circle class="solid off" cx="10" cy="7" r="5.5" /><path class="solid on" d="M10 1.5a5.5 5.5 0 0 1 0 11z" />`,
  ring: svg`<circle class="line" cx="10" cy="7" r="5" />`,
  box: svg`<rect class="solid" x="4" y="1" width="12" height="12" rx="2" />`,
  cross: svg`<path class="line" d="M6 3l8 8m0-8l-8 8" />`,
  line: svg`<path class="line" d="M1 7h18" />`,
  dashed: svg`<path class="line dashed" d="M1 7h18" />`,
  dotted: svg`<path class="line dotted" d="M1 7h18" />`,
};

export type Mark = keyof typeof kMarks;
export type Key = readonly [mark: Mark, tone: Tone, meaning: string];

export const swatch = (mark: Mark, tone: Tone): TemplateResult =>
  html`<svg class="swatch ${tone}" width="20" height="14" aria-hidden="true">${kMarks[mark]}</svg>`;

export const legend = (keys: readonly Key[]): TemplateResult =>
  html`<ul class="legend" aria-label="Legend">
    ${keys.map(([mark, tone, meaning]) => html`<li>${swatch(mark, tone)}${meaning}</li>`)}
  </ul>`;

export const panel = (title: string, body: unknown, note?: unknown): TemplateResult =>
  html`<div class="panel">
    <div class="title">${title}</div>
    ${body} ${note === undefined ? nothing : html`<div class="note">${note}</div>`}
  </div>`;

/** A named number. `mark` ties it to a curve. */
export const readout = (name: string, value: string, mark?: TemplateResult): TemplateResult =>
  html`<div class="readout"><span>${mark}${name}</span><b data-readout=${name}>${value}</b></div>`;

export const readouts = (...items: unknown[]): TemplateResult => html`<div class="readouts">${items}</div>`;

/** A spent button only looks disabled, since a disabled one would drop the keyboard's focus. */
export const action = (label: string, act: () => void, spent = false): TemplateResult =>
  html`<button class="action" aria-disabled=${spent ? 'true' : nothing} @click=${act}>${label}</button>`;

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
