import { clamp } from '../figure/format';
import type { Point } from './view';

export interface Size {
  width: number;
  height: number;
}

/** A rectangle, placed by its centre. */
export type Box = Size & { x: number; y: number };
export type Segment = readonly [from: Point, to: Point];
/** A quadratic Bézier curve. */
export type Bezier = readonly [from: Point, control: Point, to: Point];

/** The share of the way along a segment at which it passes nearest to a point. */
function nearestShare(segment: Segment, x: number, y: number): number {
  // This runs for every cell of a curve's grid, where taking arrays apart is slow.
  const alongX = segment[1][0] - segment[0][0];
  const alongY = segment[1][1] - segment[0][1];
  const projection = (x - segment[0][0]) * alongX + (y - segment[0][1]) * alongY;
  return clamp(projection / (alongX * alongX + alongY * alongY || 1), 0, 1);
}

const between = (segment: Segment, share: number, axis: number): number =>
  segment[0][axis] + share * (segment[1][axis] - segment[0][axis]);

export const along = (segment: Segment, share: number): Point => [
  between(segment, share, 0),
  between(segment, share, 1),
];

export const nearestOn = (segment: Segment, x: number, y: number): Point =>
  along(segment, nearestShare(segment, x, y));

/** The curve's blossom: its point at s where t = s, and otherwise the control point of its part from s to t. */
export const blossom = ([from, control, to]: Bezier, s: number, t = s): Point =>
  along([along([from, control], s), along([control, to], s)], t);

export function squaredDistance(segment: Segment, x: number, y: number): number {
  const share = nearestShare(segment, x, y);
  return (x - between(segment, share, 0)) ** 2 + (y - between(segment, share, 1)) ** 2;
}

const turn = ([[fromX, fromY], [toX, toY]]: Segment, [x, y]: Point): number =>
  (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);

const straddles = (line: Segment, [from, to]: Segment): boolean => turn(line, from) * turn(line, to) < 0;

export const cross = (one: Segment, other: Segment): boolean =>
  straddles(one, other) && straddles(other, one);
