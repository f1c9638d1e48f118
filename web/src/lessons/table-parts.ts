// The pieces of the figure for the reader's own table.
import type { ColumnChoice, ReadOptions, TablePreview } from 'arcut';
import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { count } from '../figure/format';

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
  .title {
    overflow-wrap: anywhere;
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
  .chosen {
    background: color-mix(in srgb, var(--on) 14%, transparent);
  }
  summary {
    color: var(--muted);
    font-size: 13px;
    cursor: pointer;
  }
  details .fields {
    margin-top: 8px;
  }
  .field input[type='text'] {
    width: 136px;
    height: 32px;
    padding: 0 8px;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: none;
    color: inherit;
    font: inherit;
  }
  progress {
    flex: 1;
    min-width: 80px;
    accent-color: var(--predictor);
  }
  .notes {
    margin: 0;
    padding-left: 18px;
    overflow-wrap: anywhere;
  }
`;

/** The command's options for reading a table, under the names that the reader's messages use, with an example. */
const kOptions = {
  labels: 'a,b,3-7',
  ignore: 'id,notes',
  categories: 'postcode',
  missing: '-999',
  header: 'yes or no',
  skip: '2',
  separator: ';',
  decimal: '. or ,',
  encoding: 'latin1',
  format: 'csv, arff or libsvm',
};

export type TypedOptions = Partial<Record<keyof typeof kOptions, string>>;

export function interpret(typed: TypedOptions): { read: ReadOptions; columns: ColumnChoice } {
  const words = (text: string | undefined): string[] | undefined =>
    text?.split(',').map((word) => word.trim());
  const { labels, ignore, categories, missing, header, skip, ...plain } = typed;
  if (header !== undefined && header !== 'yes' && header !== 'no')
    throw new Error('--header takes yes or no');
  return {
    read: {
      ...(plain as ReadOptions),
      missing: words(missing),
      header: header === undefined ? undefined : header === 'yes',
      skip: skip === undefined ? undefined : Number(skip),
    },
    columns: { labels: words(labels), ignore: words(ignore), categories: words(categories) },
  };
}

export function optionFields(typed: TypedOptions, set: (typed: TypedOptions) => void): TemplateResult {
  return html`<details class="unexported">
    <summary>Reading options</summary>
    <div class="fields">
      ${Object.entries(kOptions).map(
        ([name, example]) =>
          html`<label class="field">
            <span>--${name}</span>
            <input
              type="text"
              placeholder=${example}
              .value=${typed[name as keyof TypedOptions] ?? ''}
              @change=${(event: Event) => set({ ...typed, [name]: (event.target as HTMLInputElement).value || undefined })}
            />
          </label>`,
      )}
    </div>
  </details>`;
}

export function sheet(
  { columns, cells }: TablePreview,
  chosen: ReadonlySet<string>,
  toggle: (name: string) => void,
): TemplateResult {
  const shown = columns.slice(0, cells[0]?.length);
  const tint = (column: number): string => (chosen.has(shown[column].name) ? 'chosen' : '');
  return html`<div class="sheet unexported" role="group" aria-label="The first rows" tabindex="0">
      <table>
        <tr>
          ${shown.map(
            ({ name, kind, missing }, c) =>
              html`<th class=${tint(c)} scope="col" data-tip="${name}: ${kind}, ${missing} missing">
                <label
                  ><input
                    type="checkbox"
                    .checked=${live(chosen.has(name))}
                    @change=${() => toggle(name)}
                  />${name}</label
                >
              </th>`,
          )}
        </tr>
        ${cells.map(
          (row) =>
            html`<tr>
              ${row.map((cell, c) => html`<td class=${tint(c)}>${cell}</td>`)}
            </tr>`,
        )}
      </table>
    </div>
    ${
      shown.length < columns.length
        ? html`<div class="note">
            ${count(columns.length - shown.length, 'more column')}: name any labels among them in the reading
            options.
          </div>`
        : nothing
    }`;
}

export const notesList = (notes: readonly string[]): unknown =>
  notes.length > 0
    ? html`<ul class="note notes">
        ${[...new Set(notes)].map((note) => html`<li>${note}</li>`)}
      </ul>`
    : nothing;
