// The reader's own table: choose its labels, train, and take the predictions and the model away.
import type { MultiLabelModel, TablePreview } from 'arcut';
import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';

import pima from '../../../datasets/bundled/pima.csv?url';
import wisconsin from '../../../datasets/bundled/wisconsin.csv?url';
import yeast from '../../../datasets/bundled/yeast-train.arff?url';
import { download } from '../figure/download';
import { Lesson, type Drawing } from '../figure/figure';
import { fileButton } from '../figure/file-button';
import { count, list, percent } from '../figure/format';
import { action, errorBars, panel } from '../figure/parts';
import { choice, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { Outcome, TableStep } from '../jobs/tables';
import { chart } from '../views/chart';
import { boundCurve, gapCurve, percentTick } from './learning-curves';
import { interpret, notesList, optionFields, sheet, tableStyles, type TypedOptions } from './table-parts';

const table = {
  sample: choice('Sample', { pima: 'Pima', wisconsin: 'Wisconsin', yeast: 'Yeast', own: 'Your file' }),
  features: choice('Model', { linear: 'Linear (quick)', auto: 'Try kernels too' }),
};

const kSamples = {
  pima: ['pima.csv', pima],
  wisconsin: ['wisconsin.csv', wisconsin],
  yeast: ['yeast-train.arff', yeast],
};
const kLargestFile = 200e6;

type Settings = ValuesOf<typeof table>;
type Task = 'preview' | 'train' | 'apply';
type Frame = Partial<TableStep> & { task: Task; name?: string; preview?: TablePreview };

const fileName = (address: string): string =>
  new URL(address, document.baseURI).pathname.split('/').pop() ?? '';

/** The labels that the file declares, or else its last column if that could be one. */
function likelyLabels({ columns }: TablePreview): string[] {
  const declared = columns.filter(({ label }) => label);
  const last = columns
    .slice(-1)
    .filter(({ twoValued, kind }) => twoValued || kind === 'category' || kind === 'tags');
  return (declared.length > 0 ? declared : last).map(({ name }) => name);
}

export default class YourDataLesson extends Lesson<Settings, Frame> {
  static override styles: CSSResultGroup = [Lesson.styles, tableStyles];

  protected readonly table = table;
  private task: Task = 'preview';
  private own: File | undefined;
  private typed: TypedOptions = {};
  /** Undefined until the reader chooses. */
  private labels: string[] | undefined;
  private labelFile: File | undefined;
  private modelFile: File | undefined;
  private held: MultiLabelModel | undefined;

  protected pace(): number {
    return 120;
  }

  protected override get stepped(): boolean {
    return this.player.complete && this.player.frames.length > 1;
  }

  protected override choose(changes: Partial<Settings>): void {
    this.task = 'preview';
    if (changes.sample) [this.labels, this.typed] = [undefined, {}];
    this.change(changes);
  }

  protected override reset(): void {
    this.task = 'preview';
    this.own = this.labels = this.held = undefined;
    this.typed = {};
    super.reset();
  }

  private perform(task: Task): void {
    this.task = task;
    this.restart();
  }

  private receive(files: readonly File[]): void {
    const named = (pattern: RegExp): File | undefined => files.find(({ name }) => pattern.test(name));
    const own = named(/^(?!.*\.(json|xml)$)/i);
    [this.modelFile, this.labelFile] = [named(/\.json$/i), named(/\.xml$/i)];
    if (own) [this.own, this.labels, this.typed] = [own, undefined, {}];
    this.task = this.modelFile ? 'apply' : 'preview';
    this.change({ sample: own ? 'own' : this.settings.sample });
  }

  private async source(work: Work): Promise<File | undefined> {
    const { sample } = this.settings;
    if (sample === 'own') return this.own;
    const [name, address] =
      this.data && sample === table.sample.initial ? [fileName(this.data), this.data] : kSamples[sample];
    return new File([await work.fetch(address)], name);
  }

  private async readCompanions(work: Work): Promise<void> {
    if (this.model && !this.held) {
      this.modelFile ??= new File([await work.fetch(this.model)], fileName(this.model));
      this.task = 'apply';
    }
    const { modelFile, labelFile } = this;
    this.modelFile = this.labelFile = undefined;
    const contents = async (file: File) => ({ content: await file.arrayBuffer(), name: file.name });
    if (labelFile) this.labels = await work.ask('readLabelXml', await contents(labelFile));
    if (modelFile) this.held = await work.ask('readModel', await contents(modelFile));
  }

  protected async compute(work: Work): Promise<void> {
    const { player } = this;
    let shown: Frame = { task: 'preview' };
    try {
      const file = await this.source(work);
      if (file && file.size > kLargestFile) {
        throw new Error(
          `${file.name} is over ${kLargestFile / 1e6} MB, the most that this page takes. Use the arcut command.`,
        );
      }
      await this.readCompanions(work);
      if (!file) return;
      const { task } = this;
      const { read, columns } = interpret(this.typed);
      const input = { content: await file.arrayBuffer(), options: { ...read, name: file.name } };
      const preview = await work.ask('previewTable', input);
      shown = { task, name: file.name, preview };
      if (task === 'apply' && this.held) {
        const names = new Set(preview.columns.map(({ name }) => name));
        const scored =
          this.held.schema.labels.every(({ name }) => names.has(name)) ||
          preview.columns.some(({ label }) => label);
        shown.outcome = await work.ask('applyModel', { ...input, model: this.held, scored });
      }
      if (task !== 'train') return;
      const labels =
        columns.labels ??
        this.labels ??
        (preview.columns.some(({ label }) => label) ? undefined : likelyLabels(preview));
      const job = { ...input, columns: { ...columns, labels }, linear: this.settings.features === 'linear' };
      player.preview({ ...shown, fraction: 0 });
      for await (const step of work.stream('trainOnTable', job)) {
        this.held = step.outcome?.model ?? this.held;
        if (step.convergence) player.push({ ...shown, ...step });
        else player.preview({ ...shown, ...step });
      }
    } finally {
      // Whatever went wrong, the reader needs the drop zone and the options to put it right.
      if (!work.cancelled && player.empty) player.push(shown);
    }
  }

  private dropZone(): TemplateResult {
    const hover = (over: boolean) => (event: DragEvent) => {
      event.preventDefault();
      (event.currentTarget as Element).classList.toggle('over', over);
      if (event.type === 'drop') this.receive([...(event.dataTransfer?.files ?? [])]);
    };
    return html`<div
      class="drop unexported"
      @dragover=${hover(true)}
      @dragleave=${hover(false)}
      @drop=${hover(false)}
    >
      <div>
        <b>Drop a CSV, ARFF or LIBSVM file here</b>, with its Mulan XML or a saved model if you have one.
      </div>
      <div class="actions">${fileButton('Choose files', '', (files) => this.receive(files))}</div>
      <div class="note">
        Nothing leaves your browser: the file is read and the model is trained on this page.
      </div>
    </div>`;
  }

  private buttons({ fraction }: Frame): TemplateResult {
    const training = this.task === 'train' && !this.player.complete && !this.error;
    return html`<div class="actions unexported">
      <button class="action main" @click=${() => this.perform(training ? 'preview' : 'train')}>
        ${training ? 'Cancel' : 'Train'}
      </button>
      ${training ? html`<progress aria-label="Training" .value=${fraction ?? 0}></progress>` : nothing}
      ${!training && this.held ? action('Apply the last model to this table', () => this.perform('apply')) : nothing}
    </div>`;
  }

  private results({ model, evaluation, predictions }: Outcome, task: Task): TemplateResult {
    const saveModel = (): void =>
      void this.attempt(async (work) =>
        download('model.json', new Blob([await work.ask('writeModel', model)])),
      );
    const title =
      task === 'train' ? 'Wrong labels on a fifth of the rows, held out' : 'Wrong labels on this table';
    return html`<div class="stack">
      ${
        evaluation
          ? panel(
              title,
              errorBars([
                ['The model', 'predictor', evaluation.hamming],
                ['Constant guess', 'muted', evaluation.constantHamming],
              ]),
            )
          : nothing
      }
      <div class="actions">
        ${action('Download predictions', () => download('predictions.csv', new Blob([predictions], { type: 'text/csv' })))}
        ${action('Download model', saveModel)}
      </div>
    </div>`;
  }

  private curves(): unknown {
    const fits = this.player.past.flatMap(({ convergence }) => convergence ?? []);
    if (fits.length === 0) return nothing;
    const curves = [boundCurve(fits.map(({ bound }) => bound)), gapCurve(fits.map(({ gap }) => gap))];
    const axes = {
      step: 'training step',
      steps: this.player.frames.length,
      logarithmic: true,
      tick: percentTick,
    };
    return panel('The final fit, on all rows', chart({ curves, ...axes, range: [5e-4, 1], height: 150 }));
  }

  private describe(
    { task, preview, fraction, convergence }: Frame,
    outcome: Outcome | undefined,
    labels: string[],
  ): string {
    if (!preview || this.error)
      return this.error ? 'Change the file, its labels or its options, and try again.' : 'Choose a file.';
    const target =
      this.typed.labels ??
      (labels.length > 4 ? count(labels.length, 'column') : list(labels) || 'nothing yet');
    if (!outcome && task === 'train') return `Training: ${percent(fraction ?? 0, 0)} done.`;
    if (!outcome) return `To predict: ${target}. Press Train when that is right.`;
    const { model, evaluation } = outcome;
    const score = evaluation
      ? `gets ${percent(evaluation.hamming)} of the labels wrong, against ${percent(evaluation.constantHamming)} for a constant guess`
      : 'has predicted every row; the table holds no answers to score it by';
    const warning = model.convergence.converged ? '' : ' Its training stopped before it converged.';
    const pass = convergence && !this.player.atEnd ? `Pass ${convergence.iterations} of the final fit. ` : '';
    return `${pass}The ${model.settings.features} model ${score}.${warning}`;
  }

  protected draw(frame: Frame): Drawing {
    const { name, preview, task } = frame;
    const outcome = this.player.frames.at(-1)?.outcome;
    const chosen = new Set(this.typed.labels || !preview ? [] : (this.labels ?? likelyLabels(preview)));
    const toggle = (column: string): void => {
      if (!chosen.delete(column)) chosen.add(column);
      this.labels = preview?.columns.map((c) => c.name).filter((own) => chosen.has(own));
      this.typed = { ...this.typed, labels: undefined };
      this.perform('preview');
    };
    const retype = (typed: TypedOptions): void => {
      [this.typed, this.labels] = [typed, undefined];
      this.perform('preview');
    };
    const size = preview && `${count(preview.rows, 'row')}, ${count(preview.columns.length, 'column')}`;
    return {
      stage: html`${this.dropZone()}
      ${preview ? panel(`${name}: ${size}. Tick the labels to predict.`, sheet(preview, chosen, toggle)) : nothing}
      ${notesList([...(preview?.notes ?? []), ...(outcome?.notes ?? [])])} ${optionFields(this.typed, retype)}
      ${preview ? this.buttons(frame) : nothing}
      ${outcome || frame.convergence ? html`<div class="columns">${this.curves()}${outcome ? this.results(outcome, task) : nothing}</div>` : nothing}`,
      description: this.describe(frame, outcome, [...chosen]),
      legend: [],
    };
  }
}
