// Hundreds of points, the edges between neighbours, and the cut that labels them.
import type { Edge } from 'arcut/lite';
import { html, nothing, svg, type TemplateResult } from 'lit';

import type { Mark, Tone } from '../figure/parts';
import { CutCurve } from './cut-curve';
import { Pen } from './pen';
import { tintSides, View, viewOf, type Point } from './view';

interface Scatter {
  label: string;
  /** In the unit square. */
  points: readonly Point[];
  /** Two or three. */
  classes: number;
  /** The labels that the reader gave, with -1 elsewhere. */
  known: ArrayLike<number>;
  /** Every point's label, once there is a cut. */
  labels: ArrayLike<number> | undefined;
  wrong: (point: number) => boolean;
  edges: readonly Edge[];
  /** False where the points are a flattened view of more dimensions, which no curve would separate. */
  curve: boolean;
  tip: (point: number) => string;
  /** The reader pressed near a point, or drew a stroke. */
  press?: (point: number) => void;
  draw?: (stroke: readonly Point[]) => void;
}

export const kPointTones = ['off', 'on', 'class-b'] as const satisfies readonly Tone[];

/** Two classes differ in lightness. Three need a shape each as well. */
export const markOf = (label: number, classes: number): Mark =>
  classes > 2 ? (['dot', 'triangle', 'diamond'] as const)[label] : 'dot';

/** A mark's path from its centre, and the width of the stroke that fills it out. */
function shapeOf(mark: Mark, size: number): [path: string, stroke: number] {
  const r = size / 3;
  if (mark === 'triangle') return [`m0 ${-1.3 * r}l${1.2 * r} ${2 * r}h${-2.4 * r}z`, size / 4];
  if (mark === 'diamond')
    return [`m0 ${-1.5 * r}l${r} ${1.5 * r}l${-r} ${1.5 * r}l${-r} ${-1.5 * r}z`, size / 4];
  return ['h0', size];
}

const kPadding = 12;
const kHoverDistance = 16;

class ScatterView extends View<Scatter> {
  private readonly cuts = kPointTones.map(() => new CutCurve(this));
  private size: Point = [0, 0];
  private wet: readonly Point[] = [];

  private readonly pen = new Pen(this, () => (stroke, ended) => {
    const { press, draw, points } = this.scene;
    this.wet = ended || !draw ? [] : stroke;
    this.requestUpdate();
    if (!ended || stroke.length === 0) return;
    if (draw) draw(stroke.map((point) => this.unplace(point)));
    else if (points.length > 0) press?.(this.nearest(stroke[0]).point);
  });

  protected override tipAt(at: Point): string {
    const { point, distance } = this.nearest(at);
    return distance < kHoverDistance ? this.scene.tip(point) : '';
  }

  private place([x, y]: Point): Point {
    return [kPadding + x * (this.size[0] - 2 * kPadding), kPadding + y * (this.size[1] - 2 * kPadding)];
  }

  private unplace([x, y]: Point): Point {
    const inner = (at: number, side: number): number => (at * side - kPadding) / (side - 2 * kPadding);
    return [inner(x, this.size[0]), inner(y, this.size[1])];
  }

  private nearest([x, y]: Point): { point: number; distance: number } {
    const distances = this.scene.points.map((point) => {
      const [px, py] = this.place(point);
      return Math.hypot(px - x * this.size[0], py - y * this.size[1]);
    });
    const distance = Math.min(...distances);
    return { point: distances.indexOf(distance), distance };
  }

  /** The outline of each class but the first, whose region is whatever the others leave. */
  private borders(places: readonly Point[]): string[] {
    const { labels, curve, classes } = this.scene;
    if (!labels || !curve) return [];
    return this.cuts.slice(1, classes).map((cut, c) => {
      const inside = Array.from(labels, (label) => Number(label === c + 1));
      return cut.around({ points: places, labels: inside }, ...this.size);
    });
  }

  protected draw(scatter: Scatter, width: number): TemplateResult {
    const { points, known, labels, edges, wrong, classes } = scatter;
    // It is square, so that the points which look nearest are the nearest.
    const height = width;
    this.size = [width, height];
    const places = points.map((point) => this.place(point));
    const at = (point: number): string => places[point].map((v) => v.toFixed(1)).join(' ');
    // One path for all the marks of a kind keeps the page quick.
    const marks = (test: (point: number) => boolean, shape: string): string =>
      places.map((_, i) => (test(i) ? `M${at(i)}${shape}` : '')).join('');
    const links = (severed: boolean): string =>
      edges
        .map(([a, b, weight]) =>
          weight > 0 && (labels?.[a] !== labels?.[b]) === severed ? `M${at(a)}L${at(b)}` : '',
        )
        .join('');
    const borders = this.borders(places);
    const dot = points.length > 400 || width < 400 ? 5.5 : 7.5;
    const tones = kPointTones.slice(0, classes);
    const drawClass = (tone: Tone, label: number): TemplateResult => {
      const [shape, stroke] = shapeOf(markOf(label, classes), dot);
      const d = marks((i) => labels?.[i] === label, shape);
      return svg`<path class="line solid ${tone}" stroke-width=${stroke} d=${d} />`;
    };
    const drawGiven = ([x, y]: Point, i: number): unknown =>
      known[i] < 0
        ? nothing
        : svg`<rect class="solid known ${tones[known[i]]}" x=${x - 7} y=${y - 7} width="14" height="14" />
          <text class=${known[i] === 1 ? 'paper' : 'dark'} font-weight="600" x=${x} y=${y}>${classes > 2 ? known[i] : ''}</text>`;

    return html`<svg
      class="graph ${scatter.draw ? 'drawable' : ''}"
      width=${width}
      height=${height}
      role="group"
      aria-label=${scatter.label}
    >
      ${borders.length === 0 ? svg`<rect class="solid wash" width=${width} height=${height} />` : tintSides(borders[0], width, height)}
      ${borders.slice(1).map((d) => svg`<path class="solid paper" fill-rule="evenodd" d=${d} /><path class="tint ${tones[2]}" fill-rule="evenodd" d=${d} />`)}
      <path class="line muted" stroke-width="0.6" opacity=${scatter.curve ? 0.4 : 0.15} d=${links(false)} />
      <path
        class="line predictor"
        stroke-width="0.8"
        opacity=${scatter.curve ? 0.8 : 0.22}
        d=${links(true)}
      />
      <path class="line muted" stroke-width=${dot} d=${marks((i) => labels?.[i] === undefined, 'h0')} />
      ${tones.map(drawClass)}
      <path class="line ink" stroke-width="1.1" d=${marks(wrong, 'm-2.5 -2.5l5 5m0 -5l-5 5')} />
      ${borders.map((d) => svg`<path class="line cut predictor" stroke-width="3" d=${d} />`)}
      ${places.map(drawGiven)}
      <polyline
        class="line muted faint"
        stroke-width="16"
        points=${this.wet.map(([x, y]) => `${x * width},${y * height}`).join(' ')}
      />
      ${this.pen.surface(scatter.label, width, height, !scatter.draw)}
    </svg>`;
  }
}

export const scatter = viewOf('scatter', ScatterView);
