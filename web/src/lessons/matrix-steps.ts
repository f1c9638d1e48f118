// Turns the simplex method's tableaux into frames, each with its words.
import { list } from '../figure/format';
import { decimal, factor, fraction, inFull } from '../figure/numerals';
import type { RatioTest, SimplexStep, SimplexTrace, SimplexVariable } from '../jobs/textbook';
import { nameOf, type Draft, type Original, type Side } from './matrix-payoffs';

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

export const moveName = ({ original, draft }: Solved, side: Side, index: number): string =>
  nameOf(original, side, draft[side][index]);

export function symbolOf({ draft }: Solved, { isSlack, index }: SimplexVariable): string {
  const number = String(draft[isSlack ? 'columns' : 'rows'][index] + 1);
  return (isSlack ? 's' : 'p') + number.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
}

/** Row 0 is v's, and column 0 holds the constants. */
export const entryOf = ({ tableau }: SimplexStep, row: number, column: number): number =>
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
