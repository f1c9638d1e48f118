// What the figure `matrix-game` shows of a frame: the payoffs, the tableau and the sums behind them.
import { html } from 'lit';

import { nameField, numberField } from '../figure/fields';
import { factor, inFull } from '../figure/numerals';
import { action, panel, sums, type Sum } from '../figure/parts';
import { numberTable, type TableCell } from '../views/number-table';
import { kMostMoves, withMove, withoutMove, withPayoff, type Draft, type Side } from './matrix-payoffs';
import { entryOf, moveName, numeralsOf, symbolOf, type MatrixFrame } from './matrix-steps';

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
