import type * as T from 'arcut';

import { messageOf } from '../figure/format';
import { passes } from './tags';

export type TableModel = T.MultiLabelModel | T.FillModel;

export type TableFile = [content: ArrayBuffer, options: T.ReadOptions & T.ColumnChoice];

const kFolds = 5;
// Folds are scored until this many rows have been held out.
const kEnoughRows = 400;
const kDoubts = 5;
const kShown = { maxRows: 5, maxColumns: 200 };

export const previewRows = (arcut: T.Arcut, [content, options]: TableFile): T.TablePreview =>
  arcut.previewTable(content, { ...options, ...kShown });

export function readTableModel(arcut: T.Arcut, content: ArrayBuffer, name: string): TableModel {
  try {
    return arcut.readModel(content, name);
  } catch (error) {
    // The core names the reader that a model of another kind needs.
    const reader = /, for (read\w+Model)$/.exec(messageOf(error))?.[1];
    if (!reader) throw error;
    if (reader !== 'readFillModel') throw new Error(`${name} is a model of graphs or photos, not of tables`);
    return arcut.readFillModel(content, name);
  }
}

export interface Outcome extends ReturnType<typeof answer>, T.Notes {
  model: TableModel;
  /** Absent where the table's answers are missing or cannot be read. */
  evaluation?: T.Evaluation;
  doubts: T.Doubt[];
  /** Only of a model that was trained here. */
  fits?: T.Convergence[];
}

/** The predictions as CSV, with a line for each row of the table, and the probabilities if the model gives any. */
function answer(arcut: T.Arcut, model: TableModel, features: T.FeatureMatrix) {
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
  fits: T.Convergence[];
  outcome?: Outcome;
}

/** Scores the first folds of a cross-validation, and then trains on all rows as `arcut train` does. */
export function* trainOnTable(arcut: T.Arcut, [content, read]: TableFile, linear: boolean) {
  const { data, ...notes } = arcut.readTrainingData(content, read);
  const options: T.MultiLabelOptions = linear ? { features: 'linear' } : {};
  const folds = Math.min(kFolds, data.labels.rows);
  const scoredFolds = Math.min(folds, Math.ceil((kEnoughRows * folds) / data.labels.rows));
  const fits: T.Convergence[] = [];

  let reported = -1;
  const report = (trainings: number, fresh = false): TableStep | undefined => {
    const percent = Math.floor((100 * trainings) / (scoredFolds + 1));
    if (percent === reported && !fresh) return undefined;
    reported = percent;
    return { fraction: percent / 100, fits: [...fits] };
  };

  let evaluation: T.Evaluation | undefined;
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
    const outcome = { ...answer(arcut, model, data.features), ...notes, model, evaluation, doubts };
    yield { fraction: 1, fits, outcome: { ...outcome, fits } } as TableStep;
  }
}

/** Whether the table has a column for any of the model's answers. */
function hasLabelColumn({ columns }: T.TablePreview, { schema }: TableModel): boolean {
  const wanted = new Set([...schema.targets, ...schema.labels].map(({ name }) => name));
  return columns.some(({ name, label }) => label || wanted.has(name));
}

function score(arcut: T.Arcut, model: TableModel, data: T.Dataset): Pick<Outcome, 'evaluation' | 'doubts'> {
  if (data.labels.values.every((label) => label < 0)) return { doubts: [] };
  const doubts = 'columns' in model ? [] : arcut.findDoubts(model, data, kDoubts);
  return { evaluation: arcut.evaluate(model, data), doubts };
}

export function applyModel(arcut: T.Arcut, [content, options]: TableFile, model: TableModel): Outcome {
  const { features, notes, warnings } = arcut.readFeatures(content, model.schema, options);
  const outcome = { ...answer(arcut, model, features), model, notes, warnings, doubts: [] };
  try {
    const { data, ...read } = arcut.readTestData(content, model.schema, options);
    return { ...outcome, ...read, ...score(arcut, model, data) };
  } catch (error) {
    // If a label cannot be read, the page shows predictions but no error rate.
    const labelled = hasLabelColumn(arcut.previewTable(content, options), model);
    const unscored = labelled ? [`The predictions could not be scored: ${messageOf(error)}`] : [];
    return { ...outcome, warnings: [...warnings, ...unscored] };
  }
}
