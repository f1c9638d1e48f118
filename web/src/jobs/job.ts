import type { MultiLabelModel, Progress, Step, Steps } from 'arcut';

/** A generator that calls the core. It yields `undefined` to let others run when it has nothing to show yet. */
export type Job<Output> = Generator<Output | undefined, void, void>;

/** Runs the core's steps to their end, and lets other jobs run between them. */
export function* resultOf<Result>(steps: Steps<unknown, Result>): Generator<undefined, Result> {
  for (const { done, result } of steps) {
    if (done) return result();
    yield;
  }
  throw new Error('The solver ended without a result.');
}

/** Marks the steps that end a pass of the final fit, when there is a new model to look at. */
export function* passes(
  steps: Steps<Progress, MultiLabelModel>,
): Generator<Step<Progress, MultiLabelModel> & { fresh: boolean }> {
  let seen = 0;
  for (const step of steps) {
    const { stage, convergence } = step.progress;
    const fresh = step.done || (stage !== 'tuning' && convergence.iterations > seen);
    if (fresh) seen = convergence.iterations;
    yield { ...step, fresh };
  }
}
