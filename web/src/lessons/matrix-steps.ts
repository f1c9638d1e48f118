// Turns the simplex method's tableaux into frames, each with its words.
import { html, nothing, type TemplateResult } from 'lit';

import { list } from '../figure/format';
import { decimal, factor, fraction, inFull } from '../figure/numerals';
import { action, panel, scrollingTable, sums, type Sum, type Tone } from '../figure/parts';
import type { RatioTest, SimplexStep, SimplexTrace, SimplexVariable } from '../jobs/textbook';
import { nameField, numberField } from '../views/editing';
import {
  kMostMoves,
  nameOf,
  withMove,
  withoutMove,
  withPayoff,
  type Draft,
  type Original,
  type Side,
} from './matrix-payoffs';

export interface Solved {
  original: Original;
  draft: Draft;
  trace: SimplexTrace;
}

export interface MatrixFrame extends Solved {
  stage: 'tableau' | 'ratios' | 'proof';
  step: SimplexStep;
  description: string;
}

/** Whole payoffs, and those such as 1/3, lead to fractions, which can be checked exactly. */
export function numeralsOf({ draft }: Solved): (value: number) => string {
  const payoffs = draft.payoffs.flat();
  return payoffs.every(Number.isInteger) || payoffs.some((own) => inFull(own).includes('/'))
    ? fraction
    : decimal;
}

const moveName = ({ original, draft }: Solved, side: Side, index: number): string =>
  nameOf(original, side, draft[side][index]);

function symbolOf({ draft }: Solved, { isSlack, index }: SimplexVariable): string {
  const number = String(draft[isSlack ? 'columns' : 'rows'][index] + 1);
  return (isSlack ? 's' : 'p') + number.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
}

/** Row 0 is v's, and column 0 holds the constants. */
const entryOf = ({ tableau }: SimplexStep, row: number, column: number): number =>
  tableau.values[row * tableau.columns + column];

function mixWords(solved: Solved, side: Side, mix: Float64Array): string {
  const played = [...mix.keys()].filter((move) => mix[move] > 0);
  if (played.length === 1) return `${moveName(solved, side, played[0])} alone`;
  return list(played.map((move) => `${numeralsOf(solved)(mix[move])} on ${moveName(solved, side, move)}`));
}

function describeStart(solved: Solved, step: SimplexStep): string {
  const reply = step.nonbasic[0].index;
  const [row, column] = [moveName(solved, 'rows', 0), moveName(solved, 'columns', reply)];
  return (
    `The row player wants a mix that is sure to earn as much as it can, v. Start with ${row} alone. A best ` +
    `reply to that is ${column}, so v = ${numeralsOf(solved)(entryOf(step, 0, 0))}. A column’s slack s is what it pays above v.`
  );
}

function describeRatios(solved: Solved, step: SimplexStep, { entering, leaving, ratios }: RatioTest): string {
  const show = numeralsOf(solved);
  const [rising, falling] = [step.nonbasic[entering], step.basic[leaving]].map((own) =>
    symbolOf(solved, own),
  );
  const { isSlack, index } = step.basic[leaving];
  const meaning = isSlack
    ? `${moveName(solved, 'columns', index)} is a best reply`
    : `${moveName(solved, 'rows', index)} drops out of the mix`;
  const gains = step.nonbasic.filter((_, column) => entryOf(step, 0, column + 1) > 0).length;
  return (
    `Raise ${rising}${gains > 1 ? `, one of ${gains} variables that would help` : ''}: each unit of it adds ` +
    `${show(entryOf(step, 0, entering + 1))} to v. No variable may fall below 0, and none reaches it before ` +
    `${falling}, at ${rising} = ${show(ratios[leaving])}. There ${meaning}.` +
    (ratios[leaving] === 0 ? ' This pivot is degenerate: it changes the tableau, but not v.' : '')
  );
}

function describePivot(solved: Solved, number: number, { entering, leaving, ratios }: RatioTest): string {
  const show = numeralsOf(solved);
  const [before, after] = solved.trace.steps.slice(number - 1);
  const [rising, falling] = [before.nonbasic[entering], before.basic[leaving]].map((own) =>
    symbolOf(solved, own),
  );
  const gain = [entryOf(before, 0, entering + 1), ratios[leaving]].map(show).map(factor).join(' × ');
  return (
    `Pivot ${number}. Solve the equation of ${falling} for ${rising}, and put that into the others. The mix is now ` +
    `${mixWords(solved, 'rows', after.rowMix)}, and v = ${show(entryOf(before, 0, 0))} + ${gain} = ${show(entryOf(after, 0, 0))}.`
  );
}

function describeProof(solved: Solved, step: SimplexStep): string {
  const value = numeralsOf(solved)(entryOf(step, 0, 0));
  return (
    `No coefficient in v’s equation is positive, so nothing raises v. Those of the slacks, without their signs, are the ` +
    `column player’s mix: ${mixWords(solved, 'columns', solved.trace.columnMix)}. No row earns more than ${value} ` +
    `against that, so the game’s value is ${value}.`
  );
}

