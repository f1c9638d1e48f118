// Turns the double oracle's rounds into frames, in which one thing happens at a time.
import type { Costs, Labelling, MatrixSolution, PivotMove } from 'arcut/lite';
import { html, type TemplateResult } from 'lit';

import { addUp, chance, count, exact, list, near, signed } from '../figure/format';
import type { Key, Sum, Tone } from '../figure/parts';
import type { Duel, TracedGame } from '../jobs/games';
import type { Graph } from '../views/graph';
import type { PayoffCell, PayoffMatrix } from '../views/payoff-matrix';
import {
  averageTerms,
  captionsOf,
  costsNote,
  costsOf,
  countsErrors,
  drawGraph,
  edgesOf,
  kGraphKeys,
  knownAt,
  knownKeys,
  nameOf,
  potentialSums,
  terms,
  type Scenario,
} from './scenario';

export interface GameFrame extends Board {
  scenario: Scenario;
  trace: TracedGame;
  stage: 'pivot' | 'mix' | 'adversary' | 'predictor' | 'end';
  title: string;
  description: string;
  matrix: PayoffMatrix;
  /** How the numbers in the description come from the table. */
  working: Sum[];
  /** The payoff that is explained unless the reader points at another. */
  cell?: PayoffCell;
  /** How many rounds have given each bound. */
  uppers: number;
  lowers: number;
}

export function describeLabels(scenario: Scenario, labels: ArrayLike<number>): string {
  const [zeros, ones] = [0, 1].map((label) =>
    Array.from(labels).flatMap((own, node) => (own === label ? [nameOf(scenario, node)] : [])),
  );
  if (ones.length === 0 || zeros.length === 0) return `“${labels[0]}” everywhere`;
  if (Math.min(zeros.length, ones.length) > 4) return `“1” at ${count(ones.length, 'node')}`;
  return `“1” for ${ones.length <= zeros.length ? list(ones) : `all but ${list(zeros)}`}`;
}

const same = (one: ArrayLike<number>, other: Labelling): boolean =>
  other.every((label, node) => label === one[node]);

const describeMove = ({ isRow, index, joins }: PivotMove): string =>
  `${isRow ? 'prediction' : 'cut'} ${index + 1} ${joins ? 'joins' : 'leaves'} the ${isRow ? 'predictor' : 'adversary'}’s mix`;

/** A reply bounds the value, but an earlier one may have bounded it better. */
const describeBound = (payoff: number, best: number, side: 'more' | 'less'): string =>
  near(payoff, best)
    ? `so the value is no ${side} than that.`
    : `but the best bound so far is still ${exact(best)}.`;

/** Unequal costs tilt the firm prediction towards the cheaper error. */
function describeFirmCut(scenario: Scenario): string {
  const { miss, falseAlarm } = costsOf(scenario);
  if (miss === falseAlarm) return 'the minimum cut';
  const half = `half the difference of the costs, ½ × (${exact(Math.max(miss, falseAlarm))} − ${exact(Math.min(miss, falseAlarm))}),`;
  return `the minimum cut once ${half} is ${miss > falseAlarm ? 'added to' : 'taken off'} each node’s unary`;
}

/** The first `rows` and `columns` of the whole table. */
function corner(
  { duels }: TracedGame,
  rows: number,
  columns: number,
  mix: MatrixSolution,
  marks: PivotMove[] = [],
): PayoffMatrix {
  const shown = duels.slice(0, rows).map((row) => row.slice(0, columns));
  const predictions = shown.map(([{ prediction }]) => prediction);
  const cuts = shown[0].map(({ cut }) => cut.labels);
  const marked = (isRow: boolean): number[] =>
    marks.filter((mark) => mark.isRow === isRow).map(({ index }) => index);
  return {
    rows: { labellings: predictions, mix: [...mix.rows], marked: marked(true) },
    columns: { labellings: cuts, mix: [...mix.columns], marked: marked(false) },
    payoffs: shown.map((row) => row.map(({ payoff }) => payoff)),
    room: duels[0].length,
  };
}

