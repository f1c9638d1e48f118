import type { LitElement } from 'lit';

import { clamp } from './format';

const kGap = 14;

/** Shows the `data-tip` of whatever the pointer or the focus is on, and follows it as the figure redraws. */
export class Tooltip {
  private subject: Element | null = null;
  /** Where in the shell the tip points. */
  private anchor = { x: 0, y: 0 };

  constructor(private readonly host: LitElement) {}

  /** The views in a figure redraw after the figure does, each in its own time. */
  watch(root: Node): void {
    const changes = { subtree: true, childList: true, attributeFilter: ['data-tip'] };
    new MutationObserver(() => this.refresh()).observe(root, changes);
  }

  readonly point = (event: Event): void => {
    this.subject = (event.target as Element).closest('[data-tip]');
    if (this.subject) {
      const shell = (event.currentTarget as Element).getBoundingClientRect();
      const box = this.subject.getBoundingClientRect();
      const [x, y] =
        event instanceof PointerEvent ? [event.clientX, event.clientY] : [box.x + box.width / 2, box.y];
      // The host page may have scaled the figure, as slides do.
      const scale = shell.width / this.host.offsetWidth;
      this.anchor = { x: (x - shell.x) / scale, y: (y - shell.y) / scale };
    }
    this.refresh();
  };

  /** A finger leaves as soon as it has tapped, and its tip should stay. */
  readonly leave = (event: PointerEvent): void => {
    if (event.pointerType !== 'touch') this.hide();
  };

  readonly hide = (): void => {
    this.subject = null;
    this.refresh();
  };

  private refresh(): void {
    const tip = this.host.renderRoot.querySelector<HTMLElement>('.tip');
    if (!tip) return;
    const text = (this.subject?.isConnected ? this.subject.getAttribute('data-tip') : '') ?? '';
    // Writing the same text again would wake the observer for ever.
    if (tip.textContent !== text) tip.textContent = text;
    tip.hidden = text === '';
    if (tip.hidden) return;
    const { x, y } = this.anchor;
    tip.style.left = `${clamp(x - tip.offsetWidth / 2, 4, this.host.clientWidth - tip.offsetWidth - 4)}px`;
    tip.style.top = `${Math.max(0, y - tip.offsetHeight - kGap)}px`;
  }
}
