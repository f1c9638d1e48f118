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

export function* solveGame(arcut: ArcutLite, game: GameInput): Job<GameSolution> {
  yield arcut.solveGame(game);
}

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
  milliseconds: number;
}

// Browsers coarsen their clocks, so one solve is too quick to time.
const kTimedMilliseconds = 5;

export function* timeTwoCuts(arcut: ArcutLite, game: GameInput): Job<TwoCuts> {
  const solution = arcut.solveGame(game);
  const start = performance.now();
  let solves = 0;
  for (; performance.now() - start < kTimedMilliseconds || solves === 0; solves++) arcut.solveGame(game);
  yield { solution, milliseconds: (performance.now() - start) / solves, levels: arcut.levels(game) };
}

export type RaceRound = Pick<GameSolution, 'lower' | 'upper' | 'converged'> & {
  done: boolean;
  milliseconds: number;
};

export function* raceOracle(
  arcut: ArcutLite,
  { game, maxRounds }: { game: GameInput; maxRounds: number },
): Job<RaceRound> {
  let milliseconds = 0;
  let start = performance.now();
  for (const { progress, done } of arcut.doubleOracleSteps(game, { maxRounds })) {
    milliseconds += performance.now() - start;
    yield { lower: progress.lower, upper: progress.upper, converged: progress.converged, done, milliseconds };
    start = performance.now();
  }
}
