// The buttons under each figure, which copy its link or its embed code, or print its lesson.
import { html, render } from 'lit';

import type { Figure } from '../figure/figure';
import { writeFragment } from './visit';

const kConfirmation = 1800;
const kScript = 'arcut/embed.js';

/** The script's whole address if this server lets other origins load it, as GitHub Pages does. */
let script = kScript;
if (location.protocol !== 'file:') {
  fetch(kScript, { method: 'HEAD' }).then(
    ({ ok, headers, url }) => {
      if (ok && headers.get('access-control-allow-origin') === '*') script = url;
    },
    () => undefined,
  );
}

/** The words inside the element show only where the script is missing. */
function embedCode(lesson: string, { currentState }: Figure): string {
  const state = currentState && ` state="${currentState.replaceAll('&', '&amp;')}"`;
  return `<script type="module" src="${script}"></script>
<arcut-demo lesson="${lesson}"${state}>This figure needs ${script}.</arcut-demo>`;
}

/** The single file has no link to the zip, and so only names it. */
function embedAdvice(): unknown {
  const zip = document.querySelector('footer [href$=".zip"]')?.cloneNode(true) ?? 'arcut-embed.zip';
  return script === kScript ? html`Unzip ${zip} beside your page.` : '';
}

export function sharing(lesson: string, figure: Figure, print: () => void): HTMLElement {
  const row = Object.assign(document.createElement('div'), { className: 'sharing' });
  const link = (): string =>
    new URL(writeFragment(lesson, new Map([[lesson, figure.currentState]])), location.href).href;
  const copy = async (button: HTMLElement, label: string, text: string, advice?: unknown): Promise<void> => {
    show([figure.omitted && `The copy leaves out ${figure.omitted}, which stays in this browser. `, advice]);
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = label), kConfirmation);
    } catch {
      prompt('The browser would not copy this. Copy it from here:', text);
    }
  };
  const copyButton = (label: string, text: () => string, advice?: () => unknown): unknown => {
    const press = ({ target }: Event): void => void copy(target as HTMLElement, label, text(), advice?.());
    return html`<button aria-live="polite" .textContent=${label} @click=${press}></button>`;
  };
  const buttons = html`${copyButton('Copy link', link)}
    ${copyButton('Copy embed code', () => embedCode(lesson, figure), embedAdvice)}
    <button @click=${print}>Print lesson</button>`;
  const show = (notice?: unknown): unknown => render([html`<p role="status">${notice}</p>`, buttons], row);
  figure.addEventListener('arcut-change', () => show());
  show();
  return row;
}
