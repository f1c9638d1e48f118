// One meaning a colour, in the figures and the prose alike. The hues follow Okabe and Ito's set for
// colour-blind readers, and curves also differ by dash.
import { unsafeCSS } from 'lit';

const kColours = {
  paper: 'var(--arcut-paper, light-dark(#ffffff, #171b22))',
  ink: 'var(--arcut-ink, light-dark(#1b2230, #e9edf3))',
  on: 'var(--arcut-on, light-dark(#0b6fb8, #4596e6))',
  off: 'var(--arcut-off, light-dark(#f2bb52, #efc56f))',
  predictor: 'var(--arcut-predictor, light-dark(#00795c, #4fd6ac))',
  adversary: 'var(--arcut-adversary, light-dark(#b81f72, #ff80bf))',
  flow: 'light-dark(#56b4e9, #2f9df0)',
  'class-a': '#f4977a',
  'class-b': '#b7a4f2',
  'class-c': '#74cdbf',
  'class-d': '#d5dd7c',
  muted: 'light-dark(#586274, #a0aabb)',
  rule: 'light-dark(#dde1e8, #323946)',
  wash: 'light-dark(#f4f6f9, #1f252e)',
  /** For writing on a colour that is pale in both themes. */
  dark: '#1b2230',
};

/** A colour, by what it means in every figure. */
export type Tone = keyof typeof kColours;

/** Each tone is a custom property, and also a class that sets `color`. */
export const palette = unsafeCSS(
  Object.entries(kColours)
    .map(([tone, colour]) => `:host, :root { --${tone}: ${colour}; } .${tone} { color: var(--${tone}); }`)
    .join(' '),
);
