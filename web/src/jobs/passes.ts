import type { MultiLabelModel, Progress, Step, Steps } from 'arcut';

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
