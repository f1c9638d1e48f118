import type {
  Arcut,
  ColumnChoice,
  Convergence,
  Evaluation,
  MultiLabelModel,
  ReadOptions,
  TablePreview,
} from 'arcut';

import type { Job } from './job';
import { passes } from './passes';

export interface TableFile {
  content: ArrayBuffer;
  options: ReadOptions;
}

const kFolds = 5;
// How much of the progress bar the fit on four fifths takes, with its tuning.
const kFirstFitShare = 0.85;

export function* previewTable(arcut: Arcut, { content, options }: TableFile): Job<TablePreview> {
  yield arcut.previewTable(content, { ...options, maxRows: 5, maxColumns: 200 });
}

export function* readLabelXml(arcut: Arcut, file: { content: ArrayBuffer; name: string }): Job<string[]> {
  yield arcut.readLabelXml(file.content, file.name);
}

export function* readModel(arcut: Arcut, file: { content: ArrayBuffer; name: string }): Job<MultiLabelModel> {
  yield arcut.readModel(file.content, file.name);
}

export interface Outcome {
  model: MultiLabelModel;
  /** Absent for a table with no answers. */
  evaluation: Evaluation | undefined;
  /** CSV, one line a row of the table. */
  predictions: string;
  notes: string[];
}

export interface TableStep {
  fraction: number;
  /** Of the fit on all rows, after each pass. */
  convergence?: Convergence;
  outcome?: Outcome;
}

/** Scores a fit on four fifths of the rows against the other fifth, then fits all rows with the same settings. */
export function* trainOnTable(
  arcut: Arcut,
  input: TableFile & { columns: ColumnChoice; linear: boolean },
): Job<TableStep> {
  const { data, notes } = arcut.readTrainingData(input.content, { ...input.options, ...input.columns });
  const [fold] = arcut.makeFolds(data.labels.rows, Math.min(kFolds, data.labels.rows));
  let model!: MultiLabelModel;
  let reported = -1;
  const search = input.linear ? ({ features: 'linear' } as const) : {};
  for (const { progress, done, result } of arcut.trainSteps(arcut.selectRows(data, fold.train), search)) {
    const percent = Math.floor(100 * kFirstFitShare * progress.fraction);
    if (done) model = result();
    yield percent > reported ? { fraction: percent / 100 } : undefined;
    reported = percent;
  }
  const evaluation = arcut.evaluate(model, arcut.selectRows(data, fold.test));

  const { features, scaling, lambda, mu, gamma } = model.settings;
  const chosen = { features, scaling, lambda, mu, ...(features === 'kernel' && { gamma }) };
  for (const { progress, fresh, done, result } of passes(arcut.trainSteps(data, chosen))) {
    const step = {
      fraction: kFirstFitShare + (1 - kFirstFitShare) * progress.fraction,
      convergence: progress.convergence,
    };
    if (done) {
      model = result();
      const predictions = arcut.writeLabels(model.schema, arcut.predict(model, data.features).labels);
      yield { ...step, outcome: { model, evaluation, predictions, notes } };
    } else {
      yield fresh ? step : undefined;
    }
  }
}

export function* applyModel(
  arcut: Arcut,
  input: TableFile & { model: MultiLabelModel; scored: boolean },
): Job<Outcome> {
  const { content, options, model } = input;
  const { features, notes } = arcut.readFeatures(content, model.schema, options);
  const predictions = arcut.writeLabels(model.schema, arcut.predict(model, features).labels);
  const answers = input.scored ? arcut.readTestData(content, model.schema, options).data : undefined;
  const evaluation = answers?.labels.values.some((label) => label >= 0)
    ? arcut.evaluate(model, answers)
    : undefined;
  yield { model, predictions, notes, evaluation };
}