export function matrixFrames(solved: Solved): MatrixFrame[] {
  const { steps } = solved.trace;
  return steps.flatMap((step, number): MatrixFrame[] => {
    const last = steps[number - 1]?.pivot;
    const description = last ? describePivot(solved, number, last) : describeStart(solved, step);
    return [
      { ...solved, step, stage: 'tableau', description },
      step.pivot
        ? { ...solved, step, stage: 'ratios', description: describeRatios(solved, step, step.pivot) }
        : { ...solved, step, stage: 'proof', description: describeProof(solved, step) },
    ];
  });
}

// What the figure `matrix-game` shows of a frame: the payoffs, the tableau and the sums behind them.

/** Applies a change to the newest draft, which a frame can lag behind. */
export type Edit = (change: (draft: Draft) => Draft) => void;

export type Rename = (side: Side, id: number, name: string) => void;

const kNouns = { rows: 'row', columns: 'column' };

function remover(frame: MatrixFrame, side: Side, index: number, edit: Edit): TableCell {
  if (frame.draft[side].length === 1) return {};
  const label = `Remove ${kNouns[side]} ${moveName(frame, side, index)}`;
  const remove = (): void =>
    edit((draft) => (draft[side].length > 1 ? withoutMove(draft, side, index) : draft));
  return { control: html`<button aria-label=${label} data-tip=${label} @click=${remove}>×</button>` };
}

function adder({ original, draft }: MatrixFrame, side: Side, edit: Edit): unknown {
  const hasRoom = (own: Draft): boolean => own[side].length < kMostMoves;
  const add = (): void => edit((own) => (hasRoom(own) ? withMove(original, own, side) : own));
  return action(`Add ${kNouns[side]}`, add, !hasRoom(draft));
}

function heading(frame: MatrixFrame, side: Side, index: number, rename: Rename): TableCell {
  const [text, id] = [moveName(frame, side, index), frame.draft[side][index]];
  const control = nameField(`Name of ${kNouns[side]} ${index + 1}`, text, (name) => rename(side, id, name));
  return { text, heads: side === 'rows' ? 'row' : 'col', control };
}

export function payoffPanel(frame: MatrixFrame, edit: Edit, rename: Rename): unknown {
  const { draft, step, stage, trace } = frame;
  const show = numeralsOf(frame);
  const share = (mix: Float64Array, move: number, side: Side): TableCell => ({
    text: show(mix[move]),
    tone: mix[move] === 0 ? 'muted' : side === 'rows' ? 'predictor' : 'adversary',
    strong: mix[move] > 0,
  });
  const isBestReply = (column: number): boolean =>
    show(step.columnPayoffs[column]) === show(entryOf(step, 0, 0));
  const payoff = (value: number, row: number, column: number): TableCell => {
    const name = `${moveName(frame, 'rows', row)} against ${moveName(frame, 'columns', column)}`;
    return {
      text: inFull(value),
      tint: step.rowMix[row] > 0 ? 'predictor' : undefined,
      control: numberField(name, value, (typed) => edit((own) => withPayoff(own, row, column, typed))),
    };
  };
  const columns = [...draft.columns.keys()];
  const footer = (text: string, cell: (column: number) => TableCell): TableCell[] => [
    text ? { text, heads: 'row', tone: 'muted' } : {},
    {},
    ...columns.map(cell),
    {},
  ];
  const table = numberTable('Payoffs', [
    [
      {},
      { text: 'mix p', heads: 'col', tone: 'muted' },
      ...columns.map((column) => heading(frame, 'columns', column, rename)),
      {},
    ],
    ...draft.payoffs.map((payoffs, row): TableCell[] => [
      heading(frame, 'rows', row, rename),
      share(step.rowMix, row, 'rows'),
      ...payoffs.map((value, column) => payoff(value, row, column)),
      remover(frame, 'rows', row, edit),
    ]),
    footer('p earns', (column) => ({
      text: show(step.columnPayoffs[column]),
      tint: isBestReply(column) ? 'adversary' : undefined,
    })),
    footer('mix q', (column) =>
      stage === 'proof' ? share(trace.columnMix, column, 'columns') : { text: '?', tone: 'muted' },
    ),
    footer('', (column) => remover(frame, 'columns', column, edit)),
  ]);
  const full = Math.max(draft.rows.length, draft.columns.length) >= kMostMoves;
  const tools = html`<div class="actions adding unexported">
    ${adder(frame, 'rows', edit)}${adder(frame, 'columns', edit)}
    <span class="note"
      >${full ? `A figure draws at most ${kMostMoves} of each.` : 'Type over any payoff or name.'}</span
    >
  </div>`;
  return panel('What the column player pays the row player', html`${table}${tools}`);
}

