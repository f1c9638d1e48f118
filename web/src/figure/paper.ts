// Paper and saved pictures cannot scroll, play or be pressed, so a figure is laid out differently for them.
import type { ReactiveController, ReactiveElement } from 'lit';

import type { View } from '../views/view';
import { kPrintComing } from './loading';
import type { Player } from './player';
import type { Presence } from './presence';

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

/** A browser prints as soon as `beforeprint` returns, so nothing here may wait. */
export class Paper implements ReactiveController {
  /** Whether the reader or a state has chosen what is on show. Any other figure prints its last step. */
  keepsStep = false;
  private restore: (() => void) | undefined;

  constructor(
    private readonly host: ReactiveElement & { drawNow(): void },
    private readonly player: Player<unknown>,
    private readonly presence: Presence,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    for (const [type, listener] of Object.entries(this.listeners)) addEventListener(type, listener);
  }

  hostDisconnected(): void {
    for (const [type, listener] of Object.entries(this.listeners)) removeEventListener(type, listener);
  }

  private readonly listeners = {
    [kPrintComing]: () => this.park(),
    beforeprint: () => (this.restore ??= this.layOut()),
    afterprint: () => {
      this.restore?.();
      this.restore = undefined;
      this.presence.refresh();
    },
  };

  private park(): void {
    this.player.suspend(true);
    this.host.drawNow();
  }

  private layOut(): () => void {
    const { host, player } = this;
    // The figure keeps its height on the screen, so that the page behind the dialog does not scroll.
    host.style.height = `${host.offsetHeight}px`;
    host.toggleAttribute('paper', true);
    this.park();
    // If the last step needs the solver, there is no time for it, and the step that was playing is printed.
    if (host.getAttribute('aria-busy') === 'true') this.presence.refresh();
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
