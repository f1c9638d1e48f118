// A browser prints at once, and will not wait for a figure that has yet to load.

const kPatience = 15_000;
const kPause = 100;

export const isPrintKey = (event: KeyboardEvent): boolean =>
  event.key === 'p' && (event.ctrlKey || event.metaKey) && !event.altKey;

/** Stands on paper for a figure that is not ready. */
export const kUnprinted = 'This figure had not loaded. Print again to include it.';

/** Wakes every figure when the page is printed. Ctrl+P also waits for them, which the browser's menu cannot. */
export function wakeForPrinting(wake: () => void, ready: () => boolean): void {
  let waiting = false;
  const printWhenReady = async (): Promise<void> => {
    waiting = true;
    wake();
    for (let waited = 0; waited < kPatience && !ready(); waited += kPause) {
      await new Promise((resume) => setTimeout(resume, kPause));
    }
    waiting = false;
    print();
  };
  addEventListener('beforeprint', wake);
  // A preview of the print styles sends no such event.
  matchMedia('print').addEventListener('change', wake);
  addEventListener('keydown', (event) => {
    if (!isPrintKey(event) || event.defaultPrevented || ready()) return;
    event.preventDefault();
    if (!waiting) void printWhenReady();
  });
}
