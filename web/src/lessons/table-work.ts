// One table: the options for reading it, what the reader has chosen for it, and the result that it last gave.
import type { ColumnChoice, ReadOptions, TablePreview } from 'arcut';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import type { Work } from '../engine/work';
import { choice, difference, readSettings, record, type Specs, type ValuesOf } from '../figure/settings';
import type { TableFile, TableModel, TableStep } from '../jobs/tables';
import type { Result } from './table-parts';

interface Field {
  label: string;
  example?: string;
  choices?: readonly string[];
  /** Turns what was typed into the option's value, unless that is the text itself. */
  read?: (text: string) => unknown;
}

const words = (text: string): string[] => text.split(',').map((word) => word.trim());

const kColumnFields = {
  labels: { label: 'Columns to predict', example: 'a,b,3-7', read: words },
  positive: { label: 'Positive class', example: 'sick', read: words },
  ignore: { label: 'Columns to ignore', example: 'id,notes', read: words },
  categories: { label: 'Columns of categories', example: 'postcode', read: words },
  numbers: { label: 'Columns of numbers', example: 'year', read: words },
  tags: { label: 'Columns of tags', example: 'genres', read: words },
} satisfies Record<string, Field>;

const kFileFields = {
  missing: { label: 'Words for missing', example: '-999', read: words },
  literal: { label: 'Words that are values', example: 'NA,None', read: words },
  header: { label: 'Header row', choices: ['yes', 'no'], read: (text) => text === 'yes' },
  skip: { label: 'Lines to skip', example: '2', read: Number },
  separator: { label: 'Separator', example: ';' },
  decimal: { label: 'Decimal mark', choices: ['.', ','] },
  encoding: { label: 'Encoding', example: 'latin1' },
  format: { label: 'Format', choices: ['csv', 'arff', 'libsvm'] },
} satisfies Record<string, Field>;

const kFields = { ...kColumnFields, ...kFileFields };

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

function interpret(typed: TypedOptions, fields: Record<string, Field>): ReadOptions & ColumnChoice {
  const given = Object.entries(fields).filter(([name]) => typed[name as Name]);
  return Object.fromEntries(given.map(([name, { read = String }]) => [name, read(typed[name as Name])]));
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

const sameChoices = (one: Choices, other: Choices): boolean =>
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
  const chosen = new Set(interpret(choices, kColumnFields).labels ?? ticked ?? likelyLabels(preview));
  return names.filter((name) => chosen.has(name));
}

export const tick = (places: readonly number[]): Partial<ColumnChoices> => ({
  ticks: places.join('_') || '-',
  labels: '',
});

const tickByName = (preview: TablePreview, names: readonly string[]): Partial<ColumnChoices> =>
  tick(preview.columns.flatMap(({ name }, place) => (names.includes(name) ? [place] : [])));

export function toggle(choices: Choices, preview: TablePreview, column: string): Partial<ColumnChoices> {
  const chosen = new Set(tickedColumns(choices, preview));
  if (!chosen.delete(column)) chosen.add(column);
  return tickByName(preview, [...chosen]);
}

const kLargestFile = 200e6;

export interface NamedModel {
  model: TableModel;
  name: string;
  /** From a file, and not trained here. */
  loaded: boolean;
}

