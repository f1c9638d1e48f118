import { clamp } from '../figure/format';
import type { Point } from './view';

export type Segment = readonly [from: Point, to: Point];

export function squaredDistance(segment: Segment, x: number, y: number): number {
  // This runs for every cell of a curve's grid, where taking arrays apart is slow.
  const alongX = segment[1][0] - segment[0][0];
  const alongY = segment[1][1] - segment[0][1];
  const dx = x - segment[0][0];
  const dy = y - segment[0][1];
  const share = clamp((dx * alongX + dy * alongY) / (alongX * alongX + alongY * alongY || 1), 0, 1);
  return (dx - share * alongX) ** 2 + (dy - share * alongY) ** 2;
}

const turn = ([[fromX, fromY], [toX, toY]]: Segment, [x, y]: Point): number =>
  (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);

const straddles = (line: Segment, [from, to]: Segment): boolean => turn(line, from) * turn(line, to) < 0;

export const cross = (one: Segment, other: Segment): boolean =>
  straddles(one, other) && straddles(other, one);
