// The reader's own table: choose its labels, train, and take the predictions and the model away.
import type { Convergence, TablePreview } from 'arcut';
import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';

import pima from '../../../datasets/bundled/pima.csv?url';
import wisconsin from '../../../datasets/bundled/wisconsin.csv?url';
import yeast from '../../../datasets/bundled/yeast-train.arff?url';
import type { Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { saveModel } from '../figure/files';
import { count, messageOf, percent } from '../figure/format';
import { action, panel } from '../figure/parts';
import { choice, record, type ValuesOf } from '../figure/settings';
import {
  columnNames,
  describeResult,
  dropZone,
  fitCurves,
  kFitKeys,
  remarks,
  results,
  sheet,
  tableStyles,
  targetsOf,
} from './table-parts';
import {
  choiceSettings,
  columnChoicesOf,
  fileName,
  inPageWords,
  kNoChoices,
  optionFields,
  readModel,
  TableWork,
  tick,
  tickedColumns,
  toggle,
  type Choices,
  type ColumnChoices,
  type NamedModel,
} from './table-work';

/** An author's table takes the first sample's place, and that of the private file which a copied state names. */
function sampleSetting(data: string | undefined) {
  const first = data ? fileName(data) : 'Pima';
  const sample = choice('Sample', { pima: first, wisconsin: 'Wisconsin', yeast: 'Yeast', own: 'Your file' });
  return { ...sample, parse: (text: string) => sample.parse(data && text === 'own' ? 'pima' : text) };
}

const specsWith = (data: string | undefined) => ({
  sample: sampleSetting(data),
  ...choiceSettings,
  /** Set where the figure shows what training with these choices gives. */
  train: record(/^1$/),
  /** The size of the reader's own file, by which it gets its choices back. */
  bytes: record(/^\d+$/),
});

const kSamples = {
  pima: ['pima.csv', pima],
  wisconsin: ['wisconsin.csv', wisconsin],
  yeast: ['yeast-train.arff', yeast],
};

type Settings = ValuesOf<ReturnType<typeof specsWith>>;
type Sample = Settings['sample'];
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

const chosenColumns = (choices: Choices, preview: TablePreview): string =>
  choices.labels || columnNames(tickedColumns(choices, preview));

function reworded(error: unknown): never {
  throw new Error(inPageWords(messageOf(error)));
}

export default class YourDataLesson extends Lesson<Settings, Frame> {
  static override styles: CSSResultGroup = [Lesson.styles, tableStyles];

  protected readonly pace = 120;
  /** What the reader has just asked for. */
  private task: Task = 'preview';
  /** Each table keeps its result and its choices while another is on show. */
  private readonly tables = new Map<Sample, TableWork>();
  private readonly shelved = new Map<Sample, ColumnChoices & Pick<Settings, 'bytes'>>();
  /** The model that was last loaded or trained. */
  private held: NamedModel | undefined;
  /** Whether the model of the `model` attribute has yet to be fetched. */
  private awaitsModel = false;

  protected get specs(): ReturnType<typeof specsWith> {
    return specsWith(this.data);
  }

  override get omitted(): string {
    if (!this.hasUpdated) return '';
    const { sample, bytes, train } = this.settings;
    if (sample === 'own') return bytes && 'your file';
    // It came from the reader's own model, or from choices that have since changed.
    return this.tables.get(sample)?.resultFor(this.settings) && !train && !this.model
      ? 'the result on show'
      : '';
  }

  /** No Undo could bring a file back. */
  protected override get offer(): Offer<Settings> {
    return { steps: this.player.complete && this.player.frames.length > 1, undo: false };
  }

  protected override get unattended(): boolean {
    return this.task === 'train';
  }

  protected override choose(changes: Partial<Settings>): void {
    this.perform('preview', { ...(changes.sample && this.turnTo(changes.sample)), ...changes });
  }

  /** Only the replay starts again: no link or Undo could bring a file back. */
  protected override reset(): void {
    this.player.seek(0);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('data')) this.tables.delete('pima');
    if (changed.has('data') || changed.has('model')) this.awaitsModel = Boolean(this.model);
    super.willUpdate(changed);
  }

  private perform(task: Task, changes: Partial<Settings> = {}): void {
    const next = { ...this.settings, ...changes };
    const stands = task === 'preview' && this.tables.get(next.sample)?.isTrainedWith(next);
    this.task = task;
    this.change({ ...changes, train: task === 'train' || stands ? '1' : '' });
  }

  /** Shelves the choices for the table on show, and gives those for `sample`. */
  private turnTo(sample: Sample): Partial<Settings> {
    const { settings } = this;
    this.shelved.set(settings.sample, { ...columnChoicesOf(settings), bytes: settings.bytes });
    return { ...kNoChoices, bytes: '', ...this.shelved.get(sample), sample };
  }

  /** A new file starts afresh, unless it is an edit of the open one, or the one that a link was waiting for. */
  private async settingsFor(work: Work, own: TableWork): Promise<Settings> {
    const kept = { ...this.settings, ...this.turnTo('own') };
    const [earlier, bytes] = [this.tables.get('own'), String(own.file.size)];
    const isKnown = earlier ? earlier.file.name === own.file.name : kept.bytes === bytes;
    const next = isKnown ? { ...kept, bytes } : { ...kept, ...kNoChoices, bytes, train: '' };
    await own.admit(work, next);
    return { ...next, ...(earlier && own.ticksFrom(earlier, next)) };
  }

  /** Nothing changes until every file has been accepted. */
  private async receive(work: Work, files: readonly File[]): Promise<void> {
    const named = (pattern: RegExp): File | undefined => files.find(({ name }) => pattern.test(name));
    const [ownFile, modelFile, labelFile] = [/^(?!.*\.(json|xml)$)/i, /\.json$/i, /\.xml$/i].map(named);
    const own = ownFile && new TableWork(ownFile);
    const next = own ? await this.settingsFor(work, own) : this.settings;
    const { sample } = next;
    const open = own ?? this.tables.get(sample);
    const loaded = modelFile && (await readModel(work, modelFile));
    if (labelFile && !open) throw new Error(`${labelFile.name} names labels, so it needs its table too`);
    const labels = labelFile && (await open?.findLabels(work, next, labelFile));
    if (open) this.tables.set(sample, open);
    this.held = loaded ?? this.held;
    // A loaded model is applied at once to the reader's own table, but to a sample only when they ask.
    const applies = sample === 'own' && this.held?.loaded && (own ?? loaded);
    const task = applies ? 'apply' : own && next.train ? 'train' : 'preview';
    this.perform(task, { ...next, ...(labels && tick(labels)) });
  }

  private async openTable(work: Work): Promise<TableWork | undefined> {
    const { sample } = this.settings;
    if (sample !== 'own' && !this.tables.has(sample)) {
      const [name, address] =
        this.data && sample === 'pima' ? [fileName(this.data), this.data] : kSamples[sample];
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
    const { settings } = this;
    const preview = (frame.preview = await open.preview(work, settings));
    if (this.task === 'train' || (settings.train && !open.isTrainedWith(settings))) {
      this.player.preview({ ...frame, fraction: 0 });
      this.held = await open.train(work, settings, preview, (step) =>
        this.player.preview({ ...frame, ...step }),
      );
      this.awaitsModel = false;
    }
    await this.fetchModel(work);
    const outdated = open.answers(settings) ? undefined : open.applied;
    const model = this.task === 'apply' ? this.held : outdated;
    if (model) await open.apply(work, settings, model);
  }

  protected async compute(work: Work): Promise<void> {
    const frame: Frame = { fits: [] };
    try {
      await this.run(work, frame).catch(reworded);
    } finally {
      // Whatever went wrong, the reader keeps the last result, and has the options to put it right.
      if (!work.cancelled) {
        const fits = frame.open?.resultFor(this.settings)?.fits ?? [];
        const replay = fits.map((_, pass) => ({ ...frame, fits: fits.slice(0, pass + 1) }));
        this.task = 'preview';
        this.player.push(...(replay.length > 0 ? replay : [frame]));
      }
    }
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
    const applicable = preview && !training && held && held.model !== open?.resultFor(this.settings)?.model;
    return html`<div class="actions unexported">
      ${preview ? train : nothing}
      ${training ? html`<progress aria-label="Training" .value=${fraction}></progress>` : nothing}
      ${applicable ? action(`Apply ${held.name} to this table`, () => this.perform('apply')) : nothing}
      ${unfetched && this.alert.message ? this.retryButton() : nothing}
    </div>`;
  }

  private describe({ open, preview, fraction }: Frame): string {
    const { held, settings } = this;
    if (fraction !== undefined) return `Training: ${percent(fraction, 0)} done.`;
    const result = open?.resultFor(settings);
    const waiting = held?.loaded && held.model !== result?.model;
    const loaded = waiting ? `Loaded ${held.name}, which predicts ${targetsOf(held.model)}. ` : '';
    const invitation = settings.bytes
      ? 'This figure showed a private file, which no link can hold. Choose the same file, and its choices will return.'
      : 'Choose a file.';
    if (!open) return `${loaded}${this.alert.message ? 'There is no table to show.' : invitation}`;
    if (!preview) return `${loaded}Change the reading options, or choose another file.`;
    if (result && open.answers(settings)) return loaded + describeResult(result);
    const target = chosenColumns(settings, preview);
    return (
      loaded +
      (target ? `To predict: ${target}. Press Train when that is right.` : 'Tick a column to predict.')
    );
  }

  private columns(open: TableWork, preview: TablePreview): TemplateResult {
    const size = `${count(preview.rows, 'row')}, ${count(preview.columns.length, 'column')}`;
    const { settings } = this;
    const flip = (column: string): void => this.choose(toggle(this.settings, preview, column));
    return panel(
      html`${open.file.name}: ${size}. <span class="unexported">Tick the columns to predict.</span>`,
      sheet(preview, new Set(tickedColumns(settings, preview)), flip),
      `Chosen: ${chosenColumns(settings, preview) || 'none'}.`,
    );
  }

  protected draw(frame: Frame): Drawing {
    const { open, preview, fraction, fits } = frame;
    const result = fraction === undefined ? open?.resultFor(this.settings) : undefined;
    const outdated = result && !open?.answers(this.settings);
    const curves = fitCurves(fits, result?.fits?.length ?? fits.length);
    const receive = (files: File[]): void =>
      void this.attempt((work) => this.receive(work, files).catch(reworded));
    return {
      stage: html`${dropZone(receive)} ${open && preview ? this.columns(open, preview) : nothing}
      ${open ? optionFields(this.settings, (changes) => this.choose(changes)) : nothing}
      ${this.buttons(frame)} ${remarks(preview, result)}
      ${outdated ? html`<p class="warning">The result below is from your earlier choices. Train again to renew it.</p>` : nothing}
      ${result ? results(result, curves, () => saveModel(this.attempt, result.model)) : curves}`,
      description: this.describe(frame),
      legend: fits.length > 0 ? kFitKeys : [],
    };
  }
}
