// The question that ends a lesson. The reader answers by typing a number, or by leaving the figure in some state.
import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';

import { notANumber, readNumber } from './format';
import { action, textField } from './parts';

interface Verdict {
  right: boolean;
  /** Why it is right, or a hint. */
  reason: string;
}

export interface Question {
  text: string;
  /** The name of the number to type, if the answer is one. */
  field?: string;
  check(typed: number): Verdict;
}

// Half of the last place that a figure prints.
const kTolerance = 0.0005;

/** A question whose answer is a number that the core has worked out. */
export function numberQuestion(
  answer: number,
  { text, field, hint, working }: Record<'text' | 'field' | 'hint' | 'working', string>,
): Question {
  const check = (typed: number): Verdict => {
    const right = Math.abs(typed - answer) <= kTolerance;
    return { right, reason: right ? working : hint };
  };
  return { text, field, check };
}

export class Quiz {
  private typed = '';
  /** The answer that the reader last had checked. The verdict shows until the answer changes. */
  private checked: string | undefined;

  constructor(private readonly host: ReactiveControllerHost) {}

  private judge(question: Question): Verdict {
    const number = readNumber(this.typed);
    if (!question.field || !Number.isNaN(number)) return question.check(number);
    return { right: false, reason: this.typed ? notANumber(this.typed) : 'Type a number first.' };
  }

  render(question: Question, state: string): TemplateResult {
    const answer = (): string => [question.text, question.field ? this.typed : state].join();
    const check = (): void => {
      this.checked = answer();
      this.host.requestUpdate();
    };
    const type = (event: Event): void => {
      this.typed = (event.target as HTMLInputElement).value;
      this.host.requestUpdate();
    };
    const field = html`<label
      @input=${type}
      @keydown=${({ key }: KeyboardEvent) => key === 'Enter' && check()}
    >
      ${question.field} = ${textField(question.field ?? '', this.typed)}
    </label>`;
    const verdict = this.checked === answer() ? this.judge(question) : undefined;
    return html`<div class="question" role="group" aria-label="Question">
      <p><b>Question.</b> ${question.text}</p>
      <div class="actions">${question.field ? field : nothing}${action('Check my answer', check)}</div>
      <p class="verdict" role="status">
        ${verdict ? html`<b class=${verdict.right ? 'predictor' : ''}>${verdict.right ? 'Right.' : 'Not yet.'}</b> ${verdict.reason}` : nothing}
      </p>
    </div>`;
  }
}
