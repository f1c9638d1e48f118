import type {
  Arcut,
  ColumnChoice,
  Convergence,
  Dataset,
  Doubt,
  Evaluation,
  FeatureMatrix,
  FillModel,
  MultiLabelModel,
  MultiLabelOptions,
  Notes,
  ReadOptions,
  TablePreview,
} from 'arcut';

import { messageOf } from '../engine/protocol';
import { passes, type Job } from './job';

export type TableModel = MultiLabelModel | FillModel;

export interface TableFile {
  content: ArrayBuffer;
  options: ReadOptions;
}

interface NamedFile {
  content: ArrayBuffer;
  name: string;
}

const kFolds = 5;
// Folds are scored until this many rows have been held out.
const kEnoughRows = 400;
const kDoubts = 5;
const kShown = { maxRows: 5, maxColumns: 200 };

export function* previewTable(arcut: Arcut, { content, options }: TableFile): Job<TablePreview> {
  yield arcut.previewTable(content, { ...options, ...kShown });
}

export function* readLabelXml(arcut: Arcut, { content, name }: NamedFile): Job<string[]> {
  yield arcut.readLabelXml(content, name);
}

export function* readModel(arcut: Arcut, { content, name }: NamedFile): Job<TableModel> {
  try {
    yield arcut.readModel(content, name);
  } catch (error) {
    // The core names the reader that a model of another kind needs.
    const reader = /, for (read\w+Model)$/.exec(messageOf(error))?.[1];
    if (!reader) throw error;
    if (reader !== 'readFillModel') throw new Error(`${name} is a model of graphs or photos, not of tables`);
    yield arcut.readFillModel(content, name);
  }
}

export function* writeModel(arcut: Arcut, model: TableModel): Job<string> {
  yield arcut.writeModel(model);
}

interface Answers {
  /** CSV, one line a row of the table. */
  predictions: string;
  firstRows: TablePreview;
  /** CSV of the same shape, if the model gives probabilities. */
  probabilities: string | undefined;
}

export interface Outcome extends Answers, Notes {
  model: TableModel;
  /** Absent where the table's answers are missing or cannot be read. */
  evaluation?: Evaluation;
  doubts: Doubt[];
  /** Only of a model that was trained here. */
  training?: { fits: Convergence[] };
}

function answer(arcut: Arcut, model: TableModel, features: FeatureMatrix): Answers {
  const fills = 'columns' in model;
  const predictions = fills
    ? arcut.writeClasses(model, arcut.predictClasses(model, features))
    : arcut.writeLabels(model.schema, arcut.predict(model, features).labels);
  const calibrated = !fills && model.calibration.slopes.length > 0;
  return {
    predictions,
    firstRows: arcut.previewTable(predictions, { format: 'csv', separator: ',', header: true, ...kShown }),
    probabilities: calibrated
      ? arcut.writeProbabilities(model.schema, arcut.predictProbabilities(model, features))
      : undefined,
  };
}

export interface TableStep {
  fraction: number;
  /** Of the fit on all rows, after each pass so far. */
  fits: Convergence[];
  outcome?: Outcome;
}

/** Scores the first folds of a cross-validation, and then trains on all rows as `arcut train` does. */
export function* trainOnTable(
  arcut: Arcut,
  input: TableFile & { columns: ColumnChoice; linear: boolean },
): Job<TableStep> {
  const { data, ...notes } = arcut.readTrainingData(input.content, { ...input.options, ...input.columns });
  const options: MultiLabelOptions = input.linear ? { features: 'linear' } : {};
  const folds = Math.min(kFolds, data.labels.rows);
  const scoredFolds = Math.min(folds, Math.ceil((kEnoughRows * folds) / data.labels.rows));
  const fits: Convergence[] = [];

  let reported = -1;
  const report = (trainings: number, fresh = false): TableStep | undefined => {
    const percent = Math.floor((100 * trainings) / (scoredFolds + 1));
    if (percent === reported && !fresh) return undefined;
    reported = percent;
    return { fraction: percent / 100, fits: [...fits] };
  };

  let evaluation: Evaluation | undefined;
  for (const { progress, result } of arcut.crossValidateSteps(data, { ...options, folds })) {
    if (progress.fraction >= scoredFolds / folds) {
      const validation = result();
      evaluation = validation.pooled;
      if (validation.folds.length === scoredFolds) break;
    }
    yield report(progress.fraction * folds);
  }

  for (const { progress, fresh, done, result } of passes(arcut.trainSteps(data, options))) {
    if (fresh) fits.push(progress.convergence);
    yield report(scoredFolds + progress.fraction, fresh);
    if (!done) continue;
    const model = result();
    const doubts = arcut.findDoubts(model, data, kDoubts);
    const training = { fits };
    const outcome = { ...answer(arcut, model, data.features), ...notes, model, evaluation, doubts, training };
    yield { fraction: 1, fits, outcome };
  }
}

/** Whether the table has a column for any of the model's answers. */
function hasLabelColumn({ columns }: TablePreview, { schema }: TableModel): boolean {
  const wanted = new Set([...schema.targets, ...schema.labels].map(({ name }) => name));
  return columns.some(({ name, label }) => label || wanted.has(name));
}

function score(arcut: Arcut, model: TableModel, data: Dataset): Pick<Outcome, 'evaluation' | 'doubts'> {
  if (data.labels.values.every((label) => label < 0)) return { doubts: [] };
  const doubts = 'columns' in model ? [] : arcut.findDoubts(model, data, kDoubts);
  return { evaluation: arcut.evaluate(model, data), doubts };
}

export function* applyModel(arcut: Arcut, input: TableFile & { model: TableModel }): Job<Outcome> {
  const { content, options, model } = input;
  const { features, notes, warnings } = arcut.readFeatures(content, model.schema, options);
  const outcome = { ...answer(arcut, model, features), model, notes, warnings, doubts: [] };
  try {
    const { data, ...read } = arcut.readTestData(content, model.schema, options);
    yield { ...outcome, ...read, ...score(arcut, model, data) };
  } catch (error) {
    // If a label cannot be read, the page shows predictions but no error rate.
    const labelled = hasLabelColumn(arcut.previewTable(content, options), model);
    const unscored = labelled ? [`The predictions could not be scored: ${messageOf(error)}`] : [];
    yield { ...outcome, warnings: [...warnings, ...unscored] };
  }
}
