// The jobs that need only cuts and games of two classes, which the smallest WebAssembly module can run.
import type { ArcutLite, Edge, Game, GameInput, Labelling } from 'arcut/lite';
import { range, tickStep } from 'd3-array';

import { near } from '../figure/format';
import { errorCost, tallyOf, type Labels, type Output, type Tally } from './core';

type ListedGame = Omit<GameInput, 'edges'> & { edges: readonly Readonly<Edge>[] };

export type TracedCut = Output<typeof traceCut>;
export type NestedCuts = Output<typeof nestedCuts>;
export type Duel = Output<typeof duelOf>;
export type TracedGame = Output<typeof traceGame>;
export type RaceRound = Output<typeof raceOracle>;

export const gridGame = ({ core }: ArcutLite, columns: number, rows: number, seed: number): Game =>
  core.call('gridGame', columns, rows, seed);

/** The maximum flow's steps, and two labellings as cuts between the source and the sink: the best, and `tried`. */
export function traceCut(arcut: ArcutLite, game: ListedGame, tried: Labels) {
  const unary = Array.from(game.unary, Number);
  const { edges } = game;
  // A known node's tie holds more than all the edges together, so it is never full and never cut.
  const endless = 2 * edges.reduce((sum, [, , weight]) => sum + weight, 0) || 1;
  const pulls = unary.map((u, node) => [-endless, endless][game.known?.[node] ?? -1] ?? u);
  const { labels, trace } = arcut.traceBestLabelling({ unary: pulls, edges });
  // The unaries of the nodes tied to the source, which is the potential of a cut that costs nothing.
  const ideal = arcut.potential({ unary }, arcut.bestLabelling({ unary, known: game.known }));
  const cutOf = (own: Labels): Tally & { cost: number } => {
    const tally = tallyOf(arcut, game, own);
    return { ...tally, cost: ideal - tally.potential };
  };
  return { trace, least: cutOf(labels), tried: cutOf(tried), ideal };
}

/** The best labelling once `threshold` is taken off the unaries, which leaves `unary`. */
export type ThresholdCut = Tally & { threshold: number; unary: number[] };

const kMostSteps = 100;

/** Evenly spaced round numbers that span all the levels. They span ±`costs` too, unless that needs too many. */
function thresholdsFor(levels: Float64Array, costs: number): number[] {
  const farthest = Math.max(0, ...levels.filter(Number.isFinite).map(Math.abs)) || costs;
  const step = tickStep(0, farthest, 30);
  const steps = Math.max(farthest / step + 1, Math.min(costs / step, kMostSteps));
  const reach = 10 * Math.ceil(steps / 10);
  return range(-reach, reach + 1).map((stop) => Number((stop * step).toPrecision(12)));
}

export function nestedCuts(arcut: ArcutLite, game: ListedGame, thresholds?: readonly number[]) {
  const levels = arcut.levels(game);
  const cutAt = (threshold: number): ThresholdCut => {
    const unary = Array.from(game.unary, (u) => Number(u) - threshold);
    // A level that equals the threshold on paper can miss it in the last bit.
    const labels = Int8Array.from(levels, (level) => Number(level > threshold && !near(level, threshold)));
    return { ...tallyOf(arcut, { ...game, unary }, labels), threshold, unary };
  };
  const { miss = 1, falseAlarm = 1 } = game.costs ?? {};
  // Halving all else does the same as doubling the costs, which might take them past their limit.
  const halved = {
    ...game,
    unary: Array.from(game.unary, (u) => Number(u) / 2),
    edges: game.edges.map(([a, b, weight]) => [a, b, weight / 2] as const),
  };
  return {
    solution: arcut.solveGame(game),
    levels,
    /** One for each stop of the threshold's slider. */
    cuts: (thresholds ?? thresholdsFor(levels, 2 * Math.max(miss, falseAlarm))).map(cutAt),
    /** The two cuts that the adversary mixes. */
    outer: cutAt(-miss),
    inner: cutAt(falseAlarm),
    /** The same two and the game's value, if each error cost twice as much. */
    doubled: {
      outer: cutAt(-2 * miss),
      inner: cutAt(2 * falseAlarm),
      value: 2 * arcut.solveGame(halved).value,
    },
  };
}

/** One labelling of each player's, and what the predictor pays for them. */
const duelOf = (arcut: ArcutLite, game: GameInput, prediction: Labels, cut: Tally) => ({
  prediction,
  cut,
  errors: errorCost(arcut, prediction, cut.labels, game.costs),
  payoff: arcut.payoff(game, prediction, cut.labels),
});

const including = (labellings: Labelling[], reply: Labelling): Labelling[] =>
  labellings.some((own) => own.join() === reply.join()) ? labellings : [...labellings, reply];

function puzzleOf(arcut: ArcutLite, game: GameInput): Duel {
  const known = Array.from(game.unary, (_, node) => game.known?.[node] ?? -1);
  const first = known.indexOf(-1);
  const prediction = known.map((label) => (label < 0 ? 1 : label));
  const cut = known.map((label, node) => (label < 0 ? Number(node === first) : label));
  return duelOf(arcut, game, prediction, tallyOf(arcut, game, cut));
}

export function* traceGame(arcut: ArcutLite, game: GameInput, maxRounds: number) {
  const rounds = [];
  const tally = (labels: Labels): Tally => tallyOf(arcut, game, labels);
  for (const { progress: round, done, result } of arcut.traceDoubleOracleSteps(game, { maxRounds })) {
    rounds.push(round);
    yield;
    if (!done) continue;
    const solution = result();
    const predictions = including(round.rows, round.predictorReply.labels);
    const cuts = including(round.columns, round.adversaryReply.labels).map(tally);
    const worst = tally(arcut.adversaryReply(game, solution.prediction).labels);
    yield {
      rounds,
      solution,
      /** Every prediction against every cut, the last round's replies included. A round's table is a corner of it. */
      duels: predictions.map((prediction) => cuts.map((cut) => duelOf(arcut, game, prediction, cut))),
      /** The firm prediction against the best reply to it. */
      firm: duelOf(arcut, game, solution.prediction, worst),
      /** For the reader to work out: "1" everywhere, against "1" at the first free node alone. */
      puzzle: puzzleOf(arcut, game),
    };
  }
}

/** The adversary's best reply to the predictor's chances of saying 1, with the errors to be expected. */
export function replyTo(arcut: ArcutLite, game: GameInput, predictor: number[]): Duel {
  const { labels, payoff } = arcut.adversaryReply(game, predictor);
  const cut = tallyOf(arcut, game, labels);
  return { prediction: predictor, cut, errors: payoff - cut.potential, payoff };
}

export function* raceOracle(arcut: ArcutLite, game: GameInput, maxRounds: number) {
  for (const { progress, done } of arcut.doubleOracleSteps(game, { maxRounds })) yield { ...progress, done };
}
