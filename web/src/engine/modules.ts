// Which WebAssembly module runs each job. A page fetches a module only when none that it has will do.
import type { Job } from '../jobs/job';
import * as liteJobs from '../jobs/lite';
import * as smallestJobs from '../jobs/smallest';
import * as textbookJobs from '../jobs/textbook';
import { messageOf, type JobName } from './protocol';

type Start = (library: object, input: unknown) => Job<unknown>;

const kModules = {
  games: () => import('#parts/games'),
  textbook: () => import('#parts/textbook'),
  lite: () => import('arcut/lite'),
  full: () => import('arcut'),
};

type ModuleName = keyof typeof kModules;

/** The job's file, and the modules that can run it, smallest first. */
function needsOf(name: JobName): [jobs: object | Promise<object>, able: ModuleName[]] {
  if (name in smallestJobs) return [smallestJobs, ['games', 'lite', 'full']];
  if (name in textbookJobs) return [textbookJobs, ['textbook', 'full']];
  if (name in liteJobs) return [liteJobs, ['lite', 'full']];
  return [import('../jobs/full'), ['full']];
}

export class Modules {
  private readonly loaded = new Map<ModuleName, Promise<object>>();

  /** A failed download is tried afresh next time. */
  async start(name: JobName, input: unknown): Promise<Job<unknown>> {
    const [file, able] = needsOf(name);
    const module = able.find((own) => this.loaded.has(own)) ?? able[0];
    const loading = this.loaded.get(module) ?? kModules[module]().then(({ load }) => load());
    this.loaded.set(module, loading);
    try {
      const [library, jobs] = await Promise.all([loading, file]);
      return (jobs as Record<JobName, Start>)[name](library, input);
    } catch (error) {
      this.loaded.delete(module);
      throw new Error(`The solver could not be loaded: ${messageOf(error)}`);
    }
  }
}
