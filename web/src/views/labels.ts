// Map labelling: each name or number takes the best of a few spots, and one that fits nowhere is left off.
import { cross, type Segment } from './geometry';
import type { Point } from './view';

export interface Size {
  width: number;
  height: number;
}

/** About its centre. */
export type Box = Size & { x: number; y: number };

export interface Label extends Size {
  /** For its centre, best first. */
  spots: readonly Point[];
  /** The edge that it belongs on. */
  own?: Segment;
  /** The node that it names, which is one of the obstacles. */
  node?: Box;
}

const kGap = 1;
const kPasses = 3;
// A name this near to another node could be taken for that one's.
const kNear = 10;
// The price of a spot is its place in the list, plus these.
const kOverEdge = 8;
const kNearOther = 10;
const kOverMiddle = 30;
const kOverLabel = 1000;

const overlap = (one: Box, other: Box, gap = kGap): boolean =>
  Math.abs(one.x - other.x) < (one.width + other.width) / 2 + gap &&
  Math.abs(one.y - other.y) < (one.height + other.height) / 2 + gap;

function covers({ x, y, width, height }: Box, edge: Segment): boolean {
  const diagonal = (slope: number): Segment => [
    [x - width / 2, y - (slope * height) / 2],
    [x + width / 2, y + (slope * height) / 2],
  ];
  return cross(diagonal(1), edge) || cross(diagonal(-1), edge);
}

/** Where an edge's number would best go. */
const middleOf = ([[x, y], [toX, toY]]: Segment): Box => ({
  x: (x + toX) / 2,
  y: (y + toY) / 2,
  width: 0,
  height: 0,
});

/** A box for each label that fits on the sheet, clear of the obstacles and of the other labels. */
export function placeLabels(
  labels: readonly (Label | undefined)[],
  obstacles: readonly Box[],
  edges: readonly Segment[],
  sheet: Size,
): (Box | undefined)[] {
  const isFree = (box: Box): boolean =>
    Math.abs(2 * box.x - sheet.width) <= sheet.width - box.width &&
    Math.abs(2 * box.y - sheet.height) <= sheet.height - box.height &&
    !obstacles.some((obstacle) => overlap(box, obstacle));
  const choices = labels.map((label) => {
    if (!label) return [];
    const boxes = label.spots.map(([x, y]) => ({ x, y, width: label.width, height: label.height }));
    return boxes.filter(isFree).map((box, rank) => {
      const covered = edges.filter((edge) => edge !== label.own && covers(box, edge));
      const price = rank + kOverEdge * covered.length;
      if (!label.node) return { box, price };
      const others = obstacles.filter((other) => other !== label.node && overlap(box, other, kNear));
      const middles = covered.filter((edge) => overlap(box, middleOf(edge), kNear));
      return { box, price: price + kNearOther * others.length + kOverMiddle * middles.length };
    });
  });

  const placed: (Box | undefined)[] = choices.map((own) => own.at(0)?.box);
  const met = (box: Box, label: number): number =>
    placed.filter((other, i) => other && i !== label && overlap(box, other)).length;
  for (let pass = 0; pass < kPasses; pass++) {
    for (const [label, own] of choices.entries()) {
      const prices = own.map(({ box, price }) => price + kOverLabel * met(box, label));
      placed[label] = own[prices.indexOf(Math.min(...prices))]?.box;
    }
  }
  for (const [label, box] of placed.entries()) if (box && met(box, label) > 0) placed[label] = undefined;
  return placed;
}

/** Breaks a name into lines no wider than `most`, between words where it can. What passes `mostLines` is cut short. */
export function wrap(
  name: string,
  measure: (text: string) => number,
  most: number,
  mostLines: number,
): string[] {
  const words = name.replace(/\s+/g, ' ').split(/(?<=[ _/-])/);
  const pieces = words.flatMap((word) => (measure(word) > 1.5 * most ? [...word] : [word]));
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = (lines.at(-1) ?? '') + piece;
    if (lines.length > 0 && measure(longer.trimEnd()) <= most) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  const kept = lines.slice(0, mostLines).map((line) => line.trim());
  return lines.length > mostLines ? [...kept.slice(0, -1), `${kept.at(-1)}…`] : kept;
}
