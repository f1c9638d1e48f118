// Runs jobs on the core, in the worker or, where there is none, on the page's own thread. The page pulls one value
// of a job at a time, so jobs take turns, and a job that nobody pulls costs nothing.
import type { Arcut } from 'arcut';

import { messageOf } from '../figure/format';
import * as liteJobs from '../jobs/denoising';
import type * as fullJobs from '../jobs/full';
import * as gameJobs from '../jobs/games';
import * as textbookJobs from '../jobs/textbook';

type Written = typeof gameJobs & typeof textbookJobs & typeof liteJobs & typeof fullJobs;
type WithoutLibrary<Job> = Job extends (library: never, ...inputs: infer In) => infer Out
  ? (...inputs: In) => Out
  : never;

/** The jobs as the page calls them. Some of the library's own methods serve as jobs too. */
export type Jobs = { [Name in keyof Written]: WithoutLibrary<Written[Name]> } & Pick<Arcut, Methods>;
type Methods = 'readGameFile' | 'readLabelXml' | 'writeModel';

export type Request = { id: number; start?: [name: keyof Jobs, inputs: unknown[]]; stop?: boolean };
export type Reply = { id: number; value?: unknown; done?: boolean; error?: string };

type Functions = Record<string, ((...inputs: unknown[]) => unknown) | undefined>;

const kModules = {
  games: () => import('#parts/games'),
  textbook: () => import('#parts/textbook'),
  lite: () => import('arcut/lite'),
  full: () => import('arcut'),
};

/** The job's file, and the WebAssembly modules that can run it, smallest first. */
function needsOf(name: string): [jobs: object | Promise<object>, able: (keyof typeof kModules)[]] {
  if (name in gameJobs) return [gameJobs, ['games', 'lite', 'full']];
  if (name in textbookJobs) return [textbookJobs, ['textbook', 'full']];
  if (name in liteJobs) return [liteJobs, ['lite', 'full']];
  return [import('../jobs/full'), ['full']];
}

const loaded = new Map<string, Promise<object>>();
const running = new Map<number, Iterator<unknown, void>>();

/** A page fetches a module only when none that it has will do. After a failed download, the next job tries again. */
async function begin(name: string, inputs: unknown[]): Promise<Iterator<unknown, void>> {
  const [file, able] = needsOf(name);
  const module = able.find((own) => loaded.has(own)) ?? able[0];
  if (!loaded.has(module))
    loaded.set(
      module,
      kModules[module]().then(({ load }) => load()),
    );
  const [library, jobs] = (await Promise.all([loaded.get(module), file]).catch((error) => {
    loaded.delete(module);
    throw new Error(`The solver could not be loaded: ${messageOf(error)}`);
  })) as Functions[];
  const result = jobs[name] ? jobs[name](library, ...inputs) : library[name]?.(...inputs);
  return 'next' in Object(result) ? (result as Iterator<unknown, void>) : [result].values();
}

const kSliceMilliseconds = 10;

/** Runs a job until it has a value or has had its slice of time. */
export async function handle({ id, start, stop }: Request): Promise<Reply> {
  try {
    if (start) running.set(id, await begin(...start));
    const job = running.get(id);
    if (stop) job?.return?.();
    for (const deadline = performance.now() + kSliceMilliseconds; ;) {
      const { done, value } = job && !stop ? job.next() : { done: true };
      if (done) running.delete(id);
      if (done || value !== undefined || performance.now() > deadline) return { id, done, value };
    }
  } catch (error) {
    running.delete(id);
    if (!(error instanceof WebAssembly.RuntimeError)) return { id, error: messageOf(error) };
    // A module that has trapped cannot be trusted again, so the next job loads a new one.
    loaded.clear();
    return { id, error: `The solver stopped, perhaps for want of memory: ${error.message}` };
  }
}
