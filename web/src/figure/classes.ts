// How classes are told apart where there are more than two: by a letter or a shape as well as a colour.
import type { Tone } from './parts';

export const kClassTones = ['class-a', 'class-b', 'class-c', 'class-d'] as const satisfies readonly Tone[];
export const kLetters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Past four classes the colours come round again, and the letters tell them apart. */
export const toneOfClass = (label: number): Tone => kClassTones[label % kClassTones.length];

const kLongestWord = 12;

/** A labelling as one word, with a letter for each node. */
export const spell = (labels: ArrayLike<number>): string =>
  Array.from(labels, (label) => kLetters[label]).join('');

/** Like `spell`, but a long labelling is written in groups of five letters. */
export const spellOut = (labels: ArrayLike<number>): string =>
  labels.length > kLongestWord ? spell(labels).replace(/.{5}(?!$)/g, '$& ') : spell(labels);
