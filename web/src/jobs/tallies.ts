// The totals of labellings. Each is the core's potential or payoff, in a game that has only the terms wanted.
import type { ArcutLite, GameInput } from 'arcut/lite';

type Labels = ArrayLike<number>;

const noUnaries = (nodes: number): Float64Array => new Float64Array(nodes);

/** What the prediction's errors cost: by default, how many there are. */
export const errorCost = (
  arcut: ArcutLite,
  prediction: Labels,
  truth: Labels,
  costs?: GameInput['costs'],
): number => arcut.payoff({ unary: noUnaries(truth.length), costs }, prediction, truth);

/** The Hamming loss: the share of the labels that differ. */
export function errorRate(arcut: ArcutLite, prediction: Labels, truth: Labels): number {
  const cost = 1 / Math.max(1, truth.length);
  return errorCost(arcut, prediction, truth, { miss: cost, falseAlarm: cost });
}

/** Ψ, which is the unaries of the 1s less the weight of the edges cut. */
export interface Tally {
  labels: Labels;
  unaries: number;
  severed: number;
  potential: number;
}

export const tallyOf = (arcut: ArcutLite, game: GameInput, labels: Labels): Tally => ({
  labels,
  unaries: arcut.potential({ unary: game.unary }, labels),
  severed: Math.abs(arcut.potential({ unary: noUnaries(labels.length), edges: game.edges }, labels)),
  potential: arcut.potential(game, labels),
});
