// One meaning a colour, in the figures and the prose alike. The hues follow Okabe and Ito's set for
// colour-blind readers, and curves also differ by dash.
import { unsafeCSS } from 'lit';

/** Each tone in the light theme and, if it differs, in the dark one. */
const kColours = {
  paper: ['#ffffff', '#171b22'],
  ink: ['#1b2230', '#e9edf3'],
  on: ['#0b6fb8', '#4596e6'],
  off: ['#f2bb52', '#efc56f'],
  predictor: ['#00795c', '#4fd6ac'],
  adversary: ['#b81f72', '#ff80bf'],
  flow: ['#56b4e9', '#2f9df0'],
  'class-a': ['#f4977a'],
  'class-b': ['#b7a4f2'],
  'class-c': ['#74cdbf'],
  'class-d': ['#d5dd7c'],
  muted: ['#586274', '#a0aabb'],
  rule: ['#dde1e8', '#323946'],
  wash: ['#f4f6f9', '#1f252e'],
  /** For writing on a colour that is pale in both themes. */
  dark: ['#1b2230'],
};

/** A colour, by what it means in every figure. */
export type Tone = keyof typeof kColours;

const coloursOf = (theme: 0 | 1): string =>
  Object.entries(kColours)
    .map(([tone, colours]) => `--${tone}: var(--arcut-${tone}, ${colours.at(theme) ?? colours[0]});`)
    .join(' ') + `color-scheme: ${theme ? 'dark' : 'light'};`;

const classes = Object.keys(kColours).map((tone) => `.${tone} { color: var(--${tone}); }`);

/** Each tone is a custom property, and also a class that sets `color`. Safari before 17.5 has no light-dark(). */
export const palette = unsafeCSS(`
  :host, :root { ${coloursOf(0)} }
  :host([theme='dark']) { ${coloursOf(1)} }
  @media screen and (prefers-color-scheme: dark) { :host(:not([theme='light'])), :root { ${coloursOf(1)} } }
  :where(:focus-visible) { outline: 2px solid var(--on); outline-offset: 2px; }
  ${classes.join(' ')}`);
