// The simplex method on any zero-sum game, pivot by pivot, ending with the two mixes that prove its value.
import { html } from 'lit';

import type { Work } from '../engine/work';
import { Lesson, type Drawing } from '../figure/figure';
import type { Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, record, type Specs, type ValuesOf } from '../figure/settings';
import { editorStyles } from '../views/editing';
import { kGames, readDraft, readGame, writeDraft, type Draft } from './matrix-payoffs';
import {
  matrixFrames,
  numeralsOf,
  payoffPanel,
  tableauPanel,
  workingPanels,
  type Edit,
  type MatrixFrame,
  type Rename,
} from './matrix-steps';
import { kRowsPattern, ownData, renamed, writeNames } from './own-data';

const specs = {
  example: choice('Game', {
    rock: 'Rock, paper, scissors',
    fingers: 'Odd or even',
    saddle: 'A saddle',
    blank: 'Blank',
  }),
  payoffs: record(kRowsPattern),
  /** The names that the reader gave. */
  rows: record(/./),
  columns: record(/./),
};

/** An author's game takes the place of the examples. */
const ownSpecs = { ...specs, example: choice('Game', { rock: 'As given', blank: 'Blank' }) };

type Settings = ValuesOf<typeof specs>;

const kKeys: readonly Key[] = [
  ['band', 'predictor', 'a row in the mix'],
  ['band', 'adversary', 'the column player’s best replies'],
  ['band', 'on', 'the pivot’s row and column'],
];

// More moves than this need the figure's whole width for each table.
const kMostBeside = 4;

function questionOn(frame: MatrixFrame): Question {
  const { value } = frame.trace;
  return {
    text: 'What can the row player be sure to earn, on average? Give a fraction, or three decimals.',
    field: 'v',
    hint: 'Look for a mix of rows that earns the same against every column that is worth playing.',
    working: `The value is ${numeralsOf(frame)(value)}. Step to the end to see both players’ mixes.`,
    answer: value,
  };
}

export default class MatrixGameLesson extends Lesson<Settings, MatrixFrame> {
  static override styles = [Lesson.styles, editorStyles];
  protected readonly pace = 4000;
  protected override readonly rest = 'start';

  protected get specs(): Specs<Settings> {
    return this.data ? ownSpecs : specs;
  }

  protected async compute(work: Work): Promise<void> {
    const { example, rows, columns } = this.settings;
    const own = example === 'blank' ? undefined : await ownData(this, work, 'game', readGame);
    const game = own ?? kGames[example];
    const original = { ...game, rows: renamed(game.rows, rows), columns: renamed(game.columns, columns) };
    const draft = readDraft(original, this.settings.payoffs);
    const trace = await work.ask('traceSimplex', draft.payoffs);
    this.player.push(...matrixFrames({ original, draft, trace }));
  }

  protected override choose(changes: Partial<Settings>): void {
    super.choose({ ...changes, payoffs: '', rows: '', columns: '' });
  }

  private edit({ original }: MatrixFrame, change: (draft: Draft) => Draft): void {
    const before = readDraft(original, this.settings.payoffs);
    const after = change(before);
    if (after === before) return;
    // The button that removed a move may go with it.
    const shrank = after.payoffs.flat().length < before.payoffs.flat().length;
    if (shrank) this.renderRoot.querySelector<HTMLElement>('.numbers')?.focus({ preventScroll: true });
    const [rows, columns] = (['rows', 'columns'] as const).map((side) =>
      writeNames(this.settings[side], after[side]),
    );
    this.change({ payoffs: writeDraft(after), rows, columns }, this.player.stepAfterEdit);
  }

  protected draw(frame: MatrixFrame): Drawing {
    const { rows, columns } = frame.draft;
    const layout = Math.max(rows.length, columns.length) > kMostBeside ? 'stack' : 'columns';
    const edit: Edit = (change) => this.edit(frame, change);
    const rename: Rename = (side, id, name) =>
      this.change(
        { [side]: writeNames(this.settings[side], frame.draft[side], { [id]: name }) },
        this.player.goal,
      );
    return {
      stage: html`<div class=${layout}>${payoffPanel(frame, edit, rename)}${tableauPanel(frame)}</div>
        <div class="panel working"><div class=${layout}>${workingPanels(frame)}</div></div>`,
      description: frame.description,
      legend: kKeys,
      question: questionOn(frame),
    };
  }
}
