// The question that ends a lesson. The reader answers by typing a number, or by leaving the figure in some state.
import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';

import { notANumber, readNumber } from './format';
import { action, textField } from './parts';

interface Verdict {
  right: boolean;
  /** Why it is right, or a hint. */
  reason: string;
}

/** A question whose answer is a number that the core has worked out. `field` is that number's name. */
type NumberQuestion = Record<'field' | 'hint' | 'working', string> & { answer: number };

/** Any other question comes with the verdict on the figure as it stands. */
export type Question = { text: string } & (NumberQuestion | Verdict);

// Half of the last place that a figure prints.
const kTolerance = 0.0005;

function judge({ answer, hint, working }: NumberQuestion, typed: string): Verdict {
  const number = readNumber(typed);
  if (Number.isNaN(number))
    return { right: false, reason: typed ? notANumber(typed) : 'Type a number first.' };
  const right = Math.abs(number - answer) <= kTolerance;
  return { right, reason: right ? working : hint };
}

export class Quiz {
  private typed = '';
  /** The answer that the reader last had checked. The verdict shows until the answer changes. */
  private checked: string | undefined;

  constructor(private readonly host: ReactiveControllerHost) {}

  render(question: Question, state: string): TemplateResult {
    const name = 'field' in question ? question.field : '';
    const answer = (): string => [question.text, name ? this.typed : state].join();
    const check = (): void => {
      this.checked = answer();
      this.host.requestUpdate();
    };
    const type = (event: Event): void => {
      this.typed = (event.target as HTMLInputElement).value;
      this.host.requestUpdate();
    };
    const onKey = ({ key }: KeyboardEvent): unknown => key === 'Enter' && check();
    const field = html`<label @input=${type} @keydown=${onKey}
      >${name} = ${textField(name, this.typed)}</label
    >`;
    const verdict =
      this.checked === answer() && ('field' in question ? judge(question, this.typed) : question);
    return html`<div class="question" role="group" aria-label="Question">
      <p><b>Question.</b> ${question.text}</p>
      <div class="actions">${name ? field : nothing}${action('Check my answer', check)}</div>
      <p class="verdict" role="status">
        ${verdict ? html`<b class=${verdict.right ? 'predictor' : ''}>${verdict.right ? 'Right.' : 'Not yet.'}</b> ${verdict.reason}` : nothing}
      </p>
    </div>`;
  }
}
