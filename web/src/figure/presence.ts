// Where a figure is: on screen, where it plays and computes; off screen, where it waits; or on paper. Paper and saved
// pictures cannot scroll, play or be pressed, so a figure is laid out differently for them.
import type { ReactiveController, ReactiveElement } from 'lit';

import type { View } from '../views/view';
import { kPrintComing } from './loading';
import type { Player } from './player';

// A taller stage would not fit on one page with its words, so moving it to the next would only leave a gap.
const kTallestUnbroken = 820;

function redraw(stage: HTMLElement): void {
  for (const view of stage.querySelectorAll<View<unknown>>('.view')) view.drawNow();
}

/** Hides a stage's controls, and shows whatever had scrolled out of view. It returns the way back. */
export function unfold(stage: HTMLElement): () => void {
  const panes = [...stage.querySelectorAll<HTMLElement>('.scrolls, .sheet')];
  const scrolled = panes.map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  stage.classList.add('unfolded');
  redraw(stage);
  // The style sheet gives more room to a pane that spills, and shrinks it on paper if that is not enough.
  for (const pane of panes) pane.toggleAttribute('spills', pane.scrollWidth > pane.clientWidth + 1);
  redraw(stage);
  for (const pane of panes) pane.style.setProperty('--fit', String(pane.clientWidth / pane.scrollWidth));
  return () => {
    stage.classList.remove('unfolded');
    for (const pane of panes) pane.removeAttribute('spills');
    redraw(stage);
    panes.forEach((pane, i) => pane.scrollTo(scrolled[i][0], scrolled[i][1]));
  };
}

export class Presence implements ReactiveController {
  /** Whether the reader or a state has chosen what is on show. Any other figure prints its last step. */
  keepsStep = false;
  private intersecting = false;
  private readonly waiting: (() => void)[] = [];
  private connection: AbortController | undefined;
  private restore: (() => void) | undefined;

  private readonly observer = new IntersectionObserver((entries) => {
    this.intersecting = entries.at(-1)?.isIntersecting ?? false;
    this.refresh();
  });

  constructor(
    private readonly host: ReactiveElement & { eager: boolean; drawNow(): void },
    private readonly player: Player<unknown>,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    const { signal } = (this.connection = new AbortController());
    const on = (type: string, listener: () => unknown): void => addEventListener(type, listener, { signal });
    this.observer.observe(this.host);
    on('visibilitychange', () => this.refresh());
    on(kPrintComing, () => this.park());
    on('beforeprint', () => (this.restore ??= this.layOut()));
    on('afterprint', () => {
      this.restore?.();
      this.restore = undefined;
      this.refresh();
    });
  }

  hostDisconnected(): void {
    this.observer.disconnect();
    this.connection?.abort();
    this.intersecting = false;
    this.refresh();
  }

  hostUpdated(): void {
    if (this.mayWork) for (const wake of this.waiting.splice(0)) wake();
  }

  async wait(): Promise<void> {
    if (!this.mayWork) await new Promise<void>((wake) => this.waiting.push(wake));
  }

  /** Work goes on in a hidden tab. A removed element's work must also run, so that it can see that it is cancelled. */
  private get mayWork(): boolean {
    return this.intersecting || this.host.eager || !this.host.isConnected;
  }

  private refresh(): void {
    const visible = this.intersecting && !document.hidden;
    this.host.toggleAttribute('active', visible);
    this.player.suspend(!visible);
    this.hostUpdated();
  }

  private park(): void {
    this.player.suspend(true);
    this.host.drawNow();
  }

  /** A browser prints as soon as `beforeprint` returns, so nothing here may wait. */
  private layOut(): () => void {
    const { host, player } = this;
    // The figure keeps its height on the screen, so that the page behind the dialog does not scroll.
    host.style.height = `${host.offsetHeight}px`;
    host.toggleAttribute('paper', true);
    this.park();
    // If the last step needs the solver, there is no time for it, and the step that was playing is printed.
    if (host.getAttribute('aria-busy') === 'true') this.refresh();
    const { index } = player;
    const skips = !this.keepsStep && player.complete && !player.playing;
    if (skips) player.seek(Infinity);
    host.drawNow();
    const stage = host.renderRoot.querySelector<HTMLElement>('.stage');
    const fold = stage && unfold(stage);
    if (stage && stage.offsetHeight <= kTallestUnbroken) host.style.breakInside = 'avoid';
    // Where the paper is narrower than the figure, a view box lets a drawing shrink to it.
    const drawings = host.renderRoot.querySelectorAll<SVGSVGElement>('.view svg:not([viewBox])');
    for (const drawing of drawings) {
      drawing.setAttribute('viewBox', `0 0 ${drawing.width.baseVal.value} ${drawing.height.baseVal.value}`);
    }
    return () => {
      for (const drawing of drawings) drawing.removeAttribute('viewBox');
      host.removeAttribute('paper');
      if (skips) player.seek(index);
      host.drawNow();
      fold?.();
      host.style.height = host.style.breakInside = '';
    };
  }
}
