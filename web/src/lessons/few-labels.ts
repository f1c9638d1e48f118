// Semi-supervised learning: a few known labels spread to the other points by one cut. A step adds labels.
import { html, nothing } from 'lit';

import pima from '../../../datasets/bundled/pima.csv?url';
import wisconsin from '../../../datasets/bundled/wisconsin.csv?url';
import { Answer, type Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { clamp, count, list, percent } from '../figure/format';
import { action, panel, readout, type Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, counter, record, shelf, slider, swapWork, tool, type ValuesOf } from '../figure/settings';
import type { Cloud, Filling } from '../jobs/points';
import { errorBars } from '../views/chart';
import { kPointTones, markOf, scatter } from '../views/scatter';
import type { Point } from '../views/view';
import { readStrokes, strokesSetting, writeStrokes } from './strokes';

const kPresses = { reveal: 'Reveals it', one: 'Says 1', zero: 'Says 0' };
const kSaid = { zero: 0, one: 1, two: 2 };

const specs = {
  data: choice('Data', {
    spirals: 'Spirals',
    moons: 'Moons',
    rings: 'Rings',
    arms: 'Three arms',
    pima: 'Pima',
    wisconsin: 'Wisconsin',
    drawn: 'Draw',
  }),
  given: slider('Labels to start with', 4, { min: 2, max: 60, step: 2 }),
  // At this seed the spirals touch, so the first labels leave the reader something to mend.
  seed: counter('Variant', 7),
  press: tool(choice('Pressing a point', kPresses)),
  /** Takes the place of `press` where the data has three classes. */
  says: tool(choice('Pressing a point', { ...kPresses, two: 'Says 2' })),
  pen: tool(choice('The pen', { points: 'Adds points', one: 'Says 1', zero: 'Says 0', two: 'Says 2' })),
  /** "point.label" for each press, with underscores between. A label of x takes one back. */
  presses: record(/^\d+\.[012x](_\d+\.[012x])*$/),
  /** The reader's points, kept as one stroke. */
  points: strokesSetting,
  kept: shelf,
};

const kFiles = { pima, wisconsin };
const kMostDrawn = 600;
const kDrawnSpacing = 0.022;
const kGoal = { labelsPerClass: 4, wrong: 0.02 };

type Settings = ValuesOf<typeof specs>;

interface Frame {
  cloud: Cloud;
  known: Int8Array;
}

const subjectOf = ({ data, seed }: Settings): string => (data === 'drawn' ? data : `${data}${seed}`);

const drawnPoints = (text: string): Point[] =>
  readStrokes(text)
    .flatMap(({ points }) => points)
    .slice(0, kMostDrawn);

/** Points at even spaces along a stroke, a little to one side and the other. */
function spray(stroke: readonly Point[]): Point[] {
  const points = [stroke[0]];
  for (const [toX, toY] of stroke) {
    for (;;) {
      const [x, y] = points[points.length - 1];
      const share = kDrawnSpacing / Math.hypot(toX - x, toY - y);
      if (share > 1) break;
      points.push([x + share * (toX - x), y + share * (toY - y)]);
    }
  }
  const wobble = (at: number): number => clamp(at + kDrawnSpacing * (Math.random() - 0.5) * 1.6, 0, 1);
  return points.length === 1
    ? points.map(([x, y]) => [clamp(x, 0, 1), clamp(y, 0, 1)])
    : points.map(([x, y]) => [wobble(x), wobble(y)]);
}

function questionOn(given: number, wrong: number, classes: number): Question {
  const labels = kGoal.labelsPerClass * classes;
  const right = given <= labels && wrong < kGoal.wrong;
  const hint =
    given > labels
      ? 'Press a square to take its label back.'
      : 'Reveal a point in the middle of the crosses.';
  return {
    text: `Which points are worth a label? With at most ${labels} labels, get under ${percent(kGoal.wrong, 0)} of the rest wrong.`,
    right,
    reason: `With ${count(given, 'label')}, ${percent(wrong)} are wrong. ${right ? '' : hint}`,
  };
}

/** How many points have each label. With two classes, only the second is counted. */
function describeCounts(labels: Int32Array, classes: readonly string[]): string {
  const counts = classes.map(
    (name, label) => `${count(labels.filter((own) => own === label).length, 'point')} the label ${name}`,
  );
  return list(classes.length > 2 ? counts : counts.slice(1));
}

const errorsOf = ({ cut, linear }: NonNullable<Filling['errors']>): unknown =>
  errorBars([
    ['With the graph', 'predictor', cut],
    ['A linear classifier', 'muted', linear],
  ]);

export default class FewLabelsLesson extends Lesson<Settings, Frame> {
  protected readonly specs = specs;
  protected readonly pace = 1200;
  private loaded: { key: string; cloud: Cloud } | undefined;
  private readonly filling = new Answer<Filling>(this.attempt);

  private async load(work: Work): Promise<Cloud> {
    const { data, seed, points } = this.settings;
    if (data === 'drawn') return work.ask('drawnCloud', drawnPoints(points));
    if (data === 'pima' || data === 'wisconsin')
      return work.ask('readCloud', await work.bytes(kFiles[data]), seed);
    return work.ask('makeCloud', data, seed);
  }

  protected async compute(work: Work): Promise<void> {
    const { data, seed, points, given, presses } = this.settings;
    const key = [data, seed, points].join();
    if (this.loaded?.key !== key) this.loaded = { key, cloud: await this.load(work) };
    await work.turn();
    const { cloud } = this.loaded;
    const known = new Int8Array(cloud.places.length).fill(-1);
    const frames: Frame[] = [];
    for (const [i, point] of cloud.order.slice(0, given).entries()) {
      known[point] = cloud.truth[point];
      if (i % 2 === 1) frames.push({ cloud, known: known.slice() });
    }
    if (frames.length === 0) frames.push({ cloud, known: known.slice() });
    for (const [, point, label] of presses.matchAll(/(\d+)\.(.)/g)) {
      known[Number(point)] = '012'.slice(0, cloud.classes.length).indexOf(label);
      frames.push({ cloud, known: known.slice() });
    }
    this.player.push(...frames);
  }

  protected override get offer(): Offer<Settings> {
    return { settings: this.tool === 'pen' ? ['data', 'pen'] : ['data', 'given', 'seed', this.tool] };
  }

  /** The setting that decides what a press does. */
  private get tool(): 'press' | 'says' | 'pen' {
    const { data } = this.settings;
    return data === 'drawn' ? 'pen' : data === 'arms' ? 'says' : 'press';
  }

  protected override choose(changes: Partial<Settings>): void {
    super.choose(swapWork(specs, 'presses', subjectOf, this.settings, changes));
  }

  /** Adds a press after the last one, even while the player shows an earlier step. */
  private label(point: number): void {
    const { cloud, known } = this.player.frames[this.player.frames.length - 1];
    const { presses, [this.tool]: use } = this.settings;
    if (use === 'points') return;
    const label = use === 'reveal' ? cloud.truth[point] : kSaid[use];
    const entry = `${point}.${known[point] === label ? 'x' : label}`;
    this.change({ presses: presses ? `${presses}_${entry}` : entry });
  }

  private addPoints(stroke: readonly Point[]): void {
    const points = [...drawnPoints(this.settings.points), ...spray(stroke)].slice(0, kMostDrawn);
    this.change({ points: writeStrokes([{ label: 0, points }]) });
  }

  protected draw(frame: Frame): Drawing {
    const { cloud, known } = frame;
    const { places, truth, flattened } = cloud;
    const drawn = this.settings.data === 'drawn';
    const ready = new Set(known.filter((label) => label >= 0)).size >= 2;
    const filling = ready
      ? this.filling.to([frame], (work) => work.ask('fillCloud', cloud, known), cloud)
      : undefined;
    // Drawn points have a third class only once the reader gives it.
    const third = known.includes(2) || filling?.labels.includes(2);
    const classes = drawn && !third ? cloud.classes.slice(0, 2) : cloud.classes;
    const plot = scatter({
      label: `${count(places.length, 'point')} and their neighbours`,
      points: places,
      classes: classes.length,
      known,
      labels: filling?.labels,
      edges: filling?.edges ?? [],
      wrong: (i) => !drawn && known[i] < 0 && filling !== undefined && filling.labels[i] !== truth[i],
      curve: !flattened,
      tip: (i) =>
        `Point ${i + 1}: ${known[i] >= 0 ? `given as ${classes[known[i]]}` : filling ? `cut to ${classes[filling.labels[i]]}` : 'no label'}`,
      press: (point) => this.label(point),
      draw: drawn && this.settings.pen === 'points' ? (stroke) => this.addPoints(stroke) : undefined,
    });
    const given = known.filter((label) => label >= 0).length;
    const errors = filling?.errors;
    const origin = drawn
      ? `Draw up to ${kMostDrawn} points, then give two or three of them different labels.`
      : flattened
        ? 'Real data, flattened for drawing to the two directions in which it varies most. The graph uses every column.'
        : 'Generated points. A linear classifier parts them by straight lines.';
    return {
      stage: html`<div class="columns wide">
        ${plot}
        <div class="stack">
          ${readout('Labels given', `${given} of ${places.length}`)}
          ${errors ? panel('Wrong among the rest', errorsOf(errors)) : nothing}
          <div class="note">${origin}</div>
          ${drawn ? html`<div class="actions">${action('Clear points', () => this.change({ points: '', presses: '' }))}</div>` : nothing}
        </div>
      </div>`,
      description: filling
        ? `From ${count(given, 'label')}, the cut gives ${describeCounts(filling.labels, classes)}.` +
          (errors
            ? ` It gets ${percent(errors.cut)} of the rest wrong, against ${percent(errors.linear)} for a linear classifier.`
            : '')
        : 'A cut needs at least two points with different labels.',
      legend: [
        ...classes.map((name, c): Key => [markOf(c, classes.length), kPointTones[c], `cut to ${name}`]),
        ['dot', 'muted', 'no label yet'],
        ['box', 'on', 'square: a given label'],
        ['cross', 'ink', 'wrong'],
        ['line', 'predictor', 'the cut, and the edges that it cuts'],
        ['line', 'muted', 'an edge between neighbours'],
      ],
      // Real classes overlap, and drawn points have no truth.
      question: errors && !flattened ? questionOn(given, errors.cut, classes.length) : undefined,
    };
  }
}
