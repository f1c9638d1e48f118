// Intl is avoided: its first use holds the page up for tens of milliseconds.

const withMinus = (text: string): string => text.replace(/^-(?=[0.]*$)/, '').replace('-', '−');

export const fixed = (value: number, digits = 2): string => withMinus(value.toFixed(digits));

/** At most `digits` decimals, with no trailing zeros. */
export const short = (value: number, digits = 2): string => withMinus(String(Number(value.toFixed(digits))));

export const signed = (value: number, digits = 2): string => (value > 0 ? '+' : '') + short(value, digits);

export const percent = (share: number, digits = 1): string => `${fixed(100 * share, digits)}%`;

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? noun : plural}`;

export const list = (words: readonly string[]): string =>
  [words.slice(0, -1).join(', '), ...words.slice(-1)].filter(Boolean).join(' and ');

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));
