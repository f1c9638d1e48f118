// Numbers of any size, as an author wrote them or as a student would work them out.

const kLongestDenominator = 9999;
const kLongestNumerator = 99_999;

const withMinus = (text: string): string => text.replace(/^-/, '−');

/** Up to nine digits are given in full. A number that had to be rounded says so. */
export function decimal(value: number): string {
  if (value === Infinity) return '∞';
  const digits = (count: number): number => Number(value.toPrecision(count));
  if (Number.isSafeInteger(value)) return withMinus(String(value));
  return digits(9) === digits(12) ? withMinus(String(digits(9))) : `≈${withMinus(String(digits(4)))}`;
}

/** In lowest terms, by continued fractions, where those are short enough to read. */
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
