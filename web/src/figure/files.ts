// Files that the reader opens and saves.
import { html, type TemplateResult } from 'lit';

import type { Attempt } from '../engine/work';
import type { TableModel } from '../jobs/tables';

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

export function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export const saveModel = (attempt: Attempt, model: TableModel): void =>
  void attempt(async (work) => download('model.json', new Blob([await work.ask('writeModel', model)])));
