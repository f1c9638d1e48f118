// A picture of a few large cells, each with its class, that the reader paints on.
import { html, nothing, svg, type TemplateResult } from 'lit';

import { kClassTones, kLetters } from '../figure/classes';
import { define } from '../figure/loading';
import { along } from './geometry';
import { Pen } from './pen';
import { View, type Point } from './view';

export interface Tiles {
  label: string;
  columns: number;
  rows: number;
  /** By cell, along the rows. */
  labels: ArrayLike<number>;
  /** Shown in a cell's corner where its label differs. */
  painted: ArrayLike<number>;
  marked: readonly number[];
  tip: (cell: number) => string;
  /** The class that a stroke under way shows. */
  brush: number;
  paint: (cells: readonly number[]) => void;
}

// A quick stroke reports few points, so the way between them is filled in.
const kDabs = 24;

function cellAt({ columns, rows }: Tiles, [x, y]: Point): number {
  const place = (share: number, cells: number): number => Math.min(cells - 1, Math.floor(share * cells));
  return place(y, rows) * columns + place(x, columns);
}

function cellsUnder(tiles: Tiles, stroke: readonly Point[]): number[] {
  const dabs = stroke.flatMap((point, i) =>
    Array.from({ length: kDabs }, (_, k) => along([point, stroke[i - 1] ?? point], k / kDabs)),
  );
  return [...new Set(dabs.map((dab) => cellAt(tiles, dab)))];
}

/** A short bar across the border of each two neighbours that differ. */
function cutEdges({ columns, rows }: Tiles, labels: readonly number[], side: number): string {
  const reach = side / 9;
  const bars = labels.map((label, cell) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const right = column + 1 < columns && labels[cell + 1] !== label;
    const below = row + 1 < rows && labels[cell + columns] !== label;
    return [
      right ? `M${(column + 1) * side - reach} ${(row + 0.5) * side}h${2 * reach}` : '',
      below ? `M${(column + 0.5) * side} ${(row + 1) * side - reach}v${2 * reach}` : '',
    ];
  });
  return bars.flat().join('');
}

class TilesView extends View<Tiles> {
  private wet: readonly number[] = [];

  private readonly pen = new Pen(this, () => (stroke, ended) => {
    const cells = cellsUnder(this.scene, stroke);
    this.wet = ended ? [] : cells;
    this.requestUpdate();
    if (ended && cells.length > 0) this.scene.paint(cells);
  });

  protected override tipAt(at: Point): string {
    return this.scene.tip(cellAt(this.scene, at));
  }

  protected draw(tiles: Tiles, width: number): TemplateResult {
    const { columns, rows, painted, marked, brush } = tiles;
    const side = width / columns;
    const labels = Array.from(tiles.labels, (label, cell) => (this.wet.includes(cell) ? brush : label));
    const square = (inset: number, classes: string): TemplateResult =>
      svg`<rect class=${classes} x=${inset - side / 2} y=${inset - side / 2} width=${side - 2 * inset} height=${side - 2 * inset} rx="5" />`;
    const drawCell = (label: number, cell: number): TemplateResult => {
      const [x, y] = [cell % columns, Math.floor(cell / columns)].map((place) => (place + 0.5) * side);
      const overruled = label !== painted[cell] && !this.wet.includes(cell);
      const corner = svg`<g class="overruled" transform="translate(${13 - side / 2} ${13 - side / 2})">
        <circle class="solid rimmed ${kClassTones[painted[cell]]}" r="9" />
        <text class="dark">${kLetters[painted[cell]]}</text></g>`;
      return svg`<g class="tile" transform="translate(${x} ${y})">
        ${square(1, `solid ${kClassTones[label]}`)}
        ${marked.includes(cell) ? square(4, 'line dashed dark') : nothing}
        <text class="dark letter">${kLetters[label]}</text>
        ${overruled ? corner : nothing}
      </g>`;
    };
    const bars = cutEdges(tiles, labels, side);
    return html`<svg
      class="drawable"
      width=${width}
      height=${rows * side}
      role="group"
      aria-label=${tiles.label}
    >
      ${labels.map(drawCell)}
      <path class="line paper" stroke-width="7" d=${bars} />
      <path class="line ink bars" stroke-width="3" d=${bars} />
      ${this.pen.surface(tiles.label, width, rows * side)}
    </svg>`;
  }
}

define('arcut-tiles', TilesView);

export const tiles = (scene: Tiles): TemplateResult => html`<arcut-tiles .scene=${scene}></arcut-tiles>`;
