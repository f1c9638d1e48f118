// Runs jobs on the core, in the worker or, where there is none, on the page's own thread.
import { load as loadLite, type ArcutLite } from 'arcut/lite';

import type { Job } from '../jobs/job';
import * as liteJobs from '../jobs/lite';
import { messageOf, type JobName, type Reply, type Request } from './protocol';

type Start = (arcut: ArcutLite, input: unknown) => Job<unknown>;

const kSliceMilliseconds = 10;

export class Host {
  private readonly running = new Map<number, Job<unknown>>();
  private lite: Promise<ArcutLite> | undefined;
  private full: Promise<ArcutLite> | undefined;

  async handle(request: Request): Promise<Reply> {
    const { id } = request;
    try {
      if (request.type === 'start') this.running.set(id, await this.start(request.name, request.input));
      if (request.type === 'stop') this.running.get(id)?.return();
      return this.advance(id);
    } catch (error) {
      this.running.delete(id);
      if (!(error instanceof WebAssembly.RuntimeError)) return { id, error: messageOf(error) };
      // A module that has trapped cannot be trusted again, so the next job loads a new one.
      this.lite = this.full = undefined;
      return { id, error: `The solver stopped, perhaps for want of memory: ${error.message}` };
    }
  }

  /** The larger module is fetched only for a job that needs it. A failed download is tried afresh next time. */
  private async start(name: JobName, input: unknown): Promise<Job<unknown>> {
    const isLite = name in liteJobs;
    const core = isLite ? 'lite' : 'full';
    this[core] ??= isLite ? (this.full ?? loadLite()) : import('arcut').then(({ load }) => load());
    try {
      const [arcut, jobs] = await Promise.all([this[core], isLite ? liteJobs : import('../jobs/full')]);
      return (jobs as unknown as Record<JobName, Start>)[name](arcut, input);
    } catch (error) {
      this[core] = undefined;
      throw new Error(`The solver could not be loaded: ${messageOf(error)}`);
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
