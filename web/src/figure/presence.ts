import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Whether an element can be seen: on screen, in a tab that is showing. */
export class Presence implements ReactiveController {
  visible = false;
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

  /** Also ends when the element is removed, so that its work can wind up. */
  readonly wait = async (): Promise<void> => {
    if (!this.visible && this.host.isConnected) await new Promise<void>((wake) => this.waiting.push(wake));
  };

  private readonly refresh = (): void => {
    this.visible = this.intersecting && !document.hidden;
    this.changed(this.visible);
    if (this.visible || !this.host.isConnected) for (const wake of this.waiting.splice(0)) wake();
  };
}
