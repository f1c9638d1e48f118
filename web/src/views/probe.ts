import type { LitElement, ReactiveController } from 'lit';

import { pointerAt } from './pen';
import type { Point } from './view';

/** The tooltip of a drawing with too many marks to give each its own. It is kept fresh as the drawing changes. */
export class Probe implements ReactiveController {
  private at: Point | undefined;

  constructor(
    private readonly host: LitElement,
    private readonly tipAt: (at: Point) => string,
  ) {
    host.addController(this);
  }

  readonly point = (event: PointerEvent): void => {
    this.at = pointerAt(event);
    this.hostUpdated();
  };

  hostUpdated(): void {
    if (this.at) this.host.querySelector('svg')?.setAttribute('data-tip', this.tipAt(this.at));
  }
}
