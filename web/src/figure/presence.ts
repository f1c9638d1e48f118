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
    private readonly host: ReactiveControllerHost & Element,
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

  /** Until the element is on screen, or removed so that its work can wind up. Work goes on in a hidden tab. */
  readonly wait = async (): Promise<void> => {
    if (!this.intersecting && this.host.isConnected)
      await new Promise<void>((wake) => this.waiting.push(wake));
  };

  private readonly refresh = (): void => {
    this.changed(this.intersecting && !document.hidden);
    if (this.intersecting || !this.host.isConnected) for (const wake of this.waiting.splice(0)) wake();
  };
}
