// Stands in for src/engine/start-worker.ts in the single file, which has no other file to start from.
import InlineWorker from '../src/engine/worker?worker&inline';

export function startWorker(): Worker {
  return new InlineWorker();
}
