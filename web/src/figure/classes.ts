// How classes are told apart where there are more than two: by a letter or a shape as well as a colour.
import type { Tone } from './parts';

export const kClassTones = ['class-a', 'class-b', 'class-c', 'class-d'] as const satisfies readonly Tone[];
export const kLetters = ['A', 'B', 'C', 'D'] as const;

/** A labelling as its letters, which no line break parts. */
export const spell = (labels: ArrayLike<number>): string =>
  Array.from(labels, (label) => kLetters[label]).join('');
