import type { Figure } from '../lessons';
import { writeFragment } from './address';

const kConfirmation = 1800;

function copyButton(label: string, text: () => string): HTMLButtonElement {
  const button = Object.assign(document.createElement('button'), { textContent: label, ariaLive: 'polite' });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = label), kConfirmation);
    } catch {
      prompt('The browser would not copy this. Copy it from here:', text());
    }
  };
  button.addEventListener('click', () => void copy());
  return button;
}

export function sharing(lesson: string, figure: Figure): HTMLElement {
  const link = (): string =>
    new URL(writeFragment(lesson, new Map([[lesson, figure.currentState]])), location.href).href;
  const embedCode = (): string => {
    const state = figure.currentState.replaceAll('&', '&amp;');
    const script =
      location.protocol === 'file:' ? 'arcut/embed.js' : new URL('arcut/embed.js', location.href).href;
    return `<script type="module" src="${script}"></script>\n<arcut-demo lesson="${lesson}"${state && ` state="${state}"`}></arcut-demo>`;
  };
  const row = Object.assign(document.createElement('div'), { className: 'sharing' });
  row.append(copyButton('Copy link', link), copyButton('Copy embed code', embedCode));
  return row;
}
