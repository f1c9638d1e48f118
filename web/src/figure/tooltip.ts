import { clamp } from './format';

const kGap = 14;

/** Shows the `data-tip` of whatever the pointer or the focus is on, and follows it as the figure redraws. */
export class Tooltip {
  private subject: Element | null = null;

  constructor(private readonly root: () => ParentNode) {}

  readonly point = (event: Event): void => {
    this.subject = (event.target as Element).closest('[data-tip]');
    const tip = this.refresh();
    if (!this.subject || !tip?.parentElement) return;
    const frame = tip.parentElement.getBoundingClientRect();
    const box = this.subject.getBoundingClientRect();
    const [x, y] =
      event instanceof PointerEvent ? [event.clientX, event.clientY] : [box.x + box.width / 2, box.y];
    tip.style.left = `${clamp(x - frame.x - tip.offsetWidth / 2, 4, frame.width - tip.offsetWidth - 4)}px`;
    tip.style.top = `${Math.max(0, y - frame.y - tip.offsetHeight - kGap)}px`;
  };

  /** A finger leaves as soon as it has tapped, and its tip should stay. */
  readonly leave = (event: PointerEvent): void => {
    if (event.pointerType !== 'touch') this.hide();
  };

  readonly hide = (): void => {
    this.subject = null;
    this.refresh();
  };

  refresh(): HTMLElement | null {
    const tip = this.root().querySelector<HTMLElement>('.tip');
    if (!tip) return null;
    tip.textContent = (this.subject?.isConnected ? this.subject.getAttribute('data-tip') : '') ?? '';
    tip.hidden = tip.textContent === '';
    return tip;
  }
}
