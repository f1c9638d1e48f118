// A table of numbers, some of which the reader can type over.
import { html, nothing, type TemplateResult } from 'lit';

import { scrollingTable, type Tone } from '../figure/parts';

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
