// The reader's own table: choose its labels, train, and take the predictions and the model away.
import type { Convergence, TablePreview } from 'arcut';
import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';

import pima from '../../../datasets/bundled/pima.csv?url';
import wisconsin from '../../../datasets/bundled/wisconsin.csv?url';
import yeast from '../../../datasets/bundled/yeast-train.arff?url';
import { messageOf } from '../engine/protocol';
import { download } from '../figure/download';
import { Lesson, type Drawing } from '../figure/figure';
import { count, percent } from '../figure/format';
import { action, panel } from '../figure/parts';
import { choice, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { TableModel } from '../jobs/tables';
import { inPageWords, optionFields, type TypedOptions } from './table-options';
import { dropZone, remarks, sheet, tableStyles } from './table-parts';
import { columnNames, describeResult, fitCurves, kFitKeys, results, targetsOf } from './table-results';
import { readModel, TableWork, type NamedModel } from './table-work';

const table = {
  sample: choice('Sample', { pima: 'Pima', wisconsin: 'Wisconsin', yeast: 'Yeast', own: 'Your file' }),
  features: choice('Model', { linear: 'Linear (quick)', auto: 'Try kernels too' }),
};

const kSamples = {
  pima: ['pima.csv', pima],
  wisconsin: ['wisconsin.csv', wisconsin],
  yeast: ['yeast-train.arff', yeast],
};

type Settings = ValuesOf<typeof table>;
type Task = 'preview' | 'train' | 'apply';

interface Frame {
  /** Absent until there is a file. */
  open?: TableWork;
  /** Absent if that cannot be read. */
  preview?: TablePreview;
  /** Only while training runs. */
  fraction?: number;
  fits: readonly Convergence[];
}

const fileName = (address: string): string =>
  new URL(address, document.baseURI).pathname.split('/').pop() ?? '';

const chosenColumns = (open: TableWork, preview: TablePreview): string =>
  open.typed.labels ?? columnNames(open.ticked(preview));

function reworded(error: unknown): never {
  throw new Error(inPageWords(messageOf(error)));
}

export default class YourDataLesson extends Lesson<Settings, Frame> {
  static override styles: CSSResultGroup = [Lesson.styles, tableStyles];

  protected readonly table = table;
  private task: Task = 'preview';
  /** Each table keeps its labels, options and result while another is on show. */
  private readonly tables = new Map<Settings['sample'], TableWork>();
  /** The model that was last loaded or trained. */
  private held: NamedModel | undefined;
  /** Whether the model of the `model` attribute has yet to be fetched. */
  private awaitsModel = false;

  protected pace(): number {
    return 120;
  }

  protected override get stepped(): boolean {
    return this.player.complete && this.player.frames.length > 1;
  }

  protected override get unattended(): boolean {
    return this.task === 'train';
  }

  protected override choose(changes: Partial<Settings>): void {
    this.task = 'preview';
    this.change(changes);
  }

  /** Only the replay starts again: no link or Undo could bring a file back. */
  protected override reset(): void {
    this.player.seek(0);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('data')) this.tables.delete(table.sample.initial);
    if (changed.has('data') || changed.has('model')) this.awaitsModel = Boolean(this.model);
    super.willUpdate(changed);
  }

  private perform(task: Task): void {
    this.task = task;
    this.restart();
  }

  /** Nothing changes until every file has been accepted. */
  private async receive(work: Work, files: readonly File[]): Promise<void> {
    const named = (pattern: RegExp): File | undefined => files.find(({ name }) => pattern.test(name));
    const [own, modelFile, labelFile] = [/^(?!.*\.(json|xml)$)/i, /\.json$/i, /\.xml$/i].map(named);
    const sample = own ? 'own' : this.settings.sample;
    const open = own ? new TableWork(own) : this.tables.get(sample);
    const loaded = modelFile && (await readModel(work, modelFile));
    if (labelFile && !open) throw new Error(`${labelFile.name} names labels, so it needs its table too`);
    if (labelFile) await open?.takeLabels(work, labelFile);
    if (open) this.tables.set(sample, open);
    this.held = loaded ?? this.held;
    // A loaded model is for the reader's own tables. A sample waits to be asked.
    const applies = sample === 'own' && this.held?.loaded && (own ?? loaded);
    this.task = applies ? 'apply' : 'preview';
    this.change({ sample });
  }

  private async openTable(work: Work): Promise<TableWork | undefined> {
    const { sample } = this.settings;
    if (sample !== 'own' && !this.tables.has(sample)) {
      const [name, address] =
        this.data && sample === table.sample.initial ? [fileName(this.data), this.data] : kSamples[sample];
      this.tables.set(sample, new TableWork(new File([await work.fetch(address)], name)));
    }
    return this.tables.get(sample);
  }

  private async fetchModel(work: Work): Promise<void> {
    if (!this.awaitsModel || !this.model) return;
    this.held = await readModel(work, new File([await work.fetch(this.model)], fileName(this.model)));
    this.awaitsModel = false;
    this.task = 'apply';
  }

  /** Fills in `frame` as it goes, so that a failure leaves what was reached. */
  private async run(work: Work, frame: Frame): Promise<void> {
    const open = (frame.open = await this.openTable(work));
    if (!open) return;
    const preview = (frame.preview = await open.preview(work));
    if (this.task === 'train') {
      this.player.preview({ ...frame, fraction: 0 });
      const linear = this.settings.features === 'linear';
      this.held = await open.train(work, preview, linear, (step) =>
        this.player.preview({ ...frame, ...step }),
      );
      this.awaitsModel = false;
    }
    await this.fetchModel(work);
    if (this.task === 'apply' && this.held) await open.apply(work, this.held);
  }

  protected async compute(work: Work): Promise<void> {
    const frame: Frame = { fits: [] };
    try {
      await this.run(work, frame).catch(reworded);
    } finally {
      // Whatever went wrong, the reader keeps the last result, and has the options to put it right.
      if (!work.cancelled) {
        const fits = frame.open?.result?.training?.fits ?? [];
        const replay = fits.map((_, pass) => ({ ...frame, fits: fits.slice(0, pass + 1) }));
        this.task = 'preview';
        this.player.push(...(replay.length > 0 ? replay : [frame]));
      }
    }
  }

  private saveModel(model: TableModel): void {
    void this.attempt(async (work) =>
      download('model.json', new Blob([await work.ask('writeModel', model)])),
    );
  }

  private buttons({ open, preview, fraction }: Frame): unknown {
    const { held } = this;
    const training = fraction !== undefined;
    const unfetched = this.awaitsModel || (!open && this.settings.sample !== 'own');
    const train = html`<button
      class="action main"
      @click=${() => this.perform(training ? 'preview' : 'train')}
    >
      ${training ? 'Cancel' : 'Train'}
    </button>`;
    const applicable = preview && !training && held && held.model !== open?.result?.model;
    return html`<div class="actions unexported">
      ${preview ? train : nothing}
      ${training ? html`<progress aria-label="Training" .value=${fraction}></progress>` : nothing}
      ${applicable ? action(`Apply ${held.name} to this table`, () => this.perform('apply')) : nothing}
      ${unfetched && this.error ? action('Try again', () => this.perform('preview')) : nothing}
    </div>`;
  }

  private describe({ open, preview, fraction }: Frame): string {
    const { held } = this;
    if (fraction !== undefined) return `Training: ${percent(fraction, 0)} done.`;
    const waiting = held?.loaded && held.model !== open?.result?.model;
    const loaded = waiting ? `Loaded ${held.name}, which predicts ${targetsOf(held.model)}. ` : '';
    if (!open) return `${loaded}${this.error ? 'There is no table to show.' : 'Choose a file.'}`;
    if (!preview) return `${loaded}Change the reading options, or choose another file.`;
    if (open.result && !open.changed) return loaded + describeResult(open.result);
    const target = chosenColumns(open, preview);
    return (
      loaded +
      (target ? `To predict: ${target}. Press Train when that is right.` : 'Tick a column to predict.')
    );
  }

  private columns(open: TableWork, preview: TablePreview): TemplateResult {
    const size = `${count(preview.rows, 'row')}, ${count(preview.columns.length, 'column')}`;
    const toggle = (column: string): void => {
      open.toggle(preview, column);
      this.perform('preview');
    };
    return panel(
      `${open.file.name}: ${size}. Tick the columns to predict.`,
      sheet(preview, new Set(open.ticked(preview)), toggle),
      `Chosen: ${chosenColumns(open, preview) || 'none'}.`,
    );
  }

  protected draw(frame: Frame): Drawing {
    const { open, preview, fraction, fits } = frame;
    const result = fraction === undefined ? open?.result : undefined;
    const curves = fitCurves(fits, result?.training?.fits.length ?? fits.length);
    const receive = (files: File[]): void =>
      void this.attempt((work) => this.receive(work, files).catch(reworded));
    const retype = (changes: TypedOptions): void => {
      open?.retype(changes);
      this.perform('preview');
    };
    return {
      stage: html`${dropZone(receive)} ${open && preview ? this.columns(open, preview) : nothing}
      ${open ? optionFields(open.typed, retype) : nothing} ${this.buttons(frame)} ${remarks(preview, result)}
      ${result ? results(result, curves, () => this.saveModel(result.model)) : curves}`,
      description: this.describe(frame),
      legend: fits.length > 0 ? kFitKeys : [],
    };
  }
}
