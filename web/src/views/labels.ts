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
}

const kGap = 1;
const kPasses = 3;
// The price of a spot: its place in the list, plus these for each edge under it and each label that it meets.
const kOverEdge = 8;
const kOverLabel = 1000;

const overlap = (one: Box, other: Box): boolean =>
  Math.abs(one.x - other.x) < (one.width + other.width) / 2 + kGap &&
  Math.abs(one.y - other.y) < (one.height + other.height) / 2 + kGap;

function covers({ x, y, width, height }: Box, edge: Segment): boolean {
  const diagonal = (slope: number): Segment => [
    [x - width / 2, y - (slope * height) / 2],
    [x + width / 2, y + (slope * height) / 2],
  ];
  return cross(diagonal(1), edge) || cross(diagonal(-1), edge);
}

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
      return { box, price: rank + kOverEdge * covered.length };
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
