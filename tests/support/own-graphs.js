// Graphs such as an author brings, and what a reader can see of one.

// prettier-ignore
const kNames = [
  'Amsterdam', 'Frankfurt am Main', 'Oslo', 'Copenhagen', 'Rio de Janeiro', 'Thessaloniki', 'Kraków', 'San Francisco',
  'Johannesburg', 'Buenos Aires', 'Reykjavík', 'Ho Chi Minh City', 'Wellington', 'Lima', 'Saint Petersburg',
  'Casablanca', 'Kuala Lumpur', 'Edinburgh', 'Addis Ababa', 'Montevideo',
];

/** A random tree with further edges, up to `edgeCount` in all. */
export function namedGame(nodes, edgeCount, seed = 1) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const edges = new Map();
  const join = (a, b) => edges.set(`${a} ${b}`, [a, b, (1 + below(12)) / 10]);
  for (let node = 1; node < nodes; node++) join(below(node), node);
  while (edges.size < edgeCount) {
    const node = 1 + below(nodes - 1);
    join(below(node), node);
  }
  return {
    unary: Array.from({ length: nodes }, () => (below(61) - 30) / 10),
    edges: [...edges.values()],
    names: Array.from({ length: nodes }, (_, node) => kNames[node] ?? `${kNames[node % 20]} ${node}`),
  };
}

/** By bounding boxes: the names and numbers on show, the parts that overlap, and those that leave the drawing. */
export function inspectGraph(figure) {
  return figure.locator('svg.graph').evaluate((drawing) => {
    const part = (what, elements) => {
      const boxes = [...elements].map((element) => element.getBoundingClientRect());
      const edge = (side, pick) => pick(...boxes.map((box) => box[side]));
      const [left, top] = [edge('left', Math.min), edge('top', Math.min)];
      return { what, left, top, right: edge('right', Math.max), bottom: edge('bottom', Math.max) };
    };
    const nodes = [...drawing.querySelectorAll('.node')];
    const discs = nodes.map((node) => part(node.dataset.tip, node.querySelectorAll(':scope > .solid')));
    const names = nodes
      .map((node) => [...node.querySelectorAll('.name')])
      .filter((lines) => lines.length > 0)
      .map((lines) => part(lines.map((line) => line.textContent).join(' '), lines));
    const numbers = [...drawing.querySelectorAll('.badge')].map(({ parentNode }) =>
      part(parentNode.textContent.trim(), parentNode.querySelectorAll('.badge, text')),
    );
    const parts = [...discs, ...names, ...numbers];
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const sheet = drawing.getBoundingClientRect();
    const leaves = (a) =>
      a.left < sheet.left || a.right > sheet.right || a.top < sheet.top || a.bottom > sheet.bottom;
    return {
      names: names.map(({ what }) => what),
      numbers: numbers.length,
      centres: discs.map(({ left, right, top, bottom }) => [
        (left + right) / 2 - sheet.left,
        (top + bottom) / 2 - sheet.top,
      ]),
      overlaps: parts.flatMap((a, i) =>
        parts.slice(0, i).flatMap((b) => (meet(a, b) ? [`${a.what} and ${b.what}`] : [])),
      ),
      clipped: parts.filter(leaves).map(({ what }) => what),
      width: sheet.width,
      height: sheet.height,
    };
  });
}
