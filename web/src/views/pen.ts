// Drawing by pointer or by keyboard: the arrow keys move, and Enter or Space puts the pen down and lifts it.
import { nothing, svg, type ReactiveControllerHost } from 'lit';

import { clamp } from '../figure/format';
import { onArrow, pressOnKey } from './gestures';
import { pointerAt, type Point } from './view';

/**
 * Gets the stroke so far, in the unit square, each time it grows and once more when it ends. A stroke that the
 * browser takes over, as for a scroll, ends with no points.
 */
export type Draw = (stroke: readonly Point[], ended: boolean) => void;

const kKeyStep = 0.025;
const kLeastMove = 0.008;

export class Pen {
  private stroke: Point[] | undefined;
  private keyboardAt: Point | undefined;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly receiver: () => Draw | undefined,
  ) {}

  /** A surface to lay over a drawing. With `taps`, a key press is a whole stroke. */
  surface(label: string, width: number, height: number, taps = false): unknown {
    if (!this.receiver()) return nothing;
    const [x = 0, y = 0] = this.keyboardAt ?? [];
    const hint = taps ? 'Enter acts there' : 'Enter puts the pen down or lifts it';
    // An outline would be clipped, and no one colour shows on every picture, so the focus ring is drawn too.
    const marks = (tone: string, stroke: number): unknown =>
      svg`<g class="pen inert ${tone}">
        <rect class="line unscaled" stroke-width=${2 * stroke} width=${width} height=${height} />
        <circle class="line unscaled" stroke-width=${stroke} cx=${x * width} cy=${y * height} r=${width / 40} />
      </g>`;
    const onKey = (event: KeyboardEvent): void => {
      onArrow((way) => this.moveByKey(way))(event);
      pressOnKey(() => this.pressByKey(taps))(event);
    };
    return svg`<rect class="target canvas" width=${width} height=${height} tabindex="0" role="application"
        aria-label="${label}. Arrow keys move; ${hint}." @pointerdown=${this.press} @pointermove=${this.drag}
        @pointerup=${this.release} @pointercancel=${this.abandon} @focus=${this.enter} @blur=${this.leave}
        @keydown=${onKey} />
      ${this.keyboardAt ? [marks('paper', 5), marks('ink', 2.5)] : nothing}`;
  }

  private extend(point: Point): void {
    const last = this.stroke?.at(-1);
    if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < kLeastMove) return;
    this.stroke = [...(this.stroke ?? []), point];
    this.receiver()?.(this.stroke, false);
  }

  private readonly press = (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    const surface = event.currentTarget as SVGElement;
    surface.setPointerCapture(event.pointerId);
    // A finger's drag moves no focus, and the keys for Undo need it.
    surface.focus({ preventScroll: true });
    this.leave();
    this.extend(pointerAt(event));
  };

  private readonly drag = (event: PointerEvent): void => {
    if (this.stroke && !this.keyboardAt && event.isPrimary) this.extend(pointerAt(event));
  };

  private readonly release = (event: PointerEvent): void => {
    if (event.isPrimary) this.lift();
  };

  private readonly lift = (): void => {
    const { stroke } = this;
    this.stroke = undefined;
    if (stroke) this.receiver()?.(stroke, true);
  };

  private readonly abandon = (): void => {
    this.stroke &&= [];
    this.lift();
  };

  private readonly enter = ({ target }: Event): void => {
    if ((target as Element).matches(':focus-visible')) this.moveByKey([0, 0]);
  };

  private readonly leave = (): void => {
    this.lift();
    this.keyboardAt = undefined;
    this.host.requestUpdate();
  };

  private moveByKey([right, down]: Point): void {
    const [x, y] = this.keyboardAt ?? [0.5, 0.5];
    this.keyboardAt = [clamp(x + right * kKeyStep, 0, 1), clamp(y + down * kKeyStep, 0, 1)];
    if (this.stroke) this.extend(this.keyboardAt);
    this.host.requestUpdate();
  }

  private pressByKey(taps: boolean): void {
    const wasDown = this.stroke !== undefined;
    this.extend((this.keyboardAt ??= [0.5, 0.5]));
    if (wasDown || taps) this.lift();
    this.host.requestUpdate();
  }
}