function framesOfRound(scenario: Scenario, trace: TracedGame, r: number): GameFrame[] {
  const { rounds, duels } = trace;
  const round = rounds[r];
  const { mix, adversaryReply: cut, predictorReply: guess } = round;
  const [rows, columns] = [round.rows.length, round.columns.length];
  const cutAt = duels[0].findIndex((duel) => same(duel.cut.labels, cut.labels));
  const guessAt = duels.findIndex(([duel]) => same(duel.prediction, guess.labels));
  const [grownRows, grownColumns] = [Math.max(rows, guessAt + 1), Math.max(columns, cutAt + 1)];
  const payoffs = duels.map((row) => row.map(({ payoff }) => payoff));
  const columnOf = (c: number): number[] => payoffs.map((row) => row[c]);
  const played = mix.columns.findIndex((share) => share > 1e-9);
  const mixed = (own: MatrixSolution): Labelling[] => round.columns.filter((_, c) => own.columns[c] > 1e-9);
  const common = { scenario, trace, uppers: r, lowers: r, working: [] };
  const { miss, falseAlarm } = costsOf(scenario);
  const heading = `Round ${r + 1}.`;
  const rings = { shares: round.predictor, player: 'predictor' } as const;

  return [
    ...round.pivots.map(({ first, second, after }): GameFrame => {
      const unfinished = [...after.rows, ...after.columns].some((share) => share < -1e-9);
      return {
        ...common,
        stage: 'pivot',
        title: 'The mixes change, one exchange at a time',
        description:
          `${heading} The simplex method pivots: ${describeMove(first)}, and ${describeMove(second)}.` +
          (unfinished ? ' A share below 0 means that it has not finished.' : ''),
        matrix: corner(trace, rows, columns, after, [first, second]),
        mixed: mixed(after),
      };
    }),
    {
      ...common,
      stage: 'mix',
      title: 'Each side mixes its moves',
      description:
        r === 0
          ? `${heading} Both sides start with the labelling of the highest potential. They agree, so there are no errors, and the payoff is that potential: ${exact(mix.value)}.`
          : `${heading} With ${count(rows, 'prediction')} against ${count(columns, 'cut')}, the best mixes pay ${exact(mix.value)} ` +
            'on average. Every cut in the adversary’s mix earns just that.',
      matrix: corner(trace, rows, columns, mix),
      working: [[`Cut ${played + 1} earns`, averageTerms(mix.rows, columnOf(played)), mix.value]],
      cell: r === 0 ? [0, 0] : undefined,
      rings,
      mixed: mixed(mix),
    },
    {
      ...common,
      stage: 'adversary',
      title: 'The adversary replies with a minimum cut',
      description:
        `${heading} The adversary’s best reply to the predictor’s mix is cut ${cutAt + 1}: ${describeLabels(scenario, cut.labels)}. ` +
        `It earns ${exact(cut.payoff)}, ${describeBound(cut.payoff, round.upper, 'more')}`,
      matrix: corner(trace, rows, grownColumns, mix, [{ isRow: false, index: cutAt, joins: true }]),
      working: [[`Cut ${cutAt + 1} earns`, averageTerms(mix.rows, columnOf(cutAt)), cut.payoff]],
      move: { labels: cut.labels, tone: 'adversary' },
      rings,
      uppers: r + 1,
    },
    {
      ...common,
      stage: 'predictor',
      title: `The predictor replies with ${miss === falseAlarm ? 'a majority vote' : 'a vote weighted by the costs'}`,
      description:
        `${heading} The best reply to the adversary’s mix is prediction ${guessAt + 1}: ${describeLabels(scenario, guess.labels)}. ` +
        `It pays ${exact(guess.payoff)}, ${describeBound(guess.payoff, round.lower, 'less')}`,
      matrix: corner(trace, grownRows, grownColumns, mix, [{ isRow: true, index: guessAt, joins: true }]),
      working: [
        [`Prediction ${guessAt + 1} pays`, averageTerms(mix.columns, payoffs[guessAt]), guess.payoff],
      ],
      move: { labels: guess.labels, tone: 'predictor' },
      rings: { shares: round.adversary, player: 'adversary' },
      uppers: r + 1,
      lowers: r + 1,
    },
  ];
}

export function gameFrames(scenario: Scenario, trace: TracedGame): GameFrame[] {
  const { rounds, solution, firm } = trace;
  const frames = rounds.flatMap((_, r) => framesOfRound(scenario, trace, r));
  const { matrix, ...last } = frames[frames.length - 1];
  const outcome = solution.converged
    ? `After ${count(rounds.length, 'round')} the bounds meet: the value is ${exact(solution.value)}.`
    : `At the limit of ${count(rounds.length, 'round')} the value lies between ${exact(solution.lower)} and ${exact(solution.upper)}.`;
  const exploited = firm.payoff > solution.upper && !near(firm.payoff, solution.upper);
  const end: GameFrame = {
    ...last,
    stage: 'end',
    title: 'The firm prediction',
    description:
      `${outcome} The firm prediction is ${describeFirmCut(scenario)}: ${describeLabels(scenario, solution.prediction)}.` +
      (exploited
        ? ` It pays ${exact(firm.payoff)}, since an adversary who knows the answer can aim at it.`
        : ''),
    matrix: { ...matrix, rows: { ...matrix.rows, marked: [] } },
    working: [
      ['The best mix pays at most', '', solution.upper],
      [`The firm prediction: ${errorsName(costsOf(scenario))} + Ψ`, payoffTerms(firm), firm.payoff],
    ],
    move: { labels: solution.prediction, tone: 'predictor' },
    rings: { shares: solution.predictor, player: 'predictor' },
  };
  return [...frames, end];
}

