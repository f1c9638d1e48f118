import { ArcutError, type Core } from './core.js';
import type * as T from './types/index.js';

/** One step of long work. */
export interface Step<Progress, Result> {
  progress: Progress;
  /** True on the last step. */
  done: boolean;
  /** The result so far. Ask before taking the next step; the last step's stays available. */
  result: () => Result;
}

/** Long work in short steps. Leave the loop at any time: there is nothing to free. */
export type Steps<Progress, Result> = Generator<Step<Progress, Result>, void, void>;

/** What every method that returns a promise takes, among its other options. */
export interface RunOptions<Progress = T.Progress> {
  /** Called after each step. */
  onProgress?: (progress: Progress) => void;
  /** Once it is aborted, the work stops after the current step and the promise is rejected. */
  signal?: AbortSignal;
}

// A generator that is dropped half way never reaches its `finally`.
const abandoned = new FinalizationRegistry<[Core, number]>(([core, id]) => core.call('job.end', id));

/** Starts a C++ job, which lasts until `end` is called or the returned object is collected. */
export function startJob(core: Core, name: string, ...values: unknown[]): { id: number; end: () => void } {
  const job = {
    id: core.call<number>(name, ...values),
    end(): void {
      abandoned.unregister(job);
      core.call('job.end', job.id);
    },
  };
  abandoned.register(job, [core, job.id], job);
  return job;
}

/** Drives the C++ job that the function `name` starts. */
export function* steps<Progress, Result>(
  core: Core,
  name: string,
  ...values: unknown[]
): Steps<Progress, Result> {
  const job = startJob(core, name, ...values);
  let taken = 0;
  try {
    for (;;) {
      const progress = core.call<Progress>('job.step', job.id);
      if (core.call<boolean>('job.done', job.id)) {
        const result = core.call<Result>('job.result', job.id);
        job.end();
        yield { progress, done: true, result: () => result };
        return;
      }
      const step = taken;
      const result = (): Result => {
        if (step !== taken) throw new ArcutError('result() must be called before the next step');
        return core.call('job.result', job.id);
      };
      yield { progress, done: false, result };
      taken++;
    }
  } finally {
    taken++;
    job.end();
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

/** Starts work with the other options and takes every step. The event loop runs in between, so a signal can arrive. */
export async function run<Options, Progress, Result>(
  start: (options: Options) => Steps<Progress, Result>,
  given?: Options & RunOptions<Progress>,
): Promise<Result> {
  const { onProgress, signal, ...options } = given ?? {};
  signal?.throwIfAborted();
  let sliceStart = performance.now();
  for (const { progress, done, result } of start(options as Options)) {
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
