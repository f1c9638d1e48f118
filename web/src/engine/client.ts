// Every figure on a page shares one worker, which starts with the first figure and ends with the last.
import type { InputOf, JobName, OutputOf, Reply, Request } from './protocol';
import { startWorker } from './start-worker';

interface Channel {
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
const openChannel = (): Promise<Channel> => toWorker().catch(toThisThread);

const users = new Set<object>();
let shared: Promise<Channel> | undefined;
let lastId = 0;

export function join(user: object): void {
  users.add(user);
  // The worker starts up while the figure is laid out.
  shared ??= openChannel();
}

export function leave(user: object): void {
  users.delete(user);
  if (users.size > 0) return;
  shared?.then((channel) => channel.close()).catch(() => undefined);
  shared = undefined;
}

/** A job's values. `turn` is awaited before each step: it holds the job up, or throws to cancel it. */
export async function* stream<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  turn: () => Promise<void>,
): AsyncGenerator<OutputOf<Name>> {
  await turn();
  const channel = await (shared ??= openChannel());
  const id = ++lastId;
  let request: Request = { id, type: 'start', name, input };
  try {
    for (;;) {
      const { value, done, error } = await channel.send(request);
      await turn();
      if (error !== undefined) throw new Error(error);
      if (done) return;
      if (value !== undefined) yield value as OutputOf<Name>;
      request = { id, type: 'next' };
    }
  } finally {
    void channel.send({ id, type: 'stop' });
  }
}
