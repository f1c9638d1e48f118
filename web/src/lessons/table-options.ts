// The options for reading a table: their fields, and their names in the core's messages.
import type { ColumnChoice, ReadOptions, TablePreview } from 'arcut';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { choice, difference, readSettings, record, type Specs, type ValuesOf } from '../figure/settings';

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
/** Where an option is empty, the core works it out from the file. */
type TypedOptions = Record<Name, string>;

/** Each option is a part of the figure's state, under its own name. */
const optionSettings = Object.fromEntries(
  Object.keys(kFields).map((name) => [name, record(/./s)]),
) as Specs<TypedOptions>;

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

// What the reader has chosen for a table. All of it is in the figure's state, so a link or an author can set it.

const columnSettings = {
  ...optionSettings,
  /** The places of the ticked columns, or a dash for none. Empty until the reader chooses. */
  ticks: record(/^(-|\d+(_\d+)*)$/),
};

export const choiceSettings = {
  features: choice('Model', { linear: 'Linear (quick)', auto: 'Try kernels too' }),
  ...columnSettings,
};

export type Choices = ValuesOf<typeof choiceSettings>;
/** The choices that belong to one table, and wait while another is on show. */
export type ColumnChoices = ValuesOf<typeof columnSettings>;

export const kNoChoices: ColumnChoices = readSettings(columnSettings, new URLSearchParams());

export const columnChoicesOf = (choices: Choices): ColumnChoices => ({
  ...kNoChoices,
  ...difference(columnSettings, kNoChoices, choices),
});

export const sameChoices = (one: Choices, other: Choices): boolean =>
  Object.keys(difference(choiceSettings, one, other)).length === 0;

/** The labels that the file declares, or else its last column if that could be one. */
function likelyLabels({ columns }: TablePreview): string[] {
  const declared = columns.filter(({ label }) => label);
  const last = columns
    .slice(-1)
    .filter(({ twoValued, kind }) => twoValued || kind === 'category' || kind === 'tags');
  return (declared.length > 0 ? declared : last).map(({ name }) => name);
}

/** The columns to predict. Names typed in the options override the ticks. */
export function tickedColumns(choices: Choices, preview: TablePreview): string[] {
  const names = preview.columns.map(({ name }) => name);
  const ticked = choices.ticks ? choices.ticks.split('_').map((place) => names[Number(place)]) : undefined;
  const chosen = new Set(interpret(choices).columns.labels ?? ticked ?? likelyLabels(preview));
  return names.filter((name) => chosen.has(name));
}

export const tick = (places: readonly number[]): Partial<ColumnChoices> => ({
  ticks: places.join('_') || '-',
  labels: '',
});

export const tickByName = (preview: TablePreview, names: readonly string[]): Partial<ColumnChoices> =>
  tick(preview.columns.flatMap(({ name }, place) => (names.includes(name) ? [place] : [])));

export function toggle(choices: Choices, preview: TablePreview, column: string): Partial<ColumnChoices> {
  const chosen = new Set(tickedColumns(choices, preview));
  if (!chosen.delete(column)) chosen.add(column);
  return tickByName(preview, [...chosen]);
}
