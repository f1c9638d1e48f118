// Alpha-expansion and the game of many classes, with the parts of each total.
import type { Arcut, Edge, Numbers, PottsRound } from 'arcut';

import { firmPredictor, tallyOf, type Labels, type Output, type Predictor } from './core';

export { tallyOf };

export interface ClassGame {
  /** A row a node, a column a class. */
  unary: readonly (readonly number[])[];
  edges: readonly Readonly<Edge>[];
  known?: Numbers;
}

export type TracedMoves = Output<typeof traceMoves>;
export type Move = TracedMoves['moves'][number];
export type ClassDuel = Output<typeof duelOf>;
export type Play = ClassDuel & { share: number };
export type TracedClassGame = Output<typeof traceClassGame>;
export type ClassRound = TracedClassGame['rounds'][number];

// Finer than the last place that decides whether a number prints as exact.
const kRelaxation = { tolerance: 1e-11 };

export function* traceMoves(arcut: Arcut, game: ClassGame, given?: Labels) {
  const start = given ?? arcut.bestLabelling({ ...game, edges: [] });
  const moves = [];
  // One sweep a call, so that the last is shown whole: a call ends as soon as every class has had a quiet move.
  for (let labels = start, gained = true; gained;) {
    const sweep = arcut.traceExpansion(game, { start: labels, settle: false, maxSweeps: 1 });
    for (const move of sweep.moves) {
      // The potential of the best labelling of the move's two-class game is what the move gains.
      const cut = tallyOf(arcut, move.game, move.cut);
      moves.push({ ...move, cut, after: tallyOf(arcut, game, move.labels) });
    }
    labels = sweep.labels;
    gained = sweep.moves.some(({ changed }) => changed > 0);
    yield;
  }
  // No labelling has a higher potential than the bound.
  yield { first: tallyOf(arcut, game, start), moves, bound: arcut.potentialBound(game, kRelaxation) };
}

/** A labelling of the adversary's, the errors to expect from the predictor, and what the adversary earns. */
function duelOf(arcut: Arcut, game: ClassGame, predictor: Predictor, labels: Labels) {
  const tally = tallyOf(arcut, game, labels);
  const errors = arcut.core.call<number>('expectedErrors', predictor, labels);
  return { ...tally, errors, payoff: errors + tally.potential };
}

export function traceClassGame(arcut: Arcut, game: ClassGame, maxRounds?: number) {
  const { rounds, solution } = arcut.traceDoubleOracle(game, { maxRounds });
  const { columns } = solution.predictor;
  const playsOf = ({ columns: cuts, mix, predictorReply }: PottsRound): Play[] =>
    cuts
      .map((labels, c) => ({
        ...duelOf(arcut, game, firmPredictor(predictorReply.labels, columns), labels),
        share: mix.columns[c],
      }))
      .filter(({ share }) => share > 1e-9);
  const known = game.unary.map((_, node) => game.known?.[node] ?? -1);
  const prediction = known.map((label) => Math.max(0, label));
  const inTurn = known.map((label, node) => (label < 0 ? node % columns : label));
  return {
    /** Each has the adversary's mix, against the predictor's best reply to it. */
    rounds: rounds.map((round) => ({ ...round, plays: playsOf(round) })),
    solution,
    /** The adversary's best mix, against the predictor's hedge. */
    plays: solution.adversaryPlays.map(({ labels, probability }) => ({
      ...duelOf(arcut, game, solution.predictor, labels),
      share: probability,
    })),
    /** For the reader to work out. At the free nodes the predictor says class A, and the adversary A, B, C in turn. */
    puzzle: { ...duelOf(arcut, game, firmPredictor(prediction, columns), inTurn), prediction },
  };
}
