import { LitElement, nothing, type PropertyDeclarations } from 'lit';

export type Point = readonly [x: number, y: number];

const kArrows: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The way that an arrow key points on the screen. */
export const arrowOf = ({ key }: KeyboardEvent): Point | undefined => kArrows[key];

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * A finger on a slider or a drawing surface does not scroll the page. `touch-action` is not enough: it does nothing
 * on an SVG shape, and Chromium still takes a quick stroke for a fling, which swallows the next tap.
 */
function holdPageStill(event: TouchEvent): void {
  if (event.cancelable && (event.target as Element).closest('.drawable, [role=slider]'))
    event.preventDefault();
}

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

  /** Paper has its own width, and leaves no time to draw again. A view box lets the drawing shrink to it. */
  private readonly fitPaper = (): void => {
    for (const drawing of this.querySelectorAll<SVGSVGElement>('svg:not([viewBox])')) {
      drawing.setAttribute('viewBox', `0 0 ${drawing.width.baseVal.value} ${drawing.height.baseVal.value}`);
      addEventListener('afterprint', () => drawing.removeAttribute('viewBox'), { once: true });
    }
  };

  protected abstract draw(scene: Scene, width: number): unknown;

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add('view');
    this.addEventListener('touchstart', holdPageStill, { passive: false });
    this.observer.observe(this);
    addEventListener('beforeprint', this.fitPaper);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.observer.disconnect();
    removeEventListener('beforeprint', this.fitPaper);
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
