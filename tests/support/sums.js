import assert from 'node:assert/strict';

import { assertNear } from './samples.js';

/** Works out terms such as "½ × (7.5 + 0.8)" or "50% × 4.5 − 1". */
export function workOut(terms) {
  const code = terms.replaceAll('½', '0.5').replaceAll('×', '*').replaceAll('−', '-').replaceAll('%', '/100');
  assert.match(code, /^[-+*/().\d\s]+$/);
  return new Function(`return (${code})`)();
}

/** Checks every sum that has exact numbers for terms, and returns how many there were. */
export function checkLines(lines) {
  const worked = lines.filter(([, terms]) => terms.endsWith('=') && !/[a-z≈]/.test(terms));
  for (const [, terms, total] of worked) assertNear(workOut(terms.slice(0, -1)), workOut(total));
  return worked.length;
}

/** The same for the sums that a figure shows now. */
export async function checkSums(figure) {
  const read = (sums) => sums.map((sum) => [...sum.children].map(({ textContent }) => textContent));
  return checkLines(await figure.locator('.sum').evaluateAll(read));
}
