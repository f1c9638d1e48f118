import type { ArcutLite, Edge, FlowTrace, GameInput, GameSolution } from 'arcut/lite';
import { range, tickStep } from 'd3-array';

import { near } from '../figure/format';
import type { Job } from './job';
import { tallyOf, type Tally } from './tallies';

type ListedGame = Omit<GameInput, 'edges'> & { edges?: readonly Readonly<Edge>[] };

/** A labelling as a cut between the source and the sink. */
export type Cut = Tally & { cost: number };

export interface TracedCut {
  trace: FlowTrace;
  least: Cut;
  tried: Cut;
  /** The unaries of the nodes tied to the source, which is the potential of a cut that costs nothing. */
  ideal: number;
}

export function* traceCut(
  arcut: ArcutLite,
  { game, tried }: { game: ListedGame; tried: number[] },
): Job<TracedCut> {
  const unary = Array.from(game.unary, Number);
  const edges = game.edges ?? [];
  // A known node's tie holds more than all the edges together, so it is never full and never cut.
  const endless = 2 * edges.reduce((sum, [, , weight]) => sum + weight, 0) || 1;
  const pulls = unary.map((u, node) => [-endless, endless][game.known?.[node] ?? -1] ?? u);
  const { labels, trace } = arcut.traceBestLabelling({ unary: pulls, edges });
  const ideal = arcut.potential({ unary }, arcut.bestLabelling({ unary, known: game.known }));
  const cutOf = (own: ArrayLike<number>): Cut => {
    const tally = tallyOf(arcut, game, own);
    return { ...tally, cost: ideal - tally.potential };
  };
  yield { trace, least: cutOf(labels), tried: cutOf(tried), ideal };
}

/** The best labelling once `threshold` is taken off the unaries, which leaves `unary`. */
export type ThresholdCut = Tally & { threshold: number; unary: number[] };

export interface NestedCuts {
  solution: GameSolution;
  /** What the predictor's hedge pays against the best reply to it, which is the game's value. */
  value: number;
  levels: Float64Array;
  /** One for each stop of the threshold's slider. */
  cuts: ThresholdCut[];
  /** The two cuts that the adversary mixes. */
  outer: ThresholdCut;
  inner: ThresholdCut;
  /** The same two and the game's value, if each error cost twice as much. */
  doubled: { outer: ThresholdCut; inner: ThresholdCut; value: number };
}

const kMostSteps = 100;

/** Evenly spaced round numbers that span all the levels. They span ±`costs` too, unless that needs too many. */
function thresholdsFor(levels: Float64Array, costs: number): number[] {
  const farthest = Math.max(0, ...levels.filter(Number.isFinite).map(Math.abs)) || costs;
  const step = tickStep(0, farthest, 30);
  const steps = Math.max(farthest / step + 1, Math.min(costs / step, kMostSteps));
  const reach = 10 * Math.ceil(steps / 10);
  return range(-reach, reach + 1).map((stop) => Number((stop * step).toPrecision(12)));
}

export function* nestedCuts(
  arcut: ArcutLite,
  { game, thresholds }: { game: ListedGame; thresholds?: readonly number[] },
): Job<NestedCuts> {
  const levels = arcut.levels(game);
  const cutAt = (threshold: number): ThresholdCut => {
    const unary = Array.from(game.unary, (u) => Number(u) - threshold);
    // A level that equals the threshold on paper can miss it in the last bit.
    const labels = Int8Array.from(levels, (level) => Number(level > threshold && !near(level, threshold)));
    return { ...tallyOf(arcut, { ...game, unary }, labels), threshold, unary };
  };
  const { miss = 1, falseAlarm = 1 } = game.costs ?? {};
  const solution = arcut.solveGame(game);
  // Halving all else does the same as doubling the costs, which might take them past their limit.
  const halved = {
    ...game,
    unary: Array.from(game.unary, (u) => Number(u) / 2),
    edges: game.edges?.map(([a, b, weight]) => [a, b, weight / 2] as const),
  };
  yield {
    solution,
    value: solution.value,
    levels,
    cuts: (thresholds ?? thresholdsFor(levels, 2 * Math.max(miss, falseAlarm))).map(cutAt),
    outer: cutAt(-miss),
    inner: cutAt(falseAlarm),
    doubled: {
      outer: cutAt(-2 * miss),
      inner: cutAt(2 * falseAlarm),
      value: 2 * arcut.solveGame(halved).value,
    },
  };
}
