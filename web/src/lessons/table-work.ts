// One table, and the result that it last gave.
import type { ColumnChoice, TablePreview } from 'arcut';

import type { Work } from '../engine/work';
import type { TableFile, TableModel, TableStep } from '../jobs/tables';
import { interpret, sameChoices, tickByName, tickedColumns, type Choices } from './table-options';
import type { Result } from './table-parts';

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
    const { columns } = interpret(choices);
    const labels = columns.labels ?? tickedColumns(choices, preview);
    if (labels.length === 0) throw new Error('Tick at least one column to predict.');
    const declared = !columns.labels && !choices.ticks && preview.columns.some(({ label }) => label);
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
    return [await contents(this.file), { ...interpret(choices).read, ...columns, name: this.file.name }];
  }
}
