// The options for reading a table: their fields, and their names in the core's messages.
import type { ColumnChoice, ReadOptions } from 'arcut';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { record, type Table } from '../figure/settings';

interface Field {
  label: string;
  example?: string;
  choices?: readonly string[];
}

const kFields = {
  labels: { label: 'Columns to predict', example: 'a,b,3-7' },
  positive: { label: 'Positive class', example: 'sick' },
  ignore: { label: 'Columns to ignore', example: 'id,notes' },
  categories: { label: 'Columns of categories', example: 'postcode' },
  numbers: { label: 'Columns of numbers', example: 'year' },
  tags: { label: 'Columns of tags', example: 'genres' },
  missing: { label: 'Words for missing', example: '-999' },
  literal: { label: 'Words that are values', example: 'NA,None' },
  header: { label: 'Header row', choices: ['yes', 'no'] },
  skip: { label: 'Lines to skip', example: '2' },
  separator: { label: 'Separator', example: ';' },
  decimal: { label: 'Decimal mark', choices: ['.', ','] },
  encoding: { label: 'Encoding', example: 'latin1' },
  format: { label: 'Format', choices: ['csv', 'arff', 'libsvm'] },
} satisfies Record<string, Field>;

type Name = keyof typeof kFields;
/** An empty one is left to the reader of tables. */
export type TypedOptions = Record<Name, string>;

/** Each option is a part of the figure's state, under its own name. */
export const optionSettings = Object.fromEntries(
  Object.keys(kFields).map((name) => [name, record(/./s)]),
) as Table<TypedOptions>;

const kNames = Object.keys(kFields).join('|');
// The core writes `option "skip"`, and the check of a JavaScript argument `file.options.skip`.
const kMention = new RegExp(`option "(${kNames})"|^(?:file\\.)?options\\.(${kNames})\\b`, 'g');

/** A message of the core's, with each option called what its field is. */
export const inPageWords = (message: string): string =>
  message.replace(kMention, (_, named?: Name, checked?: Name) => {
    const { label } = kFields[(named ?? checked) as Name];
    return `the reading option “${label}”`;
  });

export function interpret(typed: TypedOptions): { read: ReadOptions; columns: ColumnChoice } {
  const text = (name: Name): string | undefined => typed[name] || undefined;
  const words = (name: Name): string[] | undefined =>
    text(name)
      ?.split(',')
      .map((word) => word.trim());
  const verbatim = ['separator', 'decimal', 'encoding', 'format'] as const;
  const { header, skip } = typed;
  return {
    read: {
      ...(Object.fromEntries(verbatim.map((name) => [name, text(name)])) as ReadOptions),
      missing: words('missing'),
      literal: words('literal'),
      header: header ? header === 'yes' : undefined,
      skip: skip ? Number(skip) : undefined,
    },
    columns: {
      labels: words('labels'),
      positive: words('positive'),
      ignore: words('ignore'),
      categories: words('categories'),
      numbers: words('numbers'),
      tags: words('tags'),
    },
  };
}

function field({ label, example, choices }: Field, value: string, set: (value: string) => void): unknown {
  const changed = (event: Event): void => set((event.target as HTMLInputElement).value);
  const option = (own: string): unknown =>
    html`<option value=${own} .selected=${live(own === value)}>${own || 'automatic'}</option>`;
  const control = choices
    ? html`<select aria-label=${label} @change=${changed}>
        ${['', ...choices].map(option)}
      </select>`
    : html`<input
        type="text"
        autocapitalize="off"
        placeholder="such as ${example}"
        .value=${value}
        @change=${changed}
      />`;
  return html`<label class="field"><span>${label}</span>${control}</label>`;
}

export const optionFields = (
  typed: TypedOptions,
  set: (changes: Partial<TypedOptions>) => void,
): TemplateResult =>
  html`<details class="unexported">
    <summary>Reading options</summary>
    <div class="fields">
      ${Object.entries(kFields).map(([name, own]) =>
        field(own, typed[name as Name], (value) => set({ [name]: value })),
      )}
    </div>
  </details>`;
