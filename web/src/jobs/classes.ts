// Game files, alpha-expansion and the game of many classes, with the parts of each total.
import type {
  Arcut,
  Edge,
  ExpansionMove,
  FileContent,
  GameFile,
  Numbers,
  PottsRound,
  PottsSolution,
} from 'arcut';

import { firmPredictor, lessonCore, type Predictor } from './core';
import type { Job } from './job';
import { tallyOf, type Tally } from './tallies';

export function* readGame(arcut: Arcut, { json, name }: { json: FileContent; name: string }): Job<GameFile> {
  yield arcut.readGameFile(json, name);
}

export interface ClassGame {
  /** A row a node, a column a class. */
  unary: readonly (readonly number[])[];
  edges: readonly Readonly<Edge>[];
  known?: Numbers;
}

function classTally(arcut: Arcut, game: ClassGame, labels: ArrayLike<number>): Tally {
  const noUnaries = game.unary.map((row) => row.map(() => 0));
  return {
    labels,
    unaries: arcut.potential({ unary: game.unary }, labels),
    severed: Math.abs(arcut.potential({ ...game, unary: noUnaries }, labels)),
    potential: arcut.potential(game, labels),
  };
}

export interface Move extends Pick<ExpansionMove, 'alpha' | 'nodes' | 'game' | 'changed'> {
  /** The best labelling of the move's two-class game. Its potential is what the move gains. */
  cut: Tally;
  after: Tally;
}

export interface TracedMoves {
  first: Tally;
  moves: Move[];
  /** No labelling has a higher potential. */
  bound: number;
}

// Finer than the last place that decides whether a number prints as exact.
const kRelaxation = { tolerance: 1e-11 };

export function* traceMoves(arcut: Arcut, input: { game: ClassGame; start?: number[] }): Job<TracedMoves> {
  const { game, start = arcut.bestLabelling({ ...game, edges: [] }) } = input;
  const moves: Move[] = [];
  let labels: ArrayLike<number> = start;
  // One sweep a call, so that the last is shown whole: a call ends as soon as every class has had a quiet move.
  for (let gained = true; gained;) {
    const sweep = arcut.traceExpansion(game, { start: labels, settle: false, maxSweeps: 1 });
    for (const move of sweep.moves) {
      const cut = tallyOf(arcut, move.game, move.cut);
      moves.push({ ...move, cut, after: classTally(arcut, game, move.labels) });
    }
    labels = sweep.labels;
    gained = sweep.moves.some(({ changed }) => changed > 0);
    yield;
  }
  yield {
    first: classTally(arcut, game, start),
    moves,
    bound: arcut.potentialBound(game, kRelaxation),
  };
}

export function* tallyClasses(
  arcut: Arcut,
  { game, labels }: { game: ClassGame; labels: number[] },
): Job<Tally> {
  yield classTally(arcut, game, labels);
}

/** A labelling of the adversary's, and what it earns against the predictor. */
export interface ClassDuel extends Tally {
  /** The errors to expect. */
  errors: number;
  payoff: number;
}

function duelOf(arcut: Arcut, game: ClassGame, predictor: Predictor, labels: ArrayLike<number>): ClassDuel {
  const tally = classTally(arcut, game, labels);
  const errors = lessonCore(arcut).expectedErrors(predictor, labels);
  return { ...tally, errors, payoff: errors + tally.potential };
}

export type Play = ClassDuel & { share: number };

export interface ClassRound extends PottsRound {
  /** The adversary's mix, against the predictor's best reply to it. */
  plays: Play[];
}

export interface TracedClassGame {
  rounds: ClassRound[];
  solution: PottsSolution;
  /** The adversary's best mix, against the predictor's hedge. */
  plays: Play[];
  /** For the reader to work out. At the free nodes the predictor says class A, and the adversary A, B, C in turn. */
  puzzle: ClassDuel & { prediction: number[] };
}

export function* traceClassGame(
  arcut: Arcut,
  { game, maxRounds }: { game: ClassGame; maxRounds?: number },
): Job<TracedClassGame> {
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
  yield {
    rounds: rounds.map((round) => ({ ...round, plays: playsOf(round) })),
    solution,
    plays: solution.adversaryPlays.map(({ labels, probability }) => ({
      ...duelOf(arcut, game, solution.predictor, labels),
      share: probability,
    })),
    puzzle: { ...duelOf(arcut, game, firmPredictor(prediction, columns), inTurn), prediction },
  };
}
