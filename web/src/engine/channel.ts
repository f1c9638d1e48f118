import type { Reply, Request } from './protocol';
import { startWorker } from './start-worker';

export interface Channel {
  /** A job has at most one request under way. */
  send(request: Request): Promise<Reply>;
  close(): void;
}

async function toWorker(): Promise<Channel> {
  const worker = startWorker();
  await new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = reject;
  });
  const waiting = new Map<number, (reply: Reply) => void>();
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  };
  return {
    send: (request) =>
      new Promise((resolve) => {
        waiting.set(request.id, resolve);
        worker.postMessage(request);
      }),
    close() {
      worker.terminate();
      for (const [id, resolve] of waiting) resolve({ id, done: true });
    },
  };
}

async function toThisThread(): Promise<Channel> {
  const host = new (await import('./host')).Host();
  return {
    async send(request) {
      await new Promise((resolve) => setTimeout(resolve));
      return host.handle(request);
    },
    close: () => undefined,
  };
}

/** A page's security policy may forbid workers. */
export const openChannel = (): Promise<Channel> => toWorker().catch(toThisThread);
