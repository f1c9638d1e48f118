// Hundreds of points, the edges between neighbours, and the cut that labels them.
import type { Edge } from 'arcut/lite';
import { html, nothing, svg, type TemplateResult } from 'lit';

import { define } from '../figure/define';
import { CutCurve, tintSides } from './cut-curve';
import { Pen } from './pen';
import { Probe } from './probe';
import { View, type Point } from './view';

export interface Scatter {
  label: string;
  /** In the unit square. */
  points: readonly Point[];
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

const kPadding = 12;
const kMostHeight = 440;
const kHoverDistance = 16;

class ScatterView extends View<Scatter> {
  private readonly cut = new CutCurve(this);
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

  private readonly probe = new Probe(this, (at) => {
    const { point, distance } = this.nearest(at);
    return distance < kHoverDistance ? this.scene.tip(point) : '';
  });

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

  protected draw(scatter: Scatter, width: number): TemplateResult {
    const { points, known, labels, edges, wrong } = scatter;
    const height = Math.round(Math.min(kMostHeight, width));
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
    const border =
      labels && scatter.curve ? this.cut.around({ points: places, labels }, width, height) : undefined;
    const dot = points.length > 400 || width < 400 ? 5.5 : 7.5;
    const tones = ['muted', 'off', 'on'];

    return html`<svg
      class="graph ${scatter.draw ? 'drawable' : ''}"
      width=${width}
      height=${height}
      role="group"
      aria-label=${scatter.label}
      data-tip=""
      @pointerdown=${this.probe.point}
      @pointermove=${this.probe.point}
    >
      ${border === undefined ? svg`<rect class="solid wash" width=${width} height=${height} />` : tintSides(border, width, height)}
      <path class="line muted" stroke-width="0.6" opacity=${scatter.curve ? 0.4 : 0.15} d=${links(false)} />
      <path
        class="line predictor"
        stroke-width="0.8"
        opacity=${scatter.curve ? 0.8 : 0.22}
        d=${links(true)}
      />
      ${tones.map((tone, t) => svg`<path class="line ${tone}" stroke-width=${dot} d=${marks((i) => (labels?.[i] ?? -1) === t - 1, 'h0')} />`)}
      <path class="line ink" stroke-width="1.1" d=${marks(wrong, 'm-2.5 -2.5l5 5m0 -5l-5 5')} />
      ${border === undefined ? nothing : svg`<path class="line cut predictor" stroke-width="3" d=${border} />`}
      ${[0, 1].map((label) => svg`<path class="solid known ${tones[label + 1]}" d=${marks((i) => known[i] === label, 'm-6 -6h12v12h-12z')} />`)}
      <polyline
        class="line muted faint"
        stroke-width="16"
        points=${this.wet.map(([x, y]) => `${x * width},${y * height}`).join(' ')}
      />
      ${this.pen.surface(scatter.label, width, height, !scatter.draw)}
    </svg>`;
  }
}

define('arcut-scatter', ScatterView);

export const scatter = (scene: Scatter): TemplateResult =>
  html`<arcut-scatter .scene=${scene}></arcut-scatter>`;
