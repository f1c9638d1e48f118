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

import type { Job } from '../engine/protocol';
import { generate } from './generators';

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
  // A cut costs what its labelling forgoes against pleasing every node and severing no edge.
  const wishes = Array.from(game.unary, (unary) => Number((unary ?? 0) > 0));
  const ideal = arcut.potential({ unary: game.unary }, wishes);
  yield {
    labels,
    trace,
    least: ideal - arcut.potential(game, labels),
    tried: ideal - arcut.potential(game, tried),
  };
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
