// Draws a given labelling as a curve that runs between the nodes labelled 1 and those labelled 0. The curve
// is where the two kinds are equally near, so blending two such fields sweeps one cut into the next. An edge
// that is not cut counts as part of its side, which keeps the curve from crossing it.
import { contours } from 'd3-contour';
import type { ReactiveControllerHost } from 'lit';

import { cross, squaredDistance, type Segment } from './geometry';
import { prefersStillness, type Point } from './view';

const kCell = 8;
// The grid overhangs the view, which hides the part of each outline that runs along the border.
const kOverhang = 2;
// An edge this near to a node's centre runs under it.
const kUnder = 16;
const kSweepMilliseconds = 420;

interface Field {
  columns: number;
  rows: number;
  values: number[];
}

interface Sides {
  points: readonly Point[];
  labels: ArrayLike<number>;
  /** The edges to steer by, as pairs of nodes. */
  links?: readonly (readonly [a: number, b: number])[];
  /** Moves the curve towards the 1s, by about this many pixels, so that cuts which agree run side by side. */
  inset?: number;
}

/** What one side of a cut is made of. The nodes' x and y take turns. */
interface Parts {
  nodes: Float64Array;
  edges: Segment[];
}

function pull(squared: number): number {
  const square = squared + 1;
  return 1 / (square * square * square * square);
}

/** A smooth stand-in for the distance to the nearest part. `farTerm` keeps it finite where there is none. */
function softDistance({ nodes, edges }: Parts, x: number, y: number, farTerm: number): number {
  let sum = farTerm;
  for (let i = 0; i < nodes.length; i += 2) {
    const dx = nodes[i] - x;
    const dy = nodes[i + 1] - y;
    sum += pull(dx * dx + dy * dy);
  }
  for (const edge of edges) sum += pull(squaredDistance(edge, x, y));
  return 1 / Math.sqrt(Math.sqrt(Math.sqrt(sum)));
}

/** The nodes and edges of the 0s, then of the 1s. An edge that crosses the other side is left out. */
function partsOf({ points, labels, links = [] }: Sides): Parts[] {
  const edges = [0, 1].map((label) =>
    links
      .filter(([a, b]) => labels[a] === label && labels[b] === label)
      .map(([a, b]): Segment => [points[a], points[b]]),
  );
  const meetsOther = (edge: Segment, label: number): boolean =>
    edges[1 - label].some((other) => cross(edge, other)) ||
    points.some(([x, y], i) => labels[i] !== label && squaredDistance(edge, x, y) < kUnder ** 2);
  return [0, 1].map((label) => ({
    nodes: Float64Array.from(points.filter((_, i) => labels[i] === label).flat()),
    edges: edges[label].filter((edge) => !meetsOther(edge, label)),
  }));
}

function nearness(sides: Sides, width: number, height: number): Field {
  const columns = Math.ceil(width / kCell) + 2 * kOverhang;
  const rows = Math.ceil(height / kCell) + 2 * kOverhang;
  const [zeros, ones] = partsOf(sides);
  const bias = 2 * (sides.inset ?? 0);
  const farTerm = (width + height) ** -8;
  const values = [];
  for (let row = 0.5 - kOverhang; row < rows - kOverhang; row++) {
    for (let column = 0.5 - kOverhang; column < columns - kOverhang; column++) {
      const x = column * kCell;
      const y = row * kCell;
      values.push(softDistance(zeros, x, y, farTerm) - softDistance(ones, x, y, farTerm) - bias);
    }
  }
  return { columns, rows, values };
}

function outline({ columns, rows, values }: Field): string {
  const rings = contours().size([columns, rows]).contour(values, 0).coordinates.flat();
  const place = (point: number[]): string =>
    point.map((at) => ((at - kOverhang) * kCell).toFixed(1)).join(' ');
  return rings.map((ring) => `M${ring.map(place).join('L')}Z`).join('');
}

export class CutCurve {
  private key = '';
  private shown: Field | undefined;
  private path = '';
  private animation = 0;

  constructor(private readonly host: ReactiveControllerHost & Element) {}

  /** The outline of the nodes labelled 1, on its way from the labelling before. */
  around(sides: Sides, width: number, height: number): string {
    const key = [width, height, sides.points, Array.from(sides.labels), sides.links].join();
    if (key !== this.key) {
      this.key = key;
      this.sweepTo(nearness(sides, width, height));
    }
    return this.path;
  }

  private show(field: Field): void {
    this.shown = field;
    this.path = outline(field);
  }

  private sweepTo(goal: Field): void {
    cancelAnimationFrame(this.animation);
    const from = this.shown?.values;
    if (from?.length !== goal.values.length || prefersStillness() || this.host.closest('.unfolded')) {
      this.show(goal);
      return;
    }
    const start = performance.now();
    const advance = (): void => {
      const left = Math.max(0, 1 - (performance.now() - start) / kSweepMilliseconds) ** 2;
      this.show({ ...goal, values: goal.values.map((value, i) => value + left * ((from[i] ?? 0) - value)) });
      this.host.requestUpdate();
      if (left > 0) this.animation = requestAnimationFrame(advance);
    };
    this.animation = requestAnimationFrame(advance);
  }
}