// The game's graph, with the players' moves on it, and its legend.

export interface Board {
  /** The labelling that colours the nodes, and whose it is. */
  move?: { labels: ArrayLike<number>; tone: Tone };
  /** One player's chance of saying 1 at each node. */
  rings?: { shares: ArrayLike<number>; player: 'predictor' | 'adversary' };
  /** The cuts that the adversary is mixing. */
  mixed?: readonly ArrayLike<number>[];
  /** Crosses the nodes whose ring and colour disagree. */
  errors?: boolean;
  press?: (node: number) => void;
}

/** The adversary's labels as colours, inside the predictor's as rings. */
export const duelBoard = ({ prediction, cut }: Duel): Board => ({
  move: { labels: cut.labels, tone: 'adversary' },
  rings: { shares: prediction, player: 'predictor' },
  errors: true,
});

export function drawBoard(scenario: Scenario, board: Board): TemplateResult {
  const { move, rings, mixed = [], errors, press } = board;
  const { unary } = scenario.game;
  const captions = captionsOf(scenario);
  const nodes = scenario.places.map((at, i) => {
    const given = knownAt(scenario.game, i);
    const facts = [
      `${nameOf(scenario, i)}: unary ${signed(unary[i])}`,
      ...(given >= 0 ? [`given as ${given}`] : []),
      ...(rings && given < 0 ? [`the ${rings.player}’s chance of 1: ${chance(rings.shares[i])}`] : []),
    ];
    return {
      at,
      name: captions[i],
      label: given >= 0 ? given : move?.labels[i],
      text: signed(unary[i]),
      share: rings?.shares[i],
      square: given >= 0,
      wrong: errors && move?.labels[i] === 1 - (rings?.shares[i] ?? NaN),
      tip: facts.join('\n'),
      press: press && given < 0 ? () => press(i) : undefined,
    };
  });
  const crowded = nodes.length > 12;
  const guides: Graph['guides'] = mixed.map((labels) => ({ labels, tone: 'adversary', mark: 'dashed' }));
  const drawing = drawGraph(scenario, {
    label: 'The game’s graph',
    nodes,
    edges: edgesOf(scenario),
    cut: move,
    guides,
    radius: crowded ? 17 : 22,
    shape: crowded ? [1.05, 340] : [0.8, nodes.length > 6 ? 290 : 250],
  });
  return html`${drawing}${costsNote(scenario)}`;
}

export const boardKeys = (scenario: Scenario): Key[] => [
  ...kGraphKeys,
  ...knownKeys(scenario),
  ['half', 'on', 'ring: a player’s chance of saying 1'],
  ['cross', 'ink', 'an error'],
  ['line', 'adversary', 'the adversary’s cut'],
];

// The sums behind a payoff.

/** What the first term of a payoff is called. */
const errorsName = (costs: Costs): string => (countsErrors(costs) ? 'errors' : 'cost');

/** A firm prediction's errors are named. A hedged one has a chance of an error at each node. */
function errorTerms(scenario: Scenario, { prediction, cut }: Duel): string {
  const risks = Array.from(prediction, (p, node) => Math.abs(p - cut.labels[node]));
  const wrong = [...risks.keys()].filter((node) => risks[node] > 0);
  const costs = costsOf(scenario);
  if (!countsErrors(costs)) {
    const [falseOnes, missed] = [0, 1].map((truth) =>
      wrong.filter((node) => cut.labels[node] === truth).reduce((sum, node) => sum + risks[node], 0),
    );
    return `${exact(missed)} × ${exact(costs.miss)} + ${exact(falseOnes)} × ${exact(costs.falseAlarm)}`;
  }
  const hedged = wrong.map((node) => risks[node]);
  if (hedged.some((risk) => risk !== 1)) return terms(hedged, 'node');
  return scenario.names.length > 0 && wrong.length <= 6
    ? wrong.map((node) => nameOf(scenario, node)).join(', ')
    : '';
}

export const payoffTerms = ({ errors, cut }: Duel): string => addUp([errors, cut.potential]);

export const duelSums = (scenario: Scenario, duel: Duel): Sum[] => [
  ...potentialSums(scenario.game, duel.cut),
  [countsErrors(costsOf(scenario)) ? 'Errors' : 'Misses, false 1s', errorTerms(scenario, duel), duel.errors],
  [`Payoff: ${errorsName(costsOf(scenario))} + Ψ`, payoffTerms(duel), duel.payoff],
];
