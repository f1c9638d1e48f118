import { LitElement, nothing, svg, type PropertyDeclarations, type TemplateResult } from 'lit';
import { html as staticHtml, unsafeStatic } from 'lit/static-html.js';

import { clamp } from '../figure/format';
import { define } from '../figure/loading';
import { holdPageStill } from './gestures';

export type Point = readonly [x: number, y: number];

/** Where the pointer is in the element that listens, in the unit square. */
export function pointerAt(event: PointerEvent): Point {
  const { x, y, width, height } = (event.currentTarget as Element).getBoundingClientRect();
  return [clamp((event.clientX - x) / width, 0, 1), clamp((event.clientY - y) / height, 0, 1)];
}

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** Tints the two sides of a cut. */
export const tintSides = (path: string, width: number, height: number): TemplateResult =>
  svg`<rect class="tint off" width=${width} height=${height} />
    <path class="solid paper" fill-rule="evenodd" d=${path} /><path class="tint on" fill-rule="evenodd" d=${path} />`;

/** Keeps a result for as long as what it was made from stays the same. */
export class Latest<Value> {
  private kept: { sources: readonly unknown[]; value: Value } | undefined;

  of(sources: readonly unknown[], make: () => Value): Value {
    if (!this.kept?.sources.every((source, i) => source === sources[i]))
      this.kept = { sources, value: make() };
    return this.kept.value;
  }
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

  private pointedAt: Point | undefined;

  protected abstract draw(scene: Scene, width: number): unknown;
  /** The tooltip of a drawing with too many marks to give each its own. It is kept fresh as the drawing changes. */
  protected tipAt?(at: Point): string;

  /** Measures and draws at once, where there is no time to wait for the observer. */
  drawNow(): void {
    this.width = this.clientWidth;
    this.performUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add('view');
    this.addEventListener('touchstart', holdPageStill, { passive: false });
    for (const type of ['pointerdown', 'pointermove'] as const) this.addEventListener(type, this.point);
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

  protected override updated(): void {
    this.showTip();
  }

  private readonly point = (event: PointerEvent): void => {
    this.pointedAt = this.tipAt && pointerAt(event);
    this.showTip();
  };

  private showTip(): void {
    const tip = this.pointedAt && this.tipAt?.(this.pointedAt);
    if (tip !== undefined) this.querySelector('svg')?.setAttribute('data-tip', tip);
  }

  protected override render(): unknown {
    return this.width ? this.draw(this.scene, this.width) : nothing;
  }
}

/** Registers a view as the element `arcut-NAME`, and returns the function that shows a scene in it. */
export function viewOf<Scene>(
  name: string,
  element: new () => View<Scene>,
): (scene: Scene) => TemplateResult {
  define(`arcut-${name}`, element);
  const tag = unsafeStatic(`arcut-${name}`);
  return (scene) => staticHtml`<${tag} .scene=${scene}></${tag}>`;
}

class SizedView extends View<(width: number) => unknown> {
  protected draw = (scene: this['scene'], width: number): unknown => scene(width);
}

/** A drawing that keeps no state is only a function of its width. */
export const sized = viewOf('drawing', SizedView);
