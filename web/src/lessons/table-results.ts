// What a model made of the reader's table: its errors, its doubts and its answers.
import type { Convergence, Evaluation, TargetScore } from 'arcut';
import { html, nothing, type TemplateResult } from 'lit';

import { download } from '../figure/files';
import { count, list, percent } from '../figure/format';
import { action, panel, scrollingTable, type Key } from '../figure/parts';
import type { Outcome, TableModel } from '../jobs/tables';
import { errorBars } from '../views/error-bars';
import { kCurveKeys, learningCurves } from './charts';

/** An outcome, and what the reader calls its model. */
export type Result = Outcome & { modelName: string };

const kMostClasses = 30;
const kMostMatrices = 20;

export const kFitKeys: readonly Key[] = kCurveKeys.slice(1);

export const columnNames = (names: readonly string[]): string =>
  names.length > 4 ? count(names.length, 'column') : list(names);

export const targetsOf = ({ schema }: TableModel): string =>
  columnNames(schema.targets.map(({ name }) => name));

/** The score of a model's one target, if that has one class a row. */
const soleTarget = ({ schema }: TableModel, { targets }: Evaluation): TargetScore | undefined =>
  schema.targets.length === 1 ? targets[0] : undefined;

const heading = (name: string): TemplateResult => html`<th scope="col">${name}</th>`;

const grid = (
  label: string,
  head: readonly string[],
  rows: readonly (readonly unknown[])[],
): TemplateResult =>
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

function scores({ model, fits }: Outcome, evaluation: Evaluation): TemplateResult {
  const where = `${count(evaluation.examples, 'row')}${fits ? ' held out from training' : ''}`;
  const target = soleTarget(model, evaluation);
  if (target) {
    const bars = errorBars([
      ['The model', 'predictor', target.error],
      ['Commonest class', 'muted', target.constantError],
    ]);
    return html`${panel(`Wrong rows, of ${where}`, bars, 'The commonest class is that of the rows trained on.')}${confusionMatrix(target)}${positiveClass(evaluation)}`;
  }
  const bars = errorBars([
    ['The model', 'predictor', evaluation.hamming],
    ['Constant guess', 'muted', evaluation.constantHamming],
  ]);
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
        ${evaluation ? scores(result, evaluation) : nothing}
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
  const target = soleTarget(model, evaluation);
  const score = target
    ? `${percent(target.error, 2)} of the rows wrong, against ${percent(target.constantError, 2)} for always answering the commonest class`
    : `${percent(evaluation.hamming, 2)} of the labels wrong, against ${percent(evaluation.constantHamming, 2)} for a constant guess`;
  const unfinished = 'convergence' in model && !model.convergence.converged;
  return `${subject} gets ${score}.${unfinished ? ' Its training stopped before the gap had closed.' : ''}`;
}
