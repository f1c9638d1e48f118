// Turns the double oracle's rounds into frames, in which one thing happens at a time.
import type { GameSolution, Labelling, MatrixSolution, OracleRound, PivotMove } from 'arcut/lite';

import { count, fixed, list } from '../figure/format';
import type { Tone } from '../figure/parts';
import type { PayoffMatrix } from '../views/payoff-matrix';
import { nameOf, type Scenario } from './scenario';

export interface GameFrame {
  scenario: Scenario;
  solution: GameSolution;
  rounds: readonly OracleRound[];
  stage: 'pivot' | 'mix' | 'adversary' | 'predictor' | 'end';
  title: string;
  description: string;
  matrix: PayoffMatrix;
  /** The move on show, and whose it is. */
  move?: { labels: Labelling; tone: Tone };
  /** The marginals that the rings show. */
  shares?: Float64Array;
  /** The cuts that the adversary is mixing. */
  mixed: Labelling[];
  /** How many rounds have given each bound. */
  uppers: number;
  lowers: number;
}

export function describeLabels(scenario: Scenario, labels: ArrayLike<number>): string {
  const [zeros, ones] = [0, 1].map((label) =>
    Array.from(labels).flatMap((own, node) => (own === label ? [nameOf(scenario, node)] : [])),
  );
  if (ones.length === 0 || zeros.length === 0) return `“${labels[0]}” everywhere`;
  if (scenario.names.length === 0 || Math.min(zeros.length, ones.length) > 4)
    return `“1” at ${count(ones.length, 'node')}`;
  return `“1” for ${ones.length <= zeros.length ? list(ones) : `all but ${list(zeros)}`}`;
}

const describeMove = ({ isRow, index, joins }: PivotMove): string =>
  `${isRow ? 'prediction' : 'cut'} ${index + 1} ${joins ? 'joins' : 'leaves'} the ${isRow ? 'predictor' : 'adversary'}’s mix`;

function framesOfRound(base: Pick<GameFrame, 'scenario' | 'solution' | 'rounds'>, r: number): GameFrame[] {
  const { scenario, rounds } = base;
  const [round, last] = [rounds[r], rounds[rounds.length - 1]];
  const next = rounds[r + 1] ?? round;
  const matrix = (
    mix: MatrixSolution,
    rows = round.rows,
    columns = round.columns,
    marks: PivotMove[] = [],
  ): PayoffMatrix => {
    const marked = (isRow: boolean): number[] =>
      marks.filter((m) => m.isRow === isRow && m.index >= 0).map((m) => m.index);
    return {
      rows: { labellings: rows, mix: [...mix.rows], marked: marked(true) },
      columns: { labellings: columns, mix: [...mix.columns], marked: marked(false) },
      payoffs: next.payoffs.slice(0, rows.length).map((row) => [...row.subarray(0, columns.length)]),
      room: [Math.max(3, last.rows.length), Math.max(3, last.columns.length)],
    };
  };
  const mark = (isRow: boolean, labels: Labelling): PivotMove[] => {
    const index = (isRow ? next.rows : next.columns).findIndex((own) => own.join() === labels.join());
    return [{ isRow, index, joins: true }];
  };
  const common = { ...base, uppers: r, lowers: r, mixed: [] };
  const mixed = (mix: MatrixSolution): Labelling[] => round.columns.filter((_, c) => mix.columns[c] > 1e-9);
  const { mix, adversaryReply: cut, predictorReply: guess } = round;
  const heading = `Round ${r + 1}.`;

  return [
    ...round.pivots.map(({ first, second, after }): GameFrame => ({
      ...common,
      stage: 'pivot',
      title: 'The simplex method pivots',
      description: `${heading} The simplex method pivots: ${describeMove(first)}, and ${describeMove(second)}.`,
      matrix: matrix(after, round.rows, round.columns, [first, second]),
      shares: rounds[r - 1]?.predictor,
      mixed: mixed(after),
    })),
    {
      ...common,
      stage: 'mix',
      title: 'Each side mixes its moves',
      description:
        r === 0
          ? `${heading} Each side starts with one labelling, and the payoff is ${fixed(mix.value)}. The rings show how often the predictor says 1.`
          : `${heading} With ${count(round.rows.length, 'prediction')} against ${count(round.columns.length, 'cut')}, the best mixes ` +
            `give a payoff of ${fixed(mix.value)}. The rings show how often the predictor says 1.`,
      matrix: matrix(mix),
      shares: round.predictor,
      mixed: mixed(mix),
    },
    {
      ...common,
      stage: 'adversary',
      title: 'The adversary replies with a minimum cut',
      description:
        `${heading} Against the predictor’s mix, in the rings, the adversary’s best cut says ${describeLabels(scenario, cut.labels)}. ` +
        `It earns ${fixed(cut.payoff)}, so the game is worth no more than that.`,
      matrix: matrix(mix, round.rows, next.columns, mark(false, cut.labels)),
      move: { labels: cut.labels, tone: 'adversary' },
      shares: round.predictor,
      uppers: r + 1,
    },
    {
      ...common,
      stage: 'predictor',
      title: 'The predictor replies with a majority vote',
      description:
        `${heading} Against the adversary’s mix, in the rings, the best prediction says ${describeLabels(scenario, guess.labels)}. ` +
        `It still pays ${fixed(guess.payoff)}, so the game is worth no less than that.`,
      matrix: matrix(mix, next.rows, next.columns, mark(true, guess.labels)),
      move: { labels: guess.labels, tone: 'predictor' },
      shares: round.adversary,
      uppers: r + 1,
      lowers: r + 1,
    },
  ];
}

export function gameFrames(
  scenario: Scenario,
  rounds: readonly OracleRound[],
  solution: GameSolution,
): GameFrame[] {
  const frames = rounds.flatMap((_, r) => framesOfRound({ scenario, solution, rounds }, r));
  const { matrix, ...last } = frames[frames.length - 1];
  const outcome = solution.converged
    ? `After ${count(rounds.length, 'round')} the bounds meet: the game is worth ${fixed(solution.value, 3)}.`
    : `The bounds are still ${fixed(solution.upper - solution.lower, 3)} apart at the limit of ${count(rounds.length, 'round')}.`;
  const end: GameFrame = {
    ...last,
    stage: 'end',
    title: 'The prediction',
    description: `${outcome} The prediction is the plain minimum cut: ${describeLabels(scenario, solution.prediction)}.`,
    matrix: { ...matrix, rows: { ...matrix.rows, marked: [] } },
    move: { labels: solution.prediction, tone: 'predictor' },
    shares: solution.predictor,
  };
  return [...frames, end];
}
