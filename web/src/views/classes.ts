// How classes are told apart where there are more than two: by a letter or a shape as well as a colour.
import type { Edge } from 'arcut/lite';
import { html, nothing, svg, type TemplateResult } from 'lit';

import { chance, exact, signed } from '../figure/format';
import type { Tone } from '../figure/parts';
import { drawBadge } from './badge';
import { along } from './geometry';
import { drawEdge } from './graph';
import { Pen } from './pen';
import { sized, View, viewOf, type Point } from './view';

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

// Nodes as cards, with a line for each class: its unary, and how often a player says it. A few cards make a
// graph, and more stand in rows.

export interface ClassCards {
  label: string;
  names: readonly string[];
  unary: readonly (readonly number[])[];
  /** A player's chances: the classes of each node in turn. */
  chances?: { player: 'predictor' | 'adversary'; shares: ArrayLike<number> };
  /** Places in the unit square, on two rows, and the edges between them. */
  graph?: { places: readonly Point[]; edges: readonly Readonly<Edge>[] };
}

const kCard = { heading: 24, line: 24, gap: 8 };
const kUnaryLeft = 30;
const kBarWidth = 60;
const kLetterWidth = 7.5;
const kRowGap = 56;

function drawCard({ names, unary, chances }: ClassCards, node: number, width: number): TemplateResult {
  const barLeft = width - kBarWidth - 6;
  const drawClass = (u: number, label: number): TemplateResult => {
    const share = chances?.shares[node * unary[node].length + label] ?? 0;
    const played = chances ? `\nthe ${chances.player}’s chance: ${chance(share)}` : '';
    const tip = `${names[node]}, class ${kLetters[label]}: unary ${signed(u)}${played}`;
    return svg`<g transform="translate(0 ${kCard.heading + label * kCard.line})" role="img" aria-label=${tip} data-tip=${tip}>
      <rect class="solid ${toneOfClass(label)}" x="6" width="20" height="20" rx="4" />
      <text class="dark name" x="16" y="10">${kLetters[label]}</text>
      <text class="ink name start" x=${kUnaryLeft} y="10">${signed(u)}</text>
      ${
        chances
          ? svg`<rect class="solid rule" x=${barLeft} y="15" width=${kBarWidth} height="5" />
      <rect class="solid ${chances.player}" x=${barLeft} y="15" width=${Math.max(0, share) * kBarWidth} height="5" />
      <text class="${chances.player} start" x=${barLeft} y="7">${chance(share)}</text>`
          : nothing
      }
    </g>`;
  };
  const [letters, room] = [[...names[node]], Math.floor((width - 8) / kLetterWidth)];
  const heading = letters.length > room ? `${letters.slice(0, room - 1).join('')}…` : names[node];
  return svg`<text class="ink name start" x="6" y="12" data-tip=${names[node]}>${heading}</text>${unary[node].map(drawClass)}`;
}

function drawCards(cards: ClassCards, width: number): TemplateResult {
  const { unary, graph } = cards;
  const digits = Math.max(4, ...unary.flat().map((u) => signed(u).length));
  const least = kUnaryLeft + kLetterWidth * digits + kBarWidth + 14;
  const columns = Math.max(1, Math.floor((width + kCard.gap) / (least + kCard.gap)));
  const wide = graph ? least : (width - 2 + kCard.gap) / columns - kCard.gap;
  const tall = kCard.heading + unary[0].length * kCard.line + 2;
  const height = graph ? 2 * tall + kRowGap : Math.ceil(unary.length / columns) * (tall + kCard.gap);
  const corners = unary.map((_, node): Point => {
    const [column, row] = [node % columns, Math.floor(node / columns)];
    if (!graph) return [1 + column * (wide + kCard.gap), 1 + row * (tall + kCard.gap)];
    const [x, y] = graph.places[node];
    return [1 + x * (width - wide - 2), 1 + y * (height - tall - 2)];
  });
  const link = ([a, b, weight]: Readonly<Edge>): unknown => {
    const [from, to] = [corners[a], corners[b]].map(([x, y]): Point => [x + wide / 2, y + tall / 2]);
    const middle = along([from, to], 0.5);
    const tip = `${cards.names[a]} – ${cards.names[b]}\nweight ${exact(weight)}`;
    return [
      drawEdge({ a, b, strength: 0.4, tip }, [from, middle, to], tall),
      drawBadge({ text: exact(weight) }, tip, middle),
    ];
  };
  return html`<svg width=${width} height=${height} role="group" aria-label=${cards.label}>
    ${graph?.edges.map(link)}
    ${corners.map(
      ([x, y], node) => svg`<g transform="translate(${x} ${y})">
          <rect class="badge muted" width=${wide} height=${tall} rx="8" />${drawCard(cards, node, wide)}
        </g>`,
    )}
  </svg>`;
}

export const classCards = (cards: ClassCards): TemplateResult => sized((width) => drawCards(cards, width));

// A picture of a few large cells, each with its class, that the reader paints on.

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

export const tiles = viewOf('tiles', TilesView);
