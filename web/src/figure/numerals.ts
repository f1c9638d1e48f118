// How `flow` and `matrix-game` write numbers, which can be of any size. The other figures do not download this.
import { numeral } from './format';

/** A number of any size, as an author wrote it. Up to nine digits are given in full, and a longer one gets four. */
export function decimal(value: number): string {
  const digits = (count: number): number => Number(value.toPrecision(count));
  if (Number.isSafeInteger(value)) return numeral(value, false);
  return digits(9) === digits(12) ? numeral(digits(9), false) : numeral(digits(4), true);
}

const kLongestDenominator = 9999;
const kLongestNumerator = 99_999;

/** A fraction in lowest terms, found by continued fractions. One too long to read is given as a decimal. */
export function fraction(value: number): string {
  const size = Math.abs(value);
  let [top, bottom, lastTop, lastBottom] = [Math.floor(size), 1, 1, 0];
  let rest = size - top;
  while (bottom <= kLongestDenominator && top <= kLongestNumerator) {
    if (Math.abs(size - top / bottom) <= 1e-12 * size) {
      return `${value < 0 ? '−' : ''}${top}${bottom > 1 ? `/${bottom}` : ''}`;
    }
    const term = Math.floor(1 / rest);
    [top, bottom, lastTop, lastBottom] = [term * top + lastTop, term * bottom + lastBottom, top, bottom];
    rest = 1 / rest - term;
  }
  return decimal(value);
}

/** A number as one factor of a product or a quotient. */
export const factor = (numeral: string): string => (/[−/]/.test(numeral) ? `(${numeral})` : numeral);

/** The shortest form that reads back as the same number. */
export const inFull = (value: number): string =>
  [decimal(value), fraction(value)].find((text) => !text.startsWith('≈')) ?? String(value);
