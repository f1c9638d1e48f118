import type {
  ArcutLite,
  FlowTrace,
  Game,
  GameInput,
  GameSolution,
  Labelling,
  OracleRound,
  Reply,
} from 'arcut/lite';

import { generate } from './generators';
import type { Job } from './job';
import { cutCost } from './scores';

export function* gridGame(
  arcut: ArcutLite,
  input: { columns: number; rows: number; seed: number },
): Job<Game> {
  yield generate(arcut).gridGame(input.columns, input.rows, input.seed);
}

export interface TracedCut {
  labels: Labelling;
  trace: FlowTrace;
  /** What the minimum cut costs, and what the reader's does. */
  least: number;
  tried: number;
}

export function* traceCut(
  arcut: ArcutLite,
  { game, tried }: { game: GameInput; tried: number[] },
): Job<TracedCut> {
  const { labels, trace } = arcut.traceBestLabelling(game);
  // The source and the sink come after the game's own nodes.
  const source = game.unary.length;
  const ties = Array.from(
    game.unary,
    (u, i) => [i, source + Number(Number(u) <= 0), Math.abs(Number(u))] as const,
  );
  const cost = (sides: ArrayLike<number>): number =>
    cutCost(arcut, [...ties, ...(game.edges ?? [])], [...Array.from(sides), 1, 0]);
  yield { labels, trace, least: cost(labels), tried: cost(tried) };
}

export function* traceGame(
  arcut: ArcutLite,
  { game, maxRounds }: { game: GameInput; maxRounds: number },
): Job<{ rounds: OracleRound[]; solution: GameSolution }> {
  const rounds = [];
  for (const { progress, done, result } of arcut.traceDoubleOracleSteps(game, { maxRounds })) {
    rounds.push(progress);
    yield done ? { rounds, solution: result() } : undefined;
  }
}

export function* adversaryReply(
  arcut: ArcutLite,
  input: { game: GameInput; predictor: number[] },
): Job<Reply> {
  yield arcut.adversaryReply(input.game, input.predictor);
}

export interface TwoCuts {
  solution: GameSolution;
  levels: Float64Array;
}

export function* twoCuts(arcut: ArcutLite, game: GameInput): Job<TwoCuts> {
  yield { solution: arcut.solveGame(game), levels: arcut.levels(game) };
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
