// What a page needs before a figure has loaded. The embed script holds it, so it must stay small.

/** Registers an element once, even on a page that loads the script twice. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

/** Seeds run from 0 to this. Lessons multiply them a little, and the product must still be exact. */
export const kLargestSeed = 999_999_999_999_999;

// The room that a figure takes before it has loaded, so that the page does not move when it does.

// A figure's columns stack up to 620 px, and stand side by side beyond. On each side its height is nearly linear.
const kWidths = [340, 600, 760, 1260];

/** Heights at those widths. tests/hosts/fitting.test.js prints the line for a figure that has outgrown its own. */
const kHeights: Record<string, readonly number[] | undefined> = {
  training: [593, 600, 621, 788],
  cut: [1547, 1444, 1143, 1181],
  game: [1652, 1674, 1102, 1221],
  'two-cuts': [2146, 2065, 1207, 1297],
  hinge: [1494, 1622, 1221, 1505],
  'few-labels': [1349, 1264, 964, 881],
  tags: [2163, 2069, 1203, 1342],
  pictures: [1393, 1564, 1064, 1287],
  'your-data': [887, 768, 724, 724],
  'many-classes': [1811, 1944, 1181, 1331],
  flow: [1322, 1098, 993, 993],
  'matrix-game': [1411, 1219, 934, 934],
};

const kUsualHeights = [1400, 1400, 1000, 1100];

/**
 * While its first child has the attribute `pending`, an element of the class "room" is as tall as the figure will be.
 * The height is a padding, where 100% is the room's width. With a container query instead, Safari loses the
 * reader's place on a reload.
 */
export const kRoomStyle = `
  .room { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; }
  .room::before, .room > :first-child { grid-area: 1 / 1; }
  @media screen {
    .room:has(> [pending])::before { content: ''; padding-top: var(--arcut-height, var(--room)); }
  }
  @media print { .room { display: block; } }`;

export function reserveRoom(room: HTMLElement, lesson: string): void {
  const heights = kHeights[lesson] ?? kUsualHeights;
  const lineFrom = (i: number): string => {
    const slope = (heights[i + 1] - heights[i]) / (kWidths[i + 1] - kWidths[i]);
    return `${heights[i]}px + ${slope} * (min(100%, ${kWidths[3]}px) - ${kWidths[i]}px)`;
  };
  // Each line holds on its own side of the width at which columns stack, and is below 0 on the other.
  const narrow = `min(${lineFrom(0)}, (621px - 100%) * 9999)`;
  const wide = `min(${lineFrom(2)}, (100% - 620px) * 9999)`;
  room.classList.add('room');
  room.style.setProperty('--room', `max(${narrow}, ${wide})`);
}

// A browser prints at once, and will not wait for a figure that has yet to load.

const kPatience = 15_000;
const kPause = 100;

/** A key as a shortcut names it: in lower case, and by its place on the keyboard if its alphabet is not Latin. */
export const shortcutOf = ({ key, code }: KeyboardEvent): string =>
  (/^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, '')).toLowerCase();

export const isPrintKey = (event: KeyboardEvent): boolean =>
  (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && shortcutOf(event) === 'p';

/** Stands on paper for a figure that is not ready. */
export const kUnprinted = 'This figure had not loaded. Print again to include it.';

/** An event on the window that tells playing figures to work out their last step. */
export const kPrintComing = 'arcut-print';

/** Waits until something holds, but not for ever. */
export async function until(holds: () => boolean): Promise<void> {
  for (let waited = 0; waited < kPatience && !holds(); waited += kPause) {
    await new Promise((resume) => setTimeout(resume, kPause));
  }
}

/**
 * Wakes every figure when the page is printed. Ctrl+P also waits for them, which the browser's menu cannot.
 * It returns a function that prints as Ctrl+P does.
 */
export function wakeForPrinting(wake: () => void, ready: () => boolean): () => Promise<void> {
  let waiting = false;
  const printWhenReady = async (): Promise<void> => {
    if (waiting) return;
    waiting = true;
    dispatchEvent(new Event(kPrintComing));
    wake();
    await until(ready);
    waiting = false;
    print();
  };
  addEventListener('beforeprint', wake);
  // A preview of the print styles sends no such event.
  matchMedia('print').addEventListener('change', wake);
  addEventListener('keydown', (event) => {
    if (!isPrintKey(event) || event.defaultPrevented) return;
    dispatchEvent(new Event(kPrintComing));
    if (ready()) return;
    event.preventDefault();
    void printWhenReady();
  });
  return printWhenReady;
}
