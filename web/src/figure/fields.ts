// Fields in which the reader types over a name or a number.
import type { TemplateResult } from 'lit';

import { notANumber, readNumber } from './format';
import { inFull } from './numerals';
import { textField } from './parts';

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