export function tableauPanel(frame: MatrixFrame): unknown {
  const { step } = frame;
  const show = numeralsOf(frame);
  const pivot = frame.stage === 'ratios' ? step.pivot : undefined;
  const equation = (name: string, row: number): TableCell[] => {
    const leaves = pivot?.leaving === row - 1;
    const terms = step.nonbasic.map((variable, column): TableCell => {
      const coefficient = entryOf(step, row, column + 1);
      const enters = pivot?.entering === column;
      const isMix = frame.stage === 'proof' && row === 0 && variable.isSlack;
      return {
        text: `${coefficient < 0 ? '−' : '+'} ${show(Math.abs(coefficient))} ${symbolOf(frame, variable)}`,
        tone: coefficient === 0 ? 'muted' : 'ink',
        tint: isMix ? 'adversary' : enters || leaves ? 'on' : undefined,
        strong: enters && leaves,
      };
    });
    return [
      { text: `${name} =`, heads: 'row', strong: true },
      { text: show(entryOf(step, row, 0)), tint: leaves ? 'on' : undefined },
      ...terms,
    ];
  };
  const names = ['v', ...step.basic.map((variable) => symbolOf(frame, variable))];
  const named = (side: Side, index: number): string =>
    `${symbolOf(frame, { isSlack: side === 'columns', index })}\u00a0${moveName(frame, side, index)}`;
  const key = (side: Side): string => frame.draft[side].map((_, index) => named(side, index)).join(', ');
  const note = `The variables on the right are now 0. Shares of the rows: ${key('rows')}. Slacks of the columns: ${key('columns')}.`;
  return panel('The tableau', numberTable('Tableau', names.map(equation)), note);
}

function ratioSums(frame: MatrixFrame, entering: number, ratios: Float64Array): Sum[] {
  const { step } = frame;
  const show = numeralsOf(frame);
  return step.basic.flatMap((variable, row): Sum[] => {
    if (ratios[row] === Infinity) return [];
    const terms = [entryOf(step, row + 1, 0), -entryOf(step, row + 1, entering + 1)];
    return [
      [`${symbolOf(frame, variable)} is 0 at`, terms.map(show).map(factor).join(' ÷ '), ratios[row], show],
    ];
  });
}

/** What each of one side's moves comes to, on average, against the other side's mix. */
function averageSums(frame: MatrixFrame, side: Side, mix: Float64Array, totals: Float64Array): Sum[] {
  const show = numeralsOf(frame);
  const { payoffs } = frame.draft;
  return Array.from(totals, (total, move) => {
    const terms = [...mix.keys()]
      .filter((other) => mix[other] > 0)
      .map((other) => {
        const payoff = side === 'rows' ? payoffs[move][other] : payoffs[other][move];
        return `${show(mix[other])}\u00a0×\u00a0${factor(inFull(payoff))}`;
      });
    const name = `${side === 'rows' ? '' : 'Against '}${moveName(frame, side, move)}`;
    return [name, terms.join(' + '), total, show];
  });
}

export function workingPanels(frame: MatrixFrame): unknown {
  const { step, stage, trace } = frame;
  const earnings = averageSums(frame, 'columns', step.rowMix, step.columnPayoffs);
  const panels = [panel('What the mix p earns', sums(...earnings), 'The least of these is v.')];
  if (stage === 'proof') {
    const replies = averageSums(frame, 'rows', trace.columnMix, trace.rowPayoffs);
    panels.push(panel('What each row earns against q', sums(...replies), 'The most of these is v too.'));
  } else if (stage === 'ratios' && step.pivot) {
    const { entering, ratios } = step.pivot;
    const title = `How far ${symbolOf(frame, step.nonbasic[entering])} can rise`;
    const note = 'Only a variable with a negative coefficient falls. The least ratio is the limit.';
    panels.push(panel(title, sums(...ratioSums(frame, entering, ratios)), note));
  } else {
    panels.push(html`<div></div>`);
  }
  return panels;
}

// A table of numbers, some of which the reader can type over.

interface TableCell {
  text?: string;
  heads?: 'row' | 'col';
  tone?: Tone;
  strong?: boolean;
  /** Of the background. */
  tint?: Tone | undefined;
  /** A field, which lies over the text, or a button. */
  control?: unknown;
}

function drawCell({ text, heads, tone = 'ink', strong, tint, control }: TableCell): TemplateResult {
  // A saved picture keeps drawings and text, but no backgrounds.
  const backdrop = html`<svg aria-hidden="true">
    <rect class="tint ${tint}" width="100%" height="100%" rx="6" />
  </svg>`;
  const content = html`${tint ? backdrop : nothing}<span class="${tone} ${strong ? 'strong' : ''}"
      >${text}</span
    >${control}`;
  return heads ? html`<th scope=${heads}>${content}</th>` : html`<td>${content}</td>`;
}

function numberTable(label: string, rows: readonly (readonly TableCell[])[]): TemplateResult {
  const cells = rows.map((row) => row.map(drawCell));
  return scrollingTable(label, cells, 'scrolls numbers');
}
