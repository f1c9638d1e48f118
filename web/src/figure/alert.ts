import type { LitElement, ReactiveController } from 'lit';

// An error follows the row that holds its control. A row of the first kind may hold rows of the second.
const kOuterRows = '.settings, .bar, .editor, details .field';
const kRows = '.actions, .scrolls, .sheet, .drop, .view';

/** Shows a figure's error beside the control that the reader last used, or else above the drawing. */
export class Alert implements ReactiveController {
  message = '';
  /** The rows of the control that was last used, and of the one that the message is about. */
  private used: Element | null = null;
  private row: Element | null = null;
  private readonly box = Object.assign(document.createElement('p'), { className: 'error unexported' });

  constructor(private readonly host: LitElement) {
    host.addController(this);
    this.box.setAttribute('role', 'alert');
  }

  watch(root: EventTarget): void {
    const use = ({ target }: Event): void => {
      this.used = (target as Element).closest(kOuterRows) ?? (target as Element).closest(kRows);
    };
    for (const type of ['click', 'change', 'drop']) root.addEventListener(type, use, true);
  }

  show(message: string): void {
    this.message = message;
    this.row = this.used;
    this.box.remove();
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    const { box, row, host, message } = this;
    if (!message || box.isConnected) return;
    box.textContent = message;
    if (row?.isConnected) row.after(box);
    else host.renderRoot.querySelector('.leading, .stage')?.before(box);
    // Work that fails while the reader is elsewhere must not pull them back.
    if (row && host.hasAttribute('active')) box.scrollIntoView({ block: 'nearest' });
  }
}
