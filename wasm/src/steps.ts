import { ArcutError, type Core } from './core.js';

export interface Step<Progress, Result> {
  progress: Progress;
  /** True on the last step. */
  done: boolean;
  /** The result so far. Ask before taking the next step; the last step's stays available. */
  result: () => Result;
}

/** Long work in short steps. Leave the loop at any time: there is nothing to free. */
export type Steps<Progress, Result> = Generator<Step<Progress, Result>, void, void>;

export interface RunOptions<Progress> {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

// A generator that is dropped half way never reaches its `finally`.
const abandoned = new FinalizationRegistry<() => void>((release) => {
  release();
});

function releaser(core: Core, job: number): () => void {
  return () => {
    core.call('endJob', job);
  };
}

/** Drives the C++ job that the function `name` starts. */
export function* steps<Progress, Result>(
  core: Core,
  name: string,
  ...values: unknown[]
): Steps<Progress, Result> {
  const job = { id: core.call<number>(name, ...values), step: 0 };
  const release = releaser(core, job.id);
  abandoned.register(job, release, job);
  try {
    for (;;) {
      const progress = core.call<Progress>('stepJob', job.id);
      if (core.call<boolean>('jobDone', job.id)) {
        const result = core.call<Result>('jobResult', job.id);
        release();
        yield { progress, done: true, result: () => result };
        return;
      }
      const step = job.step;
      const result = (): Result => {
        if (step !== job.step) throw new ArcutError('result() must be called before the next step');
        return core.call('jobResult', job.id);
      };
      yield { progress, done: false, result };
      job.step++;
    }
  } finally {
    job.step++;
    abandoned.unregister(job);
    release();
  }
}

const SLICE_MS = 15;

// Browsers slow timers to one a second in a hidden tab, but not messages.
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Takes every step, and lets the event loop run in between so that a signal can arrive. */
export async function run<Progress, Result>(
  work: Steps<Progress, Result>,
  { onProgress, signal }: RunOptions<Progress>,
): Promise<Result> {
  signal?.throwIfAborted();
  let sliceStart = performance.now();
  for (const { progress, done, result } of work) {
    onProgress?.(progress);
    if (done) return result();
    if (performance.now() - sliceStart > SLICE_MS) {
      await nextTask();
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  }
  throw new ArcutError('these steps were already taken');
}
