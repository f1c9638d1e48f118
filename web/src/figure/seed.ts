/** Seeds run from 0 to this. Lessons multiply them a little, and the product must still be exact. */
export const kLargestSeed = 999_999_999_999_999;
