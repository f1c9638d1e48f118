import type { Work } from './work';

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
