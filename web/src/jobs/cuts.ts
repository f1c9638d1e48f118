import type { ArcutLite, FlowTrace, GameInput, GameSolution } from 'arcut/lite';

import type { Job } from './job';
import { cutCost, scoreOf, type Score } from './scores';

/** A labelling as a cut between the source and the sink. */
export type Cut = Score & { cost: number };

export interface TracedCut {
  trace: FlowTrace;
  least: Cut;
  tried: Cut;
  /** All the evidence for 1, which is the score of a cut that costs nothing. */
  ideal: number;
}

export function* traceCut(
  arcut: ArcutLite,
  { game, tried }: { game: GameInput; tried: number[] },
): Job<TracedCut> {
  const unary = Array.from(game.unary, Number);
  const [source, sink] = [unary.length, unary.length + 1];
  const ties = unary.map((u, node) => [node, u > 0 ? source : sink, Math.abs(u)] as const);
  const cutOf = (labels: ArrayLike<number>): Cut => ({
    ...scoreOf(arcut, game, labels),
    cost: cutCost(arcut, [...ties, ...(game.edges ?? [])], [...Array.from(labels), 1, 0]),
  });
  const { labels, trace } = arcut.traceBestLabelling(game);
  const ideal = arcut.potential({ unary }, arcut.bestLabelling({ unary }));
  yield { trace, least: cutOf(labels), tried: cutOf(tried), ideal };
}

/** The best labelling once `threshold` is taken off the evidence, which leaves `unary`. */
export type ThresholdCut = Score & { threshold: number; unary: number[] };

export interface NestedCuts {
  solution: GameSolution;
  /** What the predictor's hedge pays against the best reply to it, which is the game's value. */
  value: number;
  levels: Float64Array;
  /** One for each threshold asked for. */
  cuts: ThresholdCut[];
  /** The adversary's two. */
  outer: ThresholdCut;
  inner: ThresholdCut;
  /** The game's value if each error cost two points. */
  doubled: number;
}

// A level that equals the threshold on paper can miss it in the last bit.
const kTie = 1e-9;

export function* nestedCuts(
  arcut: ArcutLite,
  { game, thresholds }: { game: GameInput; thresholds: readonly number[] },
): Job<NestedCuts> {
  const levels = arcut.levels(game);
  const cutAt = (threshold: number): ThresholdCut => {
    const unary = Array.from(game.unary, (u) => Number(u) - threshold);
    const labels = Int8Array.from(levels, (level) => Number(level > threshold + kTie));
    return { ...scoreOf(arcut, { ...game, unary }, labels), threshold, unary };
  };
  const { miss = 1, falseAlarm = 1 } = game.costs ?? {};
  const solution = arcut.solveGame(game);
  const dearer = { ...game, costs: { miss: 2, falseAlarm: 2 } };
  yield {
    solution,
    value: solution.value,
    levels,
    cuts: thresholds.map(cutAt),
    outer: cutAt(-miss),
    inner: cutAt(falseAlarm),
    doubled: arcut.solveGame(dearer).value,
  };
}
