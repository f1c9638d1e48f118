import { html, nothing, type TemplateResult } from 'lit';

/** A field for one finite number. The browser says what is wrong with anything else, and leaving it undoes that. */
export function numberInput(
  name: string,
  value: number,
  set: (value: number) => void,
  min?: number,
): TemplateResult {
  const text = Number.isFinite(value) ? String(value) : '';
  const commit = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.reportValidity() && input.valueAsNumber !== value) set(input.valueAsNumber);
  };
  const restore = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (!input.validity.valid) input.value = text;
  };
  return html`<input
    class="number"
    type="number"
    step="any"
    required
    min=${min ?? nothing}
    placeholder=${text ? nothing : '∞'}
    aria-label=${name}
    .value=${text}
    @change=${commit}
    @blur=${restore}
  />`;
}
