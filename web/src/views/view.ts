import { LitElement, nothing, type PropertyDeclarations } from 'lit';

export type Point = readonly [x: number, y: number];

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * A drawing laid out in real pixels, so that its text is one size at any width. It renders into its figure's
 * shadow root and shares the styles there.
 */
export abstract class View<Scene> extends LitElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false }, width: { state: true } };
  declare scene: Scene;
  declare protected width: number | undefined;

  private readonly observer = new ResizeObserver(() => {
    // A new width changes the height, which an observer may not do while it reports.
    requestAnimationFrame(() => (this.width = this.clientWidth));
  });

  protected abstract draw(scene: Scene, width: number): unknown;

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add('view');
    this.observer.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.observer.disconnect();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override willUpdate(): void {
    this.width ??= this.clientWidth;
  }

  protected override render(): unknown {
    return this.width ? this.draw(this.scene, this.width) : nothing;
  }
}
