// One table, and what the reader has done with it.
import type { TablePreview } from 'arcut';

import type { Work } from '../figure/work';
import type { TableFile, TableModel, TableStep } from '../jobs/tables';
import { interpret, type TypedOptions } from './table-options';
import type { Result } from './table-results';

const kLargestFile = 200e6;

export interface NamedModel {
  model: TableModel;
  name: string;
  /** From a file, and not trained here. */
  loaded: boolean;
}

const contents = async (file: File) => ({ content: await file.arrayBuffer(), name: file.name });

export async function readModel(work: Work, file: File): Promise<NamedModel> {
  return { model: await work.ask('readModel', await contents(file)), name: file.name, loaded: true };
}

/** The labels that the file declares, or else its last column if that could be one. */
function likelyLabels({ columns }: TablePreview): string[] {
  const declared = columns.filter(({ label }) => label);
  const last = columns
    .slice(-1)
    .filter(({ twoValued, kind }) => twoValued || kind === 'category' || kind === 'tags');
  return (declared.length > 0 ? declared : last).map(({ name }) => name);
}

export class TableWork {
  typed: TypedOptions = {};
  /** It stands until another replaces it. */
  result: Result | undefined;
  /** Whether the labels or options have changed since that result. */
  changed = false;
  /** Undefined until the reader chooses. */
  private labels: string[] | undefined;

  constructor(readonly file: File) {
    if (file.size <= kLargestFile) return;
    throw new Error(
      `${file.name} is over ${kLargestFile / 1e6} MB, the most that this page takes. Use the arcut command.`,
    );
  }

  ticked(preview: TablePreview): string[] {
    const chosen = new Set(this.typed.labels ? [] : (this.labels ?? likelyLabels(preview)));
    return preview.columns.map(({ name }) => name).filter((name) => chosen.has(name));
  }

  toggle(preview: TablePreview, column: string): void {
    const chosen = new Set(this.ticked(preview));
    if (!chosen.delete(column)) chosen.add(column);
    this.tick([...chosen]);
  }

  retype(changes: TypedOptions): void {
    this.typed = { ...this.typed, ...changes };
    this.changed = true;
  }

  /** Ticks the columns that a Mulan XML file names. */
  async takeLabels(work: Work, xml: File): Promise<void> {
    const labels = await work.ask('readLabelXml', await contents(xml));
    const names = new Set((await this.preview(work)).columns.map(({ name }) => name));
    const absent = labels.find((label) => !names.has(label));
    if (absent !== undefined)
      throw new Error(`${xml.name} names "${absent}", which is no column of ${this.file.name}`);
    this.tick(labels);
  }

  async preview(work: Work): Promise<TablePreview> {
    return work.ask('previewTable', await this.input());
  }

  async train(
    work: Work,
    preview: TablePreview,
    linear: boolean,
    show: (step: TableStep) => void,
  ): Promise<NamedModel> {
    const { columns } = interpret(this.typed);
    const labels = columns.labels ?? this.ticked(preview);
    if (labels.length === 0) throw new Error('Tick at least one column to predict.');
    const declared = !columns.labels && !this.labels && preview.columns.some(({ label }) => label);
    const job = {
      ...(await this.input()),
      columns: { ...columns, labels: declared ? undefined : labels },
      linear,
    };
    for await (const step of work.stream('trainOnTable', job)) {
      show(step);
      if (!step.outcome) continue;
      const { model } = step.outcome;
      const kind = 'settings' in model ? `${model.settings.features} ` : '';
      const name = `the ${kind}model trained on ${this.file.name}`;
      this.keep({ ...step.outcome, modelName: name });
      return { model, name, loaded: false };
    }
    throw new Error('Training gave no model.');
  }

  async apply(work: Work, { model, name }: NamedModel): Promise<void> {
    const outcome = await work.ask('applyModel', { ...(await this.input()), model });
    this.keep({ ...outcome, model, modelName: name });
  }

  private tick(labels: string[]): void {
    this.labels = labels;
    this.retype({ labels: undefined });
  }

  private keep(result: Result): void {
    this.result = result;
    this.changed = false;
  }

  private async input(): Promise<TableFile> {
    const { content, name } = await contents(this.file);
    return { content, options: { ...interpret(this.typed).read, name } };
  }
}
