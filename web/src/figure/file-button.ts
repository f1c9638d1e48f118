import { html, type TemplateResult } from 'lit';

/** A listener for both `dragover` and `drop`. */
export const dropListener =
  (receive: (files: File[]) => void) =>
  (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') receive([...event.dataTransfer.files]);
  };

export function fileButton(label: string, accept: string, receive: (files: File[]) => void): TemplateResult {
  const open = (event: Event): void => ((event.target as Element).nextElementSibling as HTMLElement).click();
  const chosen = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Lets the same file be chosen again once it has been edited.
    input.value = '';
    if (files.length > 0) receive(files);
  };
  return html`<button class="action" @click=${open}>${label}</button>
    <input type="file" hidden ?multiple=${accept === ''} accept=${accept} @change=${chosen} />`;
}
