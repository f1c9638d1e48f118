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

function copyButton(label: string, text: () => string, pressed: () => void): HTMLButtonElement {
  const button = Object.assign(document.createElement('button'), { textContent: label, ariaLive: 'polite' });
  const copy = async (): Promise<void> => {
    pressed();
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

/** The words inside the element show only where the script is missing. */
function embedCode(lesson: string, { currentState }: Figure): string {
  const state = currentState && ` state="${currentState.replaceAll('&', '&amp;')}"`;
  return `<script type="module" src="${script}"></script>
<arcut-demo lesson="${lesson}"${state}>This figure needs ${script}.</arcut-demo>`;
}

export function sharing(lesson: string, figure: Figure, print: () => void): HTMLElement {
  const link = (): string =>
    new URL(writeFragment(lesson, new Map([[lesson, figure.currentState]])), location.href).href;
  const notice = Object.assign(document.createElement('p'), { role: 'status' });
  const tell = (advice: string): void => {
    const omission = figure.omitted && `The copy leaves out ${figure.omitted}, which stays in this browser.`;
    notice.textContent = `${omission} ${advice}`.trim();
  };
  const advise = (): void => tell(script === kScript ? 'Unzip arcut-embed.zip beside your page.' : '');
  figure.addEventListener('arcut-change', () => (notice.textContent = ''));
  const row = Object.assign(document.createElement('div'), { className: 'sharing' });
  const copyLink = copyButton('Copy link', link, () => tell(''));
  const copyCode = copyButton('Copy embed code', () => embedCode(lesson, figure), advise);
  const printLesson = Object.assign(document.createElement('button'), { textContent: 'Print lesson' });
  printLesson.addEventListener('click', print);
  row.append(notice, copyLink, copyCode, printLesson);
  return row;
}
