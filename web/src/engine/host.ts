// Runs jobs on the core, in the worker or, where there is none, on the page's own thread.
import type { Job } from '../jobs/job';
import { Modules } from './modules';
import { messageOf, type Reply, type Request } from './protocol';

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
