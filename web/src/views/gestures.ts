// What the reader can do to a part of a drawing: press it, drag it, or move it with the arrow keys.
import type { Point } from './view';

export type Press = (byKey: boolean) => void;

/** A press that wanders less than this many pixels is no drag. */
export const kSlack = 6;

const kArrows: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A listener for `keydown` that passes on the way in which an arrow key points on the screen. */
export const onArrow = (act: (way: Point) => void) => (event: KeyboardEvent) => {
  const way = kArrows[event.key];
  if (!way) return;
  event.preventDefault();
  act(way);
};

/** A listener for `keydown` that takes Enter or Space for a press. */
export const pressOnKey = (press: Press) => (event: KeyboardEvent) => {
  if (event.key !== 'Enter' && event.key !== ' ') return;
  event.preventDefault();
  press(true);
};

/**
 * Tells `move` how far the pointer has come, in pixels. A drag that the browser cancels goes back to its start.
 * The listeners are on the drawing's root, which outlives any part that the drag redraws.
 */
export function drag(start: PointerEvent, move: (shift: Point) => void, release?: () => void): void {
  const part = start.currentTarget as SVGElement;
  const root = part.ownerSVGElement;
  if (!root || start.button !== 0 || !start.isPrimary) return;
  const ended = new AbortController();
  const follow = ({ type, isPrimary, clientX, clientY }: PointerEvent): void => {
    if (!isPrimary) return;
    if (type === 'pointermove') return move([clientX - start.clientX, clientY - start.clientY]);
    ended.abort();
    if (type === 'pointerup') release?.();
    else move([0, 0]);
  };
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    root.addEventListener(type, follow, { signal: ended.signal });
  }
  part.focus({ preventScroll: true });
  root.setPointerCapture(start.pointerId);
}

/**
 * A finger on a slider or a drawing surface does not scroll the page. `touch-action` is not enough: it does nothing
 * on an SVG shape, and Chromium still takes a quick stroke for a fling, which swallows the next tap.
 */
export function holdPageStill(event: TouchEvent): void {
  if (event.cancelable && (event.target as Element).closest('.drawable, [role=slider]'))
    event.preventDefault();
}
