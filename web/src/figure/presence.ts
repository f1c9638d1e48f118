import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Whether an element can be seen: on screen, in a tab that is showing. */
export class Presence implements ReactiveController {
  private intersecting = false;
  private waiting: (() => void)[] = [];

  private readonly observer = new IntersectionObserver((entries) => {
    this.intersecting = entries.at(-1)?.isIntersecting ?? false;
    this.refresh();
  });

  constructor(
    private readonly host: ReactiveControllerHost & Element & { eager: boolean },
    private readonly changed: (visible: boolean) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.observer.observe(this.host);
    document.addEventListener('visibilitychange', this.refresh);
  }

  hostDisconnected(): void {
    this.observer.disconnect();
    document.removeEventListener('visibilitychange', this.refresh);
    this.intersecting = false;
    this.refresh();
  }

  hostUpdated(): void {
    this.release();
  }

  readonly wait = async (): Promise<void> => {
    if (!this.mayWork) await new Promise<void>((wake) => this.waiting.push(wake));
  };

  /** Work goes on in a hidden tab. A removed element's work must also run, so that it can see that it is cancelled. */
  private get mayWork(): boolean {
    return this.intersecting || this.host.eager || !this.host.isConnected;
  }

  private release(): void {
    if (this.mayWork) for (const wake of this.waiting.splice(0)) wake();
  }

  readonly refresh = (): void => {
    this.changed(this.intersecting && !document.hidden);
    this.release();
  };
}
