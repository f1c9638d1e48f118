// Every figure on a page shares one worker, which starts with the first figure and ends with the last.
import { messageOf } from '../figure/format';
import type { Output } from '../jobs/core';
import type { Jobs, Reply, Request } from './host';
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
  const { handle } = await import('./host');
  return {
    async send(request) {
      await new Promise((resolve) => setTimeout(resolve));
      return handle(request);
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

/** One computation of a figure. It waits while the figure is off screen and throws once cancelled. */
export class Work {
  private readonly controller = new AbortController();

  constructor(private readonly onScreen: () => Promise<void>) {}

  get cancelled(): boolean {
    return this.controller.signal.aborted;
  }

  cancel(): void {
    this.controller.abort();
  }

  readonly turn = async (): Promise<void> => {
    await this.onScreen();
    this.controller.signal.throwIfAborted();
  };

  /** A job's values. */
  async *stream<Name extends keyof Jobs>(name: Name, ...inputs: Parameters<Jobs[Name]>) {
    await this.turn();
    const channel = await (shared ??= openChannel());
    const id = ++lastId;
    try {
      for (let request: Request = { id, start: [name, inputs] }; ; request = { id }) {
        const { value, done, error } = await channel.send(request);
        await this.turn();
        if (error !== undefined) throw new Error(error);
        if (done) return;
        if (value !== undefined) yield value as Output<Jobs[Name]>;
      }
    } finally {
      void channel.send({ id, stop: true });
    }
  }

  /** A job's first value. */
  async ask<Name extends keyof Jobs>(name: Name, ...inputs: Parameters<Jobs[Name]>) {
    for await (const value of this.stream(name, ...inputs)) return value;
    throw new Error(`${name} gave no answer`);
  }

  async fetch(address: string): Promise<Blob> {
    await this.turn();
    // A relative address may lead somewhere that its author did not expect, so the message has the whole one.
    let tried = address;
    try {
      tried = new URL(address, document.baseURI).href;
      const response = await fetch(tried, { signal: this.controller.signal });
      if (!response.ok) throw new Error(`status ${response.status}`);
      return await response.blob();
    } catch (error) {
      throw new Error(`${tried} could not be downloaded: ${messageOf(error)}`);
    }
  }

  async bytes(address: string): Promise<ArrayBuffer> {
    return (await this.fetch(address)).arrayBuffer();
  }
}

/** Does some work for a figure, and redraws it afterwards. */
export type Attempt = (task: (work: Work) => Promise<void>) => Promise<void>;

/**
 * The core's answer to a question that changes as the reader plays. One question is under way at a time and
 * only the newest waits, so a drag never builds a queue.
 */
export class Answer<Value> {
  private latest: { subject: unknown; value: Value } | undefined;
  private asked: readonly unknown[] | undefined;
  private waiting = false;

  constructor(private readonly attempt: Attempt) {}

  /** The latest answer, which may be to an earlier question, but is never about another `subject`. */
  to(
    question: readonly unknown[],
    ask: (work: Work) => Promise<Value>,
    subject?: unknown,
  ): Value | undefined {
    const asked = [subject, ...question];
    if (!this.waiting && !asked.every((part, i) => this.asked && part === this.asked[i])) {
      this.asked = asked;
      this.waiting = true;
      void this.attempt(async (work) => {
        try {
          this.latest = { subject, value: await ask(work) };
        } finally {
          this.waiting = false;
          if (work.cancelled) this.asked = undefined;
        }
      });
    }
    return this.latest?.subject === subject ? this.latest?.value : undefined;
  }
}
