// What the jobs share. A job is a function of the library and its inputs, and its result goes to the page. A long
// job is a generator, which yields `undefined` to let others run when it has nothing to show yet.
// `arcut.core.call` reaches the functions for the lessons alone, which the package's types do not declare.
import type { AnyGameInput, ArcutLite, GameInput, Matrix, Steps } from 'arcut/lite';

/** What a job returns or, if it is a generator, each value that it yields. */
export type Output<Job extends (...inputs: never[]) => unknown> =
  ReturnType<Job> extends Generator<infer Value> ? NonNullable<Value> : ReturnType<Job>;

export type Labels = ArrayLike<number>;

/** Runs the core's steps to their end, and lets other jobs run between them. */
export function* resultOf<Result>(steps: Steps<unknown, Result>): Generator<undefined, Result> {
  for (const { done, result } of steps) {
    if (done) return result();
    yield;
  }
  throw new Error('The solver ended without a result.');
}

/** What the prediction's errors cost: by default, how many there are. */
export const errorCost = (
  arcut: ArcutLite,
  said: Labels,
  truth: Labels,
  costs?: GameInput['costs'],
): number => arcut.payoff({ unary: new Float64Array(truth.length), costs }, said, truth);

/** The Hamming loss: the share of the labels that differ. */
export function errorRate(arcut: ArcutLite, prediction: Labels, truth: Labels): number {
  const cost = 1 / Math.max(1, truth.length);
  return errorCost(arcut, prediction, truth, { miss: cost, falseAlarm: cost });
}

/** The potential Ψ, and its two parts. Each part is the core's potential in a game that has only those terms. */
export function tallyOf(arcut: ArcutLite, game: AnyGameInput, labels: Labels) {
  const part = (terms: object): number => arcut.potential(terms as AnyGameInput, labels);
  const zeros = Array.from(game.unary as Labels, (u) => (Array.isArray(u) ? u.map(() => 0) : 0));
  const severed = Math.abs(part({ unary: zeros, edges: game.edges }));
  return { labels, unaries: part({ unary: game.unary }), severed, potential: part(game) };
}

export type Tally = Output<typeof tallyOf>;

/** The chance of saying each class, with a row for each node. */
export type Predictor = Matrix<Float64Array> | number[][];

/** The predictor that always says `labels`. */
export const firmPredictor = (labels: Labels, classes: number): Predictor =>
  Array.from(labels, (label) => Array.from({ length: classes }, (_, other) => Number(other === label)));
