// Numbers that the reader can type over, alone or in a table.
import { html, nothing, type TemplateResult } from 'lit';

import { scrollingTable, type Tone } from '../figure/parts';

/** A field for one finite number. The browser says what is wrong with anything else, and leaving it undoes that. */
export function numberInput(
  name: string,
  value: number,
  set: (value: number) => void,
  min?: number,
): TemplateResult {
  const text = Number.isFinite(value) ? String(value) : '';
  const commit = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.reportValidity() && input.valueAsNumber !== value) set(input.valueAsNumber);
  };
  const restore = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (!input.validity.valid) input.value = text;
  };
  return html`<input
    class="number"
    type="number"
    step="any"
    required
    min=${min ?? nothing}
    placeholder=${text ? nothing : '∞'}
    aria-label=${name}
    .value=${text}
    @change=${commit}
    @blur=${restore}
  />`;
}

export interface TableCell {
  text?: string;
  heads?: 'row' | 'col';
  tone?: Tone;
  strong?: boolean;
  /** Of the background. */
  tint?: Tone | undefined;
  /** A field, which lies over the text, or a button. */
  control?: unknown;
}

function drawCell({ text, heads, tone = 'ink', strong, tint, control }: TableCell): TemplateResult {
  // A saved picture keeps drawings and text, but no backgrounds.
  const backdrop = html`<svg aria-hidden="true">
    <rect class="tint ${tint}" width="100%" height="100%" rx="6" />
  </svg>`;
  const content = html`${tint ? backdrop : nothing}<span class="${tone} ${strong ? 'strong' : ''}"
      >${text}</span
    >${control}`;
  return heads ? html`<th scope=${heads}>${content}</th>` : html`<td>${content}</td>`;
}

export function numberTable(label: string, rows: readonly (readonly TableCell[])[]): TemplateResult {
  const cells = rows.map((row) => row.map(drawCell));
  return scrollingTable(label, cells, 'scrolls numbers');
}
