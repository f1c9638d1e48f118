// The small pieces that figures are laid out with.
import { html, nothing, svg, type TemplateResult } from 'lit';

import { exact } from './format';
import type { Tone } from './palette';

export type { Tone };

const kMarks = {
  dot: svg`<circle class="solid" cx="10" cy="7" r="5.5" />`,
  half: svg`<circle class="line off" cx="10" cy="7" r="5" /><path class="line on" d="M10 2a5 5 0 0 1 0 10" />`,
  ring: svg`<circle class="line" cx="10" cy="7" r="5" />`,
  box: svg`<rect class="solid" x="4" y="1" width="12" height="12" rx="2" />`,
  triangle: svg`<path class="solid" d="M10 1l6.5 12h-13z" />`,
  diamond: svg`<path class="solid" d="M10 0l5.5 7l-5.5 7l-5.5 -7z" />`,
  cross: svg`<path class="line" d="M6 3l8 8m0-8l-8 8" />`,
  line: svg`<path class="line" d="M1 7h18" />`,
  dashed: svg`<path class="line dashed" d="M1 7h18" />`,
  dotted: svg`<path class="line dotted" stroke-width="3" d="M2 7h18" />`,
  edge: svg`<path class="line faint" stroke-width="4" d="M2 7h16" />`,
  band: svg`<rect class="tint" x="1" y="1" width="18" height="12" />`,
  outline: svg`<rect class="line" x="2" y="2" width="16" height="10" rx="2" />`,
};

export type Mark = keyof typeof kMarks;
/** A legend's entry: a mark in a colour, or a sample of the writing on a drawing. */
export type Key =
  readonly [mark: Mark, tone: Tone, meaning: string] | readonly [sample: string, meaning: string];

export const swatch = (mark: Mark, tone: Tone): TemplateResult =>
  html`<svg class="swatch ${tone}" width="20" height="14" aria-hidden="true">${kMarks[mark]}</svg>`;

export const legend = (keys: readonly Key[]): TemplateResult =>
  html`<ul class="legend" aria-label="Legend">
    ${keys.map((key) => html`<li>${key.length === 2 ? html`<b class="ink">${key[0]}</b>` : swatch(key[0], key[1])}${key.at(-1)}</li>`)}
  </ul>`;

export const note = (text: unknown): TemplateResult => html`<div class="note">${text}</div>`;

export const panel = (title: unknown, body: unknown, footnote?: unknown): TemplateResult =>
  html`<div class="panel">
    <div class="title">${title}</div>
    ${body} ${footnote === undefined ? nothing : note(footnote)}
  </div>`;

/** A table that scrolls sideways. Each row is a list of cells. */
export function scrollingTable(label: string, rows: readonly unknown[], classes = 'sheet'): TemplateResult {
  // prettier-ignore
  const table = html`<table>${rows.map((cells) => html`<tr>${cells}</tr>`)}</table>`;
  return html`<div class=${classes} role="group" aria-label=${label} tabindex="0">${table}</div>`;
}

/** A named number. `mark` ties it to a curve. */
export const readout = (name: string, value: string, mark?: TemplateResult): TemplateResult =>
  html`<div class="readout"><span>${mark}${name}</span><b data-readout=${name}>${value}</b></div>`;

export const readouts = (...items: unknown[]): TemplateResult => html`<div class="readouts">${items}</div>`;

/** One line of arithmetic. The terms are numbers that the figure shows, and the total is the core's. */
export type Sum = readonly [name: string, terms: string, total: number, show?: (total: number) => string];

function sumLine([name, terms, total, show = exact]: Sum): TemplateResult {
  const shown = show(total);
  const worked = terms !== '' && terms !== shown;
  return html`<div class="sum">
    <span>${name}</span>
    <span>${worked ? `${terms} ${shown.startsWith('≈') ? '' : '='}` : ''}</span>
    <b data-readout=${name}>${shown}</b>
  </div>`;
}

export const sums = (...lines: readonly Sum[]): TemplateResult =>
  html`<div class="sums">${lines.map(sumLine)}</div>`;

/** A button with nothing to do is `spent`. It only looks disabled, since a disabled one would drop the focus. */
export const action = (label: string, act: () => void, spent = false): TemplateResult =>
  html`<button class="action" aria-disabled=${spent ? 'true' : nothing} @click=${act}>${label}</button>`;

/**
 * Numbers are typed in this too, since a browser's number field drops any character that it does not expect, and
 * turns 1/2 into 12. `take` is called when the reader presses Enter or leaves the field.
 */
export function textField(
  label: string,
  text: string,
  take?: (input: HTMLInputElement) => void,
): TemplateResult {
  return html`<input
    type="text"
    autocomplete="off"
    autocapitalize="off"
    aria-label=${label}
    .value=${text}
    @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
    @change=${({ target }: Event) => take?.(target as HTMLInputElement)}
  />`;
}