/** The last part of an address, as its author wrote it. An address that holds the file itself has none. */
export function fileName(address: string): string {
  const name = /^(data|blob):/.test(address) ? '' : (/([^/?#]*)([?#]|$)/.exec(address)?.[1] ?? '');
  try {
    return decodeURIComponent(name) || 'table';
  } catch {
    // A percent sign that encodes nothing, as in "5%.csv".
    return name;
  }
}

/** A browser will not read a file that has changed since the reader chose it. */
function contents(file: File): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch(() => {
    throw new Error(
      `${file.name} has changed or moved. Choose it again, and your ticks and options will be kept.`,
    );
  });
}

export async function readModel(work: Work, file: File): Promise<NamedModel> {
  return {
    model: await work.ask('readTableModel', await contents(file), file.name),
    name: file.name,
    loaded: true,
  };
}

export class TableWork {
  /** The model that was last applied. Its answers follow the reading options, until training replaces them. */
  applied: NamedModel | undefined;
  /** The last result, and the choices that led to it. */
  private result: Result | undefined;
  private made: Choices | undefined;
  private lastPreview: TablePreview | undefined;

  constructor(readonly file: File) {
    if (file.size <= kLargestFile) return;
    throw new Error(
      `${file.name} is over ${kLargestFile / 1e6} MB, the most that this page takes. Use the arcut command.`,
    );
  }

  /** Whether the result came from these choices. */
  answers(choices: Choices): boolean {
    return this.made !== undefined && sameChoices(this.made, choices);
  }

  /** Training is slow, so its result stays until the next. An applied model's holds only for its own choices. */
  resultFor(choices: Choices): Result | undefined {
    return this.applied && !this.answers(choices) ? undefined : this.result;
  }

  /** Refuses a file that is not text, such as a photo or a workbook, which no reading option could mend. */
  async admit(work: Work, choices: Choices): Promise<void> {
    await this.preview(work, choices).catch(async () => {
      await work.turn();
      const start = new Uint8Array(await this.file.slice(0, 65_536).arrayBuffer());
      if (!start.includes(0)) return;
      throw new Error(`${this.file.name} is not a CSV, ARFF or LIBSVM file. Save a workbook as CSV first.`);
    });
  }

  /** The ticks of an earlier version of this file, moved to wherever their columns are now. */
  ticksFrom({ lastPreview: before }: TableWork, choices: Choices): Partial<Choices> {
    const now = this.lastPreview;
    return before && now && choices.ticks && !choices.labels
      ? tickByName(now, tickedColumns(choices, before))
      : {};
  }

  /** Whether training with these choices would give the result again. */
  isTrainedWith(choices: Choices): boolean {
    return this.result?.fits !== undefined && this.answers(choices);
  }

  /** The places of the columns that a Mulan XML file names. */
  async findLabels(work: Work, choices: Choices, xml: File): Promise<number[]> {
    const labels = await work.ask('readLabelXml', await contents(xml), xml.name);
    const names = (await this.preview(work, choices)).columns.map(({ name }) => name);
    const absent = labels.find((label) => !names.includes(label));
    if (absent !== undefined)
      throw new Error(`${xml.name} names "${absent}", which is no column of ${this.file.name}`);
    return labels.map((label) => names.indexOf(label));
  }

  async preview(work: Work, choices: Choices): Promise<TablePreview> {
    return (this.lastPreview = await work.ask('previewRows', await this.input(choices)));
  }

  async train(
    work: Work,
    choices: Choices,
    preview: TablePreview,
    show: (step: TableStep) => void,
  ): Promise<NamedModel> {
    const columns = interpret(choices, kColumnFields);
    const labels = columns.labels ?? tickedColumns(choices, preview);
    if (labels.length === 0) throw new Error('Tick at least one column to predict.');
    const declared = !choices.labels && !choices.ticks && preview.columns.some(({ label }) => label);
    const file = await this.input(choices, { ...columns, labels: declared ? undefined : labels });
    for await (const step of work.stream('trainOnTable', file, choices.features === 'linear')) {
      show(step);
      if (!step.outcome) continue;
      const { model } = step.outcome;
      const kind = 'settings' in model ? `${model.settings.features} ` : '';
      const name = `the ${kind}model trained on ${this.file.name}`;
      this.keep(choices, { ...step.outcome, modelName: name });
      return { model, name, loaded: false };
    }
    throw new Error('Training gave no model.');
  }

  async apply(work: Work, choices: Choices, applied: NamedModel): Promise<void> {
    const { model, name } = applied;
    const outcome = await work.ask('applyModel', await this.input(choices), model);
    this.keep(choices, { ...outcome, model, modelName: name }, applied);
  }

  private keep(choices: Choices, result: Result, applied?: NamedModel): void {
    this.applied = applied;
    this.result = result;
    this.made = choices;
  }

  private async input(choices: Choices, columns?: ColumnChoice): Promise<TableFile> {
    return [
      await contents(this.file),
      { ...interpret(choices, kFileFields), ...columns, name: this.file.name },
    ];
  }
}
