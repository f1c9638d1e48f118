// How numbers and lists are written. Intl is avoided: its first use holds the page up for tens of milliseconds.

const withMinus = (text: string): string => text.replace(/^-(?=[0.]*$)/, '').replace('-', '−');

export const fixed = (value: number, digits = 2): string => withMinus(value.toFixed(digits));

/** At most `digits` decimals, with no trailing zeros. */
export const short = (value: number, digits = 2): string => withMinus(String(Number(value.toFixed(digits))));

export const toTenths = (value: number): number => Number(value.toFixed(1));

// The solvers' own tolerance. Anything smaller is what rounding has left of 0.
const kLeast = 1e-9;

/** Whether two results of the core are the same number, but for rounding. */
export const near = (one: number, other: number): boolean =>
  Math.abs(one - other) <= kLeast + 1e-12 * Math.abs(other);

const isExact = (value: number, digits: number): boolean => near(value, Number(value.toFixed(digits)));

/** Every number that the reader may check is written here. `shown` is its rounded value, and rounding shows as ≈. */
export const numeral = (shown: number, isRounded: boolean): string =>
  shown === Infinity ? '∞' : (isRounded ? '≈' : '') + withMinus(String(shown));

/** A result that the reader may add up: three decimals, or three digits of a small one. */
export function exact(value: number): string {
  if (Math.abs(value) < kLeast) return '0';
  const digits = Math.max(3, 2 - Math.floor(Math.log10(Math.abs(value))));
  return numeral(Number(value.toFixed(digits)), !isExact(value, digits));
}

export const signed = (value: number): string => exact(value).replace(/^≈?/, value >= kLeast ? '$&+' : '$&');

/** A probability as a percentage. Rounding shows as ≈. */
export const chance = (share: number): string =>
  isExact(100 * share, 2) ? `${short(100 * share, 2)}%` : `≈${short(100 * share, 1)}%`;

/** The terms of a sum, as in "2.5 + 0.6 − 0.3". */
export const addUp = (terms: readonly number[]): string =>
  terms
    .map((term, i) => (i === 0 ? exact(term) : `${term < 0 ? '−' : '+'} ${exact(Math.abs(term))}`))
    .join(' ');

/** Reads a number as a figure prints it or a reader types it: −3, 1,5 or 1/12. Anything unclear gives NaN. */
export function readNumber(text: string): number {
  const plain = text.normalize('NFKC').replace(/[−–]/g, '-').replace(/^\s*≈/, '');
  const parts = plain.split(/[/⁄]/).map((part) => part.trim());
  // In 1,500 the comma could be a decimal mark, or could mark the thousands.
  const isClear = (part: string): boolean =>
    /^[+-]?[\d.,]+(e[+-]?\d+)?$/i.test(part) && !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(part);
  // Normalising would run the digits of 1½ or 2³ together.
  if (parts.length > 2 || !parts.every(isClear) || /\d\p{No}/u.test(text)) return NaN;
  const [top, bottom = 1] = parts.map((part) => Number(part.replace(',', '.')));
  return Number.isFinite(top / bottom) ? top / bottom : NaN;
}

export const notANumber = (text: string): string =>
  `“${text}” is not a clear number. Type one such as 1500, −1.5 or 1/12.`;

export const percent = (share: number, digits = 1): string => `${fixed(100 * share, digits)}%`;

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? noun : plural}`;

export const list = (words: readonly string[]): string =>
  [words.slice(0, -1).join(', '), ...words.slice(-1)].filter(Boolean).join(' and ');

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
