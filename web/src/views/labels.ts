// Map labelling: each name or number takes the best of a few spots, clear of the nodes and of the other labels.
import { along, cross, type Box, type Segment, type Size } from './geometry';
import type { Point } from './view';

export interface Label extends Size {
  /** The places that its centre may take, best first. */
  spots: readonly Point[];
  /** The edge that it belongs on. */
  own?: readonly Segment[];
  /** The node that it names, which is one of the obstacles. */
  node?: Box;
  /** Arrowheads, which it covers only if it has no other spot. */
  heads?: readonly Box[];
}

const kGap = 1;
const kPasses = 3;
// A name this near to another node could be taken for that one's.
const kNear = 10;
// The price of a spot is its place in the list, plus these.
const kOverEdge = 8;
const kNearOther = 10;
const kOverMiddle = 30;
// This one is for each square pixel that a label shares with another, or with an obstacle.
const kOverlap = 1000;

/** The area that two boxes share, once they have grown by `gap`. */
const overlap = (one: Box, other: Box, gap = kGap): number =>
  Math.max(0, (one.width + other.width) / 2 + gap - Math.abs(one.x - other.x)) *
  Math.max(0, (one.height + other.height) / 2 + gap - Math.abs(one.y - other.y));

const crowding = (box: Box, others: readonly (Box | undefined)[]): number =>
  others.reduce((sum, other) => sum + (other ? overlap(box, other) : 0), 0);

function covers({ x, y, width, height }: Box, edge: Segment): boolean {
  const diagonal = (slope: number): Segment => [
    [x - width / 2, y - (slope * height) / 2],
    [x + width / 2, y + (slope * height) / 2],
  ];
  return cross(diagonal(1), edge) || cross(diagonal(-1), edge);
}

/** Where an edge's number would best go. */
function middleOf(edge: Segment): Box {
  const [x, y] = along(edge, 0.5);
  return { x, y, width: 0, height: 0 };
}

/** A box for each label. One with no clear spot is left off if `mayOmit`, and otherwise takes the least crowded. */
export function placeLabels(
  labels: readonly (Label | undefined)[],
  obstacles: readonly Box[],
  edges: readonly Segment[],
  sheet: Size,
  mayOmit: boolean,
): (Box | undefined)[] {
  const isFree = (box: Box): boolean =>
    Math.abs(2 * box.x - sheet.width) <= sheet.width - box.width &&
    Math.abs(2 * box.y - sheet.height) <= sheet.height - box.height &&
    crowding(box, obstacles) === 0;
  const choices = labels.map((label) => {
    if (!label) return [];
    const boxes = label.spots.map(([x, y]) => ({ x, y, width: label.width, height: label.height }));
    return (mayOmit ? boxes.filter(isFree) : boxes).map((box, rank) => {
      const covered = edges.filter((edge) => !label.own?.includes(edge) && covers(box, edge));
      const price = rank + kOverEdge * covered.length + kOverlap * crowding(box, obstacles);
      if (!label.node) return { box, price };
      const others = obstacles.filter((other) => other !== label.node && overlap(box, other, kNear) > 0);
      const middles = covered.filter((edge) => overlap(box, middleOf(edge), kNear) > 0);
      return {
        box,
        price:
          price +
          kNearOther * others.length +
          kOverMiddle * middles.length +
          crowding(box, label.heads ?? []),
      };
    });
  });

  // Each label in turn moves to its cheapest spot, given where the others are.
  const placed: (Box | undefined)[] = choices.map((own) => own.at(0)?.box);
  for (let pass = 0; pass < kPasses; pass++) {
    for (const [label, own] of choices.entries()) {
      placed[label] = undefined;
      const prices = own.map(({ box, price }) => price + kOverlap * crowding(box, placed));
      placed[label] = own[prices.indexOf(Math.min(...prices))]?.box;
    }
  }
  for (const [label, box] of placed.entries()) {
    if (mayOmit && box && crowding(box, placed.with(label, undefined)) > 0) placed[label] = undefined;
  }
  return placed;
}
