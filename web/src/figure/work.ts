import { stream } from '../engine/client';
import { messageOf, type InputOf, type JobName, type OutputOf } from '../engine/protocol';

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

  stream<Name extends JobName>(name: Name, input: InputOf<Name>): AsyncGenerator<OutputOf<Name>> {
    return stream(name, input, this.turn);
  }

  /** A job's first value. */
  async ask<Name extends JobName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    for await (const value of this.stream(name, input)) return value;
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
  private value: Value | undefined;
  private asked: readonly unknown[] | undefined;
  private waiting = false;

  constructor(private readonly attempt: Attempt) {}

  /** The latest answer, which may be to an earlier question. */
  to(question: readonly unknown[], ask: (work: Work) => Promise<Value | undefined>): Value | undefined {
    if (!this.waiting && !question.every((part, i) => this.asked && part === this.asked[i])) {
      this.asked = question;
      this.waiting = true;
      void this.attempt(async (work) => {
        try {
          this.value = (await ask(work)) ?? this.value;
        } finally {
          this.waiting = false;
          if (work.cancelled) this.asked = undefined;
        }
      });
    }
    return this.value;
  }
}
