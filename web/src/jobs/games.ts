import type { ArcutLite, Game, GameInput, GameSolution, Labelling, OracleRound } from 'arcut/lite';

import { lessonCore } from './core';
import type { Job } from './job';
import { errorCost, tallyOf, type Tally } from './tallies';

export function* gridGame(
  arcut: ArcutLite,
  input: { columns: number; rows: number; seed: number },
): Job<Game> {
  yield lessonCore(arcut).gridGame(input.columns, input.rows, input.seed);
}

/** One labelling of each player's, and what the predictor pays for them. */
export interface Duel {
  prediction: ArrayLike<number>;
  cut: Tally;
  errors: number;
  payoff: number;
}

const duelOf = (arcut: ArcutLite, game: GameInput, prediction: ArrayLike<number>, cut: Tally): Duel => ({
  prediction,
  cut,
  errors: errorCost(arcut, prediction, cut.labels, game.costs),
  payoff: arcut.payoff(game, prediction, cut.labels),
});

export interface TracedGame {
  rounds: OracleRound[];
  solution: GameSolution;
  /** Every prediction against every cut, the last round's replies included. A round's table is a corner of it. */
  duels: Duel[][];
  /** The firm prediction against the best reply to it. */
  firm: Duel;
  /** For the reader to work out: "1" everywhere, against "1" at the first free node alone. */
  puzzle: Duel;
}

const including = (labellings: Labelling[], reply: Labelling): Labelling[] =>
  labellings.some((own) => own.join() === reply.join()) ? labellings : [...labellings, reply];

function puzzleOf(arcut: ArcutLite, game: GameInput): Duel {
  const known = Array.from(game.unary, (_, node) => game.known?.[node] ?? -1);
  const first = known.indexOf(-1);
  const prediction = known.map((label) => (label < 0 ? 1 : label));
  const cut = known.map((label, node) => (label < 0 ? Number(node === first) : label));
  return duelOf(arcut, game, prediction, tallyOf(arcut, game, cut));
}

export function* traceGame(
  arcut: ArcutLite,
  { game, maxRounds }: { game: GameInput; maxRounds: number },
): Job<TracedGame> {
  const rounds = [];
  for (const { progress: round, done, result } of arcut.traceDoubleOracleSteps(game, { maxRounds })) {
    rounds.push(round);
    yield;
    if (!done) continue;
    const solution = result();
    const predictions = including(round.rows, round.predictorReply.labels);
    const cuts = including(round.columns, round.adversaryReply.labels).map((cut) =>
      tallyOf(arcut, game, cut),
    );
    const worst = tallyOf(arcut, game, arcut.adversaryReply(game, solution.prediction).labels);
    yield {
      rounds,
      solution,
      duels: predictions.map((prediction) => cuts.map((cut) => duelOf(arcut, game, prediction, cut))),
      firm: duelOf(arcut, game, solution.prediction, worst),
      puzzle: puzzleOf(arcut, game),
    };
  }
}

/** The adversary's best reply to the predictor's chances of saying 1, with the errors to be expected. */
export function* replyTo(
  arcut: ArcutLite,
  { game, predictor }: { game: GameInput; predictor: number[] },
): Job<Duel> {
  const { labels, payoff } = arcut.adversaryReply(game, predictor);
  const cut = tallyOf(arcut, game, labels);
  yield { prediction: predictor, cut, errors: payoff - cut.potential, payoff };
}

export type RaceRound = Pick<GameSolution, 'lower' | 'upper' | 'converged' | 'cuts'> & { done: boolean };

export function* raceOracle(
  arcut: ArcutLite,
  { game, maxRounds }: { game: GameInput; maxRounds: number },
): Job<RaceRound> {
  for (const { progress, done } of arcut.doubleOracleSteps(game, { maxRounds })) {
    const { lower, upper, converged, cuts } = progress;
    yield { lower, upper, converged, cuts, done };
  }
}
