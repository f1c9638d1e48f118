// What the reader has chosen for a table. All of it is in the figure's state, so a link or an author can set it.
import type { TablePreview } from 'arcut';

import { choice, difference, readSettings, record, type ValuesOf } from '../figure/settings';
import { interpret, optionSettings } from './table-options';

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

/** Typed names come before ticks. */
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

export function toggle(choices: Choices, preview: TablePreview, column: string): Partial<ColumnChoices> {
  const chosen = new Set(tickedColumns(choices, preview));
  if (!chosen.delete(column)) chosen.add(column);
  return tick(preview.columns.flatMap(({ name }, place) => (chosen.has(name) ? [place] : [])));
}
