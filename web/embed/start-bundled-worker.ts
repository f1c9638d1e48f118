// Stands in for src/engine/start-worker.ts in the build for bundlers, which follow only this form to a worker.
export function startWorker(): Worker {
  return new Worker(new URL('../src/engine/worker.ts', import.meta.url), { type: 'module' });
}
