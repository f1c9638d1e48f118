// Every docs tool has its own dark-mode switch, but all of them change the colour of text. So the theme is
// read from the inherited colour, and a hidden element's transition reports when that changes.

export const PROBE_STYLE = `
  .probe {
    position: absolute;
    background-color: color-mix(in srgb, currentColor 100%, black);
    transition: color 1ms;
  }`;

/** `probe` has the class "probe". Its background is the host's text colour as "color(srgb r g b)". */
export function hostTheme(probe: Element): 'light' | 'dark' {
  const channels = getComputedStyle(probe).backgroundColor.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  const [red = 0, green = 0, blue = 0] = channels.map(Number);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 ? 'dark' : 'light';
}
