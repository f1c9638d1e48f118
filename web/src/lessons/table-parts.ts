// The pieces of the figure for the reader's own table.
import type { Convergence, Evaluation, Notes, TablePreview, TargetScore } from 'arcut';
import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { download, dropListener, fileButton } from '../figure/files';
import { count, list, percent } from '../figure/format';
import { action, note, panel, scrollingTable, type Key } from '../figure/parts';
import type { Outcome, TableModel } from '../jobs/tables';
import { errorBars, kCurveKeys, learningCurves } from '../views/chart';
import { inPageWords } from './table-work';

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
    border-left: 3px solid var(--off);
    background: color-mix(in srgb, var(--off) 18%, transparent);
  }
  .title,
  .note,
  .action {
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

// What a model made of the reader's table: its errors, its doubts and its answers.

/** An outcome, and what the reader calls its model. */
export type Result = Outcome & { modelName: string };

const kMostClasses = 30;
const kMostMatrices = 20;

export const kFitKeys: readonly Key[] = kCurveKeys.slice(1);

export const columnNames = (names: readonly string[]): string =>
  names.length > 4 ? count(names.length, 'column') : list(names);

export const targetsOf = ({ schema }: TableModel): string =>
  columnNames(schema.targets.map(({ name }) => name));

/** The model's errors beside the simplest rival's: by rows if it has one target with one class a row, or by labels. */
function errorsOf({ schema }: TableModel, { targets, hamming, constantHamming }: Evaluation) {
  const target = schema.targets.length === 1 ? targets.at(0) : undefined;
  return { target, own: target?.error ?? hamming, rival: target?.constantError ?? constantHamming };
}

const heading = (name: string): TemplateResult => html`<th scope="col">${name}</th>`;

const grid = (label: string, head: readonly string[], rows: readonly unknown[][]): TemplateResult =>
  scrollingTable(label, [head.map(heading), ...rows.map((row) => row.map((cell) => html`<td>${cell}</td>`))]);

function confusionMatrix({ name, classes, confusion }: TargetScore): TemplateResult {
  const title = `${name}: true classes against answers`;
  if (classes.length > kMostClasses)
    return panel(title, nothing, `${classes.length} classes are too many to show.`);
  const cell = (truth: number, answer: number): TemplateResult =>
    html`<td class=${truth === answer ? 'agreed' : ''}>
      ${confusion.values[truth * classes.length + answer]}
    </td>`;
  const head = [html`<th>True ↓ Answer →</th>`, classes.map(heading)];
  const rows = classes.map((own, truth) => [
    html`<th scope="row">${own}</th>`,
    classes.map((_, answer) => cell(truth, answer)),
  ]);
  const matrix = scrollingTable(title, [head, ...rows], 'sheet confusion');
  return panel(title, matrix, 'Each number counts rows. The shaded ones were answered rightly.');
}

function positiveClass({ labels }: Evaluation): unknown {
  if (labels.length !== 1 || labels[0].positives === 0) return nothing;
  const [{ positive, positives, recall }] = labels;
  return html`<div class="note">
    The positive class, which counts as 1, is “${positive}”. The model finds ${percent(recall)} of its
    ${count(positives, 'row')}.
  </div>`;
}

function errorPanels({ model, fits }: Outcome, evaluation: Evaluation): TemplateResult {
  const where = `${count(evaluation.examples, 'row')}${fits ? ' held out from training' : ''}`;
  const { target, own, rival } = errorsOf(model, evaluation);
  const bars = errorBars([
    ['The model', 'predictor', own],
    [target ? 'Commonest class' : 'Constant guess', 'muted', rival],
  ]);
  if (target) {
    return html`${panel(`Wrong rows, of ${where}`, bars, 'The commonest class is that of the rows trained on.')}${confusionMatrix(target)}${positiveClass(evaluation)}`;
  }
  const matrices = html`<details class="unexported">
    <summary>Column by column</summary>
    <div class="stack">${evaluation.targets.slice(0, kMostMatrices).map(confusionMatrix)}</div>
  </details>`;
  return html`${panel(`Wrong labels, in ${where}`, bars, 'The constant guess always gives a label its commonest value.')}
  ${evaluation.targets.length > 0 ? matrices : nothing}`;
}

function doubtedLabels({ doubts, fits }: Outcome): unknown {
  if (!fits && doubts.length === 0) return nothing;
  const rows = doubts.map(({ row, label, recorded, answer }) => [row + 1, label, recorded, answer]);
  const table = grid('The most doubted labels', ['Row', 'Column', 'Table says', 'Model says'], rows);
  return panel(
    'Labels to check',
    rows.length > 0 ? table : nothing,
    rows.length > 0
      ? 'The model disagrees most firmly with these. They may be slips, or only hard rows. Row 1 is the first row of data.'
      : 'The model agrees with every label.',
  );
}

export function fitCurves(fits: readonly Convergence[], steps: number): unknown {
  if (fits.length === 0) return nothing;
  const past = fits.map(({ bound, gap }) => ({ bound, gap }));
  return panel('The final fit, on all rows', learningCurves(past, steps, 5e-4, 150));
}

export function results(result: Result, curves: unknown, saveModel: () => void): TemplateResult {
  const { model, modelName, evaluation, predictions, probabilities, firstRows } = result;
  const save = (name: string, csv: string): unknown =>
    action(`Download ${name}`, () => download(`${name}.csv`, new Blob([csv], { type: 'text/csv' })));
  const head = ['Row', ...firstRows.columns.slice(0, firstRows.cells[0]?.length).map(({ name }) => name)];
  const rows = firstRows.cells.map((cells, row) => [row + 1, ...cells]);
  return html`<div class="title result">Predicting ${targetsOf(model)} with ${modelName}</div>
    <div class="columns">
      <div class="stack">
        ${evaluation ? errorPanels(result, evaluation) : nothing}
        ${panel('The first predictions', grid('The first predictions', head, rows))}
      </div>
      <div class="stack">${doubtedLabels(result)}${curves}</div>
    </div>
    <div class="actions unexported">
      ${save('predictions', predictions)} ${probabilities ? save('probabilities', probabilities) : nothing}
      ${action('Download model', saveModel)}
    </div>`;
}

export function describeResult({ model, modelName, evaluation }: Result): string {
  const subject = `Predicting ${targetsOf(model)}, ${modelName}`;
  if (!evaluation) return `${subject} has answered every row. The table has no labels that can score it.`;
  const { target, own, rival } = errorsOf(model, evaluation);
  const [things, rule] = target
    ? ['rows', 'always answering the commonest class']
    : ['labels', 'a constant guess'];
  const errors = `${percent(own, 2)} of the ${things} wrong, against ${percent(rival, 2)} for ${rule}`;
  const unfinished = 'convergence' in model && !model.convergence.converged;
  return `${subject} gets ${errors}.${unfinished ? ' Its training stopped before the gap had closed.' : ''}`;
}
