// The fields in which the reader types over a name or a number. Only `flow` and `matrix-game` download this.
import { css, type TemplateResult } from 'lit';

import { notANumber, readNumber } from '../figure/format';
import { inFull } from '../figure/numerals';
import { textField } from '../figure/parts';

/** A name cannot be empty, so a field that the reader empties shows its name again. */
export const nameField = (label: string, name: string, set: (name: string) => void): TemplateResult =>
  textField(label, name, (input) => set((input.value = input.value.trim() || name)));

/** A field for a finite number. It refuses anything else with the event `refuse`, and shows its number again. */
export function numberField(label: string, value: number, set: (value: number) => void, least = -Infinity) {
  return textField(label, inFull(value), (input) => {
    const [text, typed] = [input.value, readNumber(input.value)];
    input.value = inFull(typed >= least ? typed : value);
    if (typed >= least) return set(typed);
    const reason = Number.isNaN(typed) ? notANumber(text) : `${text} is below ${least}.`;
    const detail = `${reason} ${label} stays ${input.value}.`;
    input.dispatchEvent(new CustomEvent('refuse', { detail, bubbles: true }));
  });
}

export const editorStyles = css`
  .editor {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 8px;
    min-height: 36px;
  }
  .editor > :last-child {
    flex: none;
  }
  .editor .actions {
    min-height: 32px;
    font-size: 13px;
  }
  .editor input {
    width: 112px;
  }
  .view g:focus:not(:focus-visible) {
    outline: none;
  }
  .view .node.drawable {
    cursor: grab;
  }

  .scrolls.numbers {
    max-height: none;
  }
  .numbers table {
    border-spacing: 2px;
    font-size: 13px;
    white-space: nowrap;
  }
  .numbers :is(td, th) {
    position: relative;
    height: 32px;
    padding: 0 6px;
    font-weight: 400;
    text-align: center;
  }
  .numbers th[scope='row'] {
    text-align: right;
  }
  .numbers .strong {
    font-weight: 700;
  }
  .numbers span {
    position: relative;
  }
  .numbers :is(svg, input) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  /* The text under a field gives the column its width, and is what a saved picture shows. */
  .numbers td:has(input) {
    min-width: 46px;
    font-size: 16px;
  }
  .numbers span:has(+ input) {
    visibility: hidden;
  }
  .numbers input[type='text'] {
    padding: 0;
    border-color: var(--rule);
    background: none;
    text-align: center;
    outline-offset: -2px;
  }
  .numbers th input[type='text'] {
    border-color: transparent;
  }
  .numbers th input:not(:focus) {
    font-size: inherit;
  }
  .numbers button {
    width: 28px;
    border-radius: 6px;
    color: var(--muted);
    font-size: 16px;
  }
  @container (max-width: 620px) {
    .editor {
      min-height: 76px;
    }
    .numbers :is(td, th) {
      padding: 0 3px;
    }
  }
`;
