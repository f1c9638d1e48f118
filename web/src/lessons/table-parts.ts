// The pieces of the figure for the reader's own table.
import type { Notes, TablePreview } from 'arcut';
import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { dropListener, fileButton } from '../figure/files';
import { count } from '../figure/format';
import { note, scrollingTable } from '../figure/parts';
import { inPageWords } from './table-options';

export const tableStyles = css`
  .drop {
    display: grid;
    justify-items: center;
    gap: 10px;
    padding: 18px;
    border: 1.5px dashed var(--muted);
    border-radius: 10px;
    text-align: center;
  }
  .drop.over {
    border-color: var(--on);
    background: var(--wash);
  }
  .drop .actions {
    justify-content: center;
  }
  .sheet {
    overflow-x: auto;
    border: 1px solid var(--rule);
    border-radius: 8px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 12.5px;
  }
  th,
  td {
    max-width: 160px;
    padding: 5px 8px;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  th {
    border-bottom: 1px solid var(--rule);
    font-weight: 600;
  }
  th label {
    display: grid;
    justify-items: start;
    gap: 4px;
    min-height: 24px;
    cursor: pointer;
  }
  /* A table that is too wide for paper is turned, so that each of its columns is a line. */
  .unfolded [spills]:not(.confusion) table {
    display: flex;
  }
  .unfolded [spills]:not(.confusion) tr {
    display: grid;
    flex: auto;
    grid-auto-rows: 1fr;
  }
  .unfolded [spills] label {
    display: flex;
    align-items: center;
    min-height: 0;
  }
  .chosen {
    background: color-mix(in srgb, var(--on) 14%, transparent);
  }
  .confusion :is(td, th[scope='col']) {
    text-align: right;
  }
  .confusion .agreed {
    background: color-mix(in srgb, var(--predictor) 14%, transparent);
    font-weight: 600;
  }
  .warning {
    margin: 0;
    padding: 8px 12px;
    border-left: 3px solid var(--off);
    border-radius: 8px;
    background: color-mix(in srgb, var(--off) 18%, transparent);
  }
  .title,
  .note,
  .action,
  .warning {
    overflow-wrap: anywhere;
  }
  summary {
    padding: 4px 0;
    color: var(--muted);
    font-size: 13px;
    cursor: pointer;
  }
  details > div {
    margin-top: 8px;
  }
  details .fields {
    column-gap: 12px;
  }
  .field :is(select, input) {
    width: 136px;
    border-color: var(--rule);
    font-size: 13px;
  }
  progress {
    flex: 1;
    min-width: 80px;
    accent-color: var(--predictor);
  }
  .notes {
    margin: 0;
    padding-left: 18px;
  }
`;

export function sheet(
  { columns, cells }: TablePreview,
  chosen: ReadonlySet<string>,
  toggle: (name: string) => void,
): TemplateResult {
  const shown = columns.slice(0, cells[0]?.length);
  const tint = (column: number): string => (chosen.has(shown[column].name) ? 'chosen' : '');
  const heads = shown.map(({ name, kind, missing }, c) => {
    const box = html`<input
      type="checkbox"
      .checked=${live(chosen.has(name))}
      @change=${() => toggle(name)}
    />`;
    return html`<th class=${tint(c)} scope="col" data-tip="${name}: ${kind}, ${missing} missing">
      <label>${box}${name}</label>
    </th>`;
  });
  const rows = cells.map((row) => row.map((cell, c) => html`<td class=${tint(c)}>${cell}</td>`));
  const more = `${count(columns.length - shown.length, 'more column')}: name any labels among them in the reading options.`;
  return html`${scrollingTable('The first rows', [heads, ...rows])}${shown.length < columns.length ? note(more) : nothing}`;
}

/** Warnings stand apart from the notes, and before them. */
export function remarks(...sources: readonly (Notes | undefined)[]): unknown {
  const warnings = new Set(sources.flatMap((source) => source?.warnings ?? []));
  const notes = [...new Set(sources.flatMap((source) => source?.notes ?? []))].filter(
    (text) => !warnings.has(text),
  );
  const items = notes.map((text) => html`<li>${inPageWords(text)}</li>`);
  return [
    [...warnings].map((warning) => html`<p class="warning"><b>Warning.</b> ${inPageWords(warning)}</p>`),
    items.length > 0
      ? html`<ul class="note notes">
          ${items}
        </ul>`
      : nothing,
  ];
}

export function dropZone(receive: (files: File[]) => void): TemplateResult {
  const hover = (event: DragEvent): void => {
    (event.currentTarget as Element).classList.toggle('over', event.type === 'dragover');
    if (event.type !== 'dragleave') dropListener(receive)(event);
  };
  return html`<div class="drop unexported" @dragover=${hover} @dragleave=${hover} @drop=${hover}>
    <div>
      <b>Drop a CSV, ARFF or LIBSVM file here</b>, with its Mulan XML or a saved model if you have one.
    </div>
    <div class="actions">${fileButton('Choose files', '', receive)}</div>
    <div class="note">
      Nothing leaves your browser: the file is read and the model is trained on this page.
    </div>
  </div>`;
}
