// Runs jobs on the core, in the worker or, where there is none, on the page's own thread.
import * as liteJobs from '../jobs/denoising';
import type { Job } from '../jobs/job';
import * as smallestJobs from '../jobs/smallest';
import * as textbookJobs from '../jobs/textbook';
import { messageOf, type JobName, type Reply, type Request } from './protocol';

// Which WebAssembly module runs each job. A page fetches a module only when none that it has will do.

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

class Modules {
  private readonly loaded = new Map<ModuleName, Promise<object>>();

  /** After a failed download, the next job tries again. */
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

const kSliceMilliseconds = 10;

export class Host {
  private readonly running = new Map<number, Job<unknown>>();
  private modules = new Modules();

  async handle(request: Request): Promise<Reply> {
    const { id } = request;
    try {
      if (request.type === 'start')
        this.running.set(id, await this.modules.start(request.name, request.input));
      if (request.type === 'stop') this.running.get(id)?.return();
      return this.advance(id);
    } catch (error) {
      this.running.delete(id);
      if (!(error instanceof WebAssembly.RuntimeError)) return { id, error: messageOf(error) };
      // A module that has trapped cannot be trusted again, so the next job loads a new one.
      this.modules = new Modules();
      return { id, error: `The solver stopped, perhaps for want of memory: ${error.message}` };
    }
  }

  private advance(id: number): Reply {
    const deadline = performance.now() + kSliceMilliseconds;
    for (;;) {
      const { done, value } = this.running.get(id)?.next() ?? { done: true };
      if (done) this.running.delete(id);
      if (done || value !== undefined || performance.now() > deadline) return { id, done, value };
    }
  }
}
