// Zooms a pane that scrolls. The browser pans it by finger, wheel and arrow keys; this adds dragging and the zoom.
import { html, type ReactiveController, type LitElement, type TemplateResult } from 'lit';

import { clamp } from '../figure/format';
import { shortcutOf } from '../figure/loading';
import { action } from '../figure/parts';
import { kSlack } from './gestures';
import type { Point } from './view';

const kMost = 8;
const kStep = 1.5;
const kKeys: Record<string, number | undefined> = { '+': kStep, '=': kStep, '-': 1 / kStep, '0': 0 };
const kWheelPixelsToDouble = 200;

const spanOf = ([one, other]: TouchList): number =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

export class Zoom implements ReactiveController {
  factor = 1;
  private height = 0;
  /** Where to scroll to once the drawing has its new size. */
  private goal: Point | undefined;
  /** Between two fingers. */
  private span = 0;
  /** How many pixels the mouse has dragged the drawing since its button went down. */
  private dragged = 0;

  constructor(private readonly host: LitElement) {
    host.addController(this);
  }

  private get pane(): HTMLElement | null {
    return this.host.querySelector('.scrolls');
  }

  hostUpdated(): void {
    const { pane, goal } = this;
    if (!pane) return;
    // A strict security policy refuses a style attribute, but not this.
    pane.style.maxHeight = `${this.height}px`;
    pane.style.overflow = this.factor > 1 ? 'auto' : 'hidden';
    pane.style.cursor = this.factor > 1 ? 'grab' : '';
    if (goal) pane.scrollTo(...goal);
    this.goal = undefined;
  }

  /** What lies under the point of the window, or else in the middle, stays where it is. */
  private by(ratio: number, around?: Point): void {
    const { pane } = this;
    if (!pane) return;
    const box = pane.getBoundingClientRect();
    const [x, y] = around ? [around[0] - box.x, around[1] - box.y] : [box.width / 2, box.height / 2];
    const wanted = clamp(this.factor * ratio, 1, kMost);
    const factor = wanted < 1.001 ? 1 : wanted;
    const grown = factor / this.factor;
    const [left, top] = this.goal ?? [pane.scrollLeft, pane.scrollTop];
    this.goal = [(left + x) * grown - x, (top + y) * grown - y];
    this.factor = factor;
    this.host.requestUpdate();
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const ratio = kKeys[shortcutOf(event)];
    if (ratio === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.by(ratio);
  };

  /** A pinch on a touchpad comes as this too. The wheel alone must go on scrolling the page. */
  private readonly onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.by(2 ** (-event.deltaY / kWheelPixelsToDouble), [event.clientX, event.clientY]);
  };

  private readonly onTouch = (event: TouchEvent): void => {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [one, other] = event.touches;
    const middle = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2] as const;
    if (event.type === 'touchmove' && this.span > 0) this.by(spanOf(event.touches) / this.span, middle);
    this.span = spanOf(event.touches);
  };

  private readonly onDrag = (event: PointerEvent): void => {
    const sliding = this.pane?.querySelector('svg')?.hasPointerCapture(event.pointerId);
    if (event.pointerType !== 'mouse' || event.buttons !== 1 || sliding) return;
    // A drag on a scroll bar is the browser's.
    if (event.target === this.pane) return;
    this.pane?.scrollBy(-event.movementX, -event.movementY);
    this.dragged += Math.hypot(event.movementX, event.movementY);
  };

  /** The drawing moves with the mouse, so a drag ends on the part where it began. It must not press that part. */
  private readonly onClick = (event: MouseEvent): void => {
    if (event.detail > 0 && this.factor > 1 && this.dragged > kSlack) event.stopPropagation();
  };

  /** `height` is the drawing's before any zoom. */
  render(drawing: unknown, height: number, note: string): TemplateResult {
    this.height = height;
    const [least, most] = [this.factor === 1, this.factor === kMost];
    return html`<div class="panel">
      <div
        class="scrolls"
        tabindex="0"
        role="group"
        aria-label="The graph. Plus and minus zoom, and the arrow keys move it."
        @keydown=${this.onKey}
        @wheel=${this.onWheel}
        @touchstart=${this.onTouch}
        @touchmove=${this.onTouch}
        @pointerdown=${() => (this.dragged = 0)}
        @pointermove=${this.onDrag}
        @click=${{ handleEvent: this.onClick, capture: true }}
      >
        ${drawing}
      </div>
      <div class="actions">
        ${action('Zoom in', () => this.by(kStep), most)}${action('Zoom out', () => this.by(1 / kStep), least)}
        <span class="note">${note}</span>
      </div>
    </div>`;
  }
}
