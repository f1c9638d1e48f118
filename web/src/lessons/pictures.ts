// Pictures as graphs: denoising a drawing, and cutting a photo along the reader's strokes. A step is a stroke.
import type { GraphModel, LabelMatrix } from 'arcut/lite';
import { html, nothing, svg } from 'lit';

import { Answer, type Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { download, dropListener, fileButton } from '../figure/files';
import { count, exact, percent } from '../figure/format';
import { action, panel, type Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, record, shelf, slider, swapWork, tool, type ValuesOf } from '../figure/settings';
import type { Patch, Restored, Speck } from '../jobs/denoising';
import type { Draw } from '../views/pen';
import { picture } from '../views/picture';
import { innerGame, loadInnerGame, moveSetting } from './inner-game';
import {
  checksum,
  cutOut,
  cutPhoto,
  decodePhoto,
  kFirstStrokes,
  kPhotoBrush,
  kPhotos,
  type OpenPhoto,
  type PhotoCut,
} from './photos';
import type { Scenario } from './scenario';
import { drawStrokes, paint, readStrokes, strokesSetting, writeStrokes, type Stroke } from './strokes';

const specs = {
  picture: choice('Picture', { drawing: 'Drawing', coffee: 'Coffee', cat: 'Cat', own: 'Your photo' }),
  brush: tool(choice('Brush', { object: 'Object', background: 'Background' })),
  noise: slider('Noise', 0.6, { min: 0.3, max: 1.2, step: 0.1 }),
  view: tool(choice('Show', { result: 'The result', game: 'The game' })),
  strokes: strokesSetting,
  move: moveSetting,
  /** The checksum of the reader's own photo. */
  photo: record(/^[0-9a-z]+$/),
  kept: shelf,
};

const kCanvas = { width: 84, height: 48 };
const kBrush = 3.3;
const kKeys: readonly Key[] = [
  ['box', 'on', 'object'],
  ['box', 'off', 'background'],
];
const kPhotoKeys: readonly Key[] = [
  ['line', 'predictor', 'the cut'],
  ['box', 'muted', 'dimmed: cut away'],
];

type Settings = ValuesOf<typeof specs>;
/** The denoisers without and with edges, or the photo. */
type Subject = { models?: GraphModel[]; speck?: Speck; photo?: OpenPhoto };
type Frame = Subject & { strokes: Stroke[] };

const subjectOf = ({ picture, photo }: Settings): string => (picture === 'own' ? `own.${photo}` : picture);

function questionOn({ weight, needed }: Speck): Question {
  return {
    text: `This model’s edges weigh about ${exact(weight)}. A speck of 2 × 2 pixels lies in the background. How large a unary must each of the four have, for the speck to pay for the edges that it cuts?`,
    field: 'Unary',
    hint: 'Count the edges that leave the speck, and share their weight among its four pixels.',
    working: `It cuts 8 edges, and 8 × ${exact(weight)} ÷ 4 = ${exact(needed)}.`,
    answer: needed,
  };
}

export default class PicturesLesson extends Lesson<Settings, Frame> {
  protected readonly specs = specs;
  protected readonly pace = 800; /** The reader's photos, by checksum. */
  private readonly own = new Map<string, OpenPhoto>();
  private prepared: { key: unknown; subject: Subject } | undefined;
  /** The strokes on show while the brush is down, and until the frames have caught up. */
  private wet: { frame: Frame; strokes: Stroke[] } | undefined;

  private readonly restored = new Answer<Restored>(this.attempt);
  private readonly patch = new Answer<Patch & { scenario: Scenario }>(this.attempt);
  private readonly mask = new Answer<PhotoCut>(this.attempt);

  private async prepare(work: Work): Promise<Subject> {
    const { picture: kind, noise, photo } = this.settings;
    if (kind === 'own') return { photo: this.own.get(photo) };
    if (kind !== 'drawing') return { photo: await decodePhoto(await work.fetch(kPhotos[kind])) };
    const models = await work.ask('fitDenoisers', { noise, seed: 1 });
    return { models, speck: await work.ask('weighSpeck', models[1]) };
  }

  protected async compute(work: Work): Promise<void> {
    const { picture: kind, noise, photo } = this.settings;
    const key = kind === 'own' ? this.own.get(photo) : kind + noise;
    if (!this.prepared || this.prepared.key !== key)
      this.prepared = { key, subject: await this.prepare(work) };
    await work.turn();
    const { subject } = this.prepared;
    const strokes = this.allStrokes;
    this.player.push(
      ...[...strokes.keys(), strokes.length].map((n) => ({ ...subject, strokes: strokes.slice(0, n) })),
    );
  }

  protected override get offer(): Offer<Settings> {
    if (this.settings.picture !== 'drawing') return { settings: ['picture', 'brush'] };
    if (this.settings.view === 'game')
      return { settings: ['picture', 'view', 'noise'], steps: false, undo: false };
    return { settings: ['picture', 'view', 'brush', 'noise'] };
  }

  override get omitted(): string {
    return this.hasUpdated && this.settings.picture === 'own' && this.settings.photo ? 'your photo' : '';
  }

  protected override choose(changes: Partial<Settings>): void {
    const all = { ...swapWork(specs, 'strokes', subjectOf, this.settings, changes), move: '' };
    // The same strokes stay on show under another noise.
    if (changes.noise) this.change(all, this.player.atEnd ? Infinity : this.player.goal, this.player.playing);
    else this.change(all);
  }

  /** Every stroke, including those after the step on show, which a new stroke must not erase. */
  private get allStrokes(): Stroke[] {
    return readStrokes(this.settings.strokes || kFirstStrokes[this.settings.picture]);
  }

  /** How far a replay has got. */
  private progress({ length }: Stroke[]): string {
    const all = this.allStrokes.length;
    return length < all ? `After ${length} of ${count(all, 'stroke')}` : `After ${count(length, 'stroke')}`;
  }

  private brush(frame: Frame): Draw {
    return (points, ended) => {
      if (points.length === 0) {
        this.wet = undefined;
        this.requestUpdate();
        return;
      }
      const text = writeStrokes([
        ...this.allStrokes,
        { label: Number(this.settings.brush === 'object'), points },
      ]);
      this.wet = { frame, strokes: readStrokes(text) };
      if (ended) this.change({ strokes: text });
      else this.player.seek(this.player.index);
    };
  }

  private restore(models: GraphModel[], strokes: Stroke[]): { clean: LabelMatrix; restored?: Restored } {
    const clean = paint(strokes, kCanvas, kBrush, 0);
    const { noise } = this.settings;
    const ask = (work: Work): Promise<Restored> => work.ask('restore', models, clean, noise);
    return { clean, restored: this.restored.to([models, writeStrokes(strokes)], ask) };
  }

  private drawGame(models: GraphModel[], strokes: Stroke[]): Drawing {
    const grey = this.restore(models, strokes).restored?.grey;
    const patch =
      grey &&
      this.patch.to([grey], async (work) => {
        const [{ onGrid }] = await Promise.all([import('../views/graph'), loadInnerGame()]);
        const found = await work.ask('findPatch', models[1], grey);
        return {
          ...found,
          scenario: { game: found.game, names: [], places: onGrid(found.columns, found.rows) },
        };
      });
    const overlay =
      patch &&
      svg`<rect class="line unscaled adversary" stroke-width="3" x=${patch.left} y=${patch.top}
      width=${patch.columns} height=${patch.rows} />`;
    return {
      stage: html`<div class="pictures">
          ${panel('With noise', picture({ ...kCanvas, label: 'The drawing with noise', image: grey?.values, overlay }))}
          ${panel('A game small enough to read', 'The trained model plays on the outlined pixels alone, as if they were the whole picture. Its numbers are rounded to tenths first.')}
        </div>
        ${patch ? innerGame(this, patch.scenario, this.settings.move, (move) => this.follow({ move })) : nothing}`,
      legend: [],
    };
  }

  private drawDenoising(models: GraphModel[], strokes: Stroke[], draw: Draw): Omit<Drawing, 'legend'> {
    const { clean, restored } = this.restore(models, strokes);
    const [alone, together] = (restored?.results ?? []).map(({ wrong }) => percent(wrong));
    const result = (title: string, index: number, wrong = '–'): unknown =>
      panel(
        title,
        picture({ ...kCanvas, label: title, labels: restored?.results[index].labels }),
        html`<b data-readout=${title}>${wrong}</b> of the pixels wrong`,
      );
    return {
      stage: html`<div class="columns">
          ${panel('Draw here', picture({ ...kCanvas, label: 'Your drawing', labels: clean.values, draw }))}
          ${panel('With noise', picture({ ...kCanvas, label: 'The drawing with noise', image: restored?.grey.values }))}
        </div>
        <div class="pictures">
          ${result('Pixel by pixel', 0, alone)}${result('By minimum cut', 1, together)}
        </div>`,
      description: restored
        ? `${this.progress(strokes)}: judged one by one, ${alone} of the pixels are wrong. With learned edges, ${together} are.`
        : '',
    };
  }

  private drawPhoto(open: OpenPhoto, strokes: Stroke[], draw: Draw): Omit<Drawing, 'legend'> {
    const photo = open.pixels;
    const { width, height, data: image } = photo;
    const { labels, share } =
      this.mask.to([writeStrokes(strokes)], (work) => cutPhoto(work, photo, strokes), photo) ?? {};
    const kept = share === undefined ? '–' : percent(share);
    const cuts = labels ? [{ labels, tone: 'predictor' as const }] : [];
    const overlay = drawStrokes(strokes, photo, kPhotoBrush);
    const save = (kind: 'mask' | 'object') => (): void => {
      if (labels) void this.attempt(async () => download(`${kind}.png`, await cutOut(open, labels, kind)));
    };
    return {
      stage: html`<div class="columns lead">
        ${panel('Paint here', picture({ width, height, image, label: 'The photo and your strokes', cuts, overlay, draw }))}
        <div class="stack">
          ${panel(
            'What the cut keeps',
            picture({ width, height, image, label: 'The object', spotlight: labels }),
            html`<b data-readout="Kept">${kept}</b> of the photo`,
          )}
          <div class="actions unexported">
            ${action('Save the object', save('object'), !labels)}${action('Save the mask', save('mask'), !labels)}
          </div>
        </div>
      </div>`,
      description: labels
        ? `${this.progress(strokes)}, a minimum cut through ${count(width * height, 'pixel')} keeps ${kept} of them.`
        : 'Paint a stroke on the object with one brush, and a stroke on the background with the other.',
    };
  }

  /** Nothing changes until the file has proved to be a photo. */
  private readonly openPhoto = ([file]: File[]): void => {
    void this.attempt(async () => {
      const open = await decodePhoto(file);
      const photo = checksum(open);
      this.own.set(photo, open);
      this.choose({ picture: 'own', photo });
    });
  };

  protected draw(frame: Frame): Drawing {
    const { models, photo } = frame;
    if (models && this.offer.steps === false) return this.drawGame(models, this.allStrokes);
    const strokes = this.wet?.frame === frame ? this.wet.strokes : frame.strokes;
    const draw = this.brush(frame);
    const shown = models
      ? this.drawDenoising(models, strokes, draw)
      : photo && this.drawPhoto(photo, strokes, draw);
    const drop = dropListener(this.openPhoto);
    const invitation =
      this.allStrokes.length > 0
        ? 'Open the same photo again, and your strokes will be on it.'
        : 'Open a photo to cut, or drop one here.';
    return {
      stage: html`<div class="stack" @dragover=${drop} @drop=${drop}>
        ${shown?.stage ?? html`<div class="waiting">Your photo will appear here. It never leaves your browser.</div>`}
        <div class="actions unexported">
          ${fileButton('Open a photo', 'image/*', this.openPhoto)}
          ${shown ? action('Clear strokes', () => this.change({ strokes: '-' })) : nothing}
        </div>
      </div>`,
      description: shown?.description ?? (this.settings.picture === 'own' ? invitation : ''),
      question: frame.speck && questionOn(frame.speck),
      legend: photo ? [...kKeys, ...kPhotoKeys] : kKeys,
    };
  }
}
