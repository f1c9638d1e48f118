// The room that a figure takes before it has loaded, so that the page does not move when it does.

// A figure's columns stack up to 620 px, and stand side by side beyond. On each side its height is nearly linear.
const kWidths = [340, 600, 760, 1260];

/** Heights at those widths. tests/hosts/fitting.test.js prints the line for a figure that has outgrown its own. */
const kHeights: Record<string, readonly number[] | undefined> = {
  training: [593, 600, 621, 788],
  cut: [1547, 1444, 1143, 1181],
  game: [1652, 1674, 1102, 1221],
  'two-cuts': [2146, 2065, 1207, 1297],
  hinge: [1394, 1460, 1112, 1344],
  'few-labels': [1349, 1264, 964, 881],
  tags: [2163, 2069, 1203, 1342],
  pictures: [1393, 1564, 1064, 1287],
  'your-data': [887, 768, 724, 724],
  'many-classes': [1811, 1944, 1181, 1331],
  flow: [1322, 1098, 993, 993],
  'matrix-game': [1411, 1219, 934, 934],
};

const kUsualHeights = [1400, 1400, 1000, 1100];

/**
 * While its first child has the attribute `pending`, an element of the class "room" is as tall as the figure will be.
 * The height is a padding, where 100% is the room's width. With a container query instead, Safari loses the
 * reader's place on a reload.
 */
export const kRoomStyle = `
  .room { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; }
  .room::before, .room > :first-child { grid-area: 1 / 1; }
  @media screen {
    .room:has(> [pending])::before { content: ''; padding-top: var(--arcut-height, var(--room)); }
  }
  @media print { .room { display: block; } }`;

export function reserveRoom(room: HTMLElement, lesson: string): void {
  const heights = kHeights[lesson] ?? kUsualHeights;
  const lineFrom = (i: number): string => {
    const slope = (heights[i + 1] - heights[i]) / (kWidths[i + 1] - kWidths[i]);
    return `${heights[i]}px + ${slope} * (min(100%, ${kWidths[3]}px) - ${kWidths[i]}px)`;
  };
  // Each line holds on its own side of the width at which columns stack, and is below 0 on the other.
  const narrow = `min(${lineFrom(0)}, (621px - 100%) * 9999)`;
  const wide = `min(${lineFrom(2)}, (100% - 620px) * 9999)`;
  room.classList.add('room');
  room.style.setProperty('--room', `max(${narrow}, ${wide})`);
}
