import type { createFigure } from '../src/lessons.js';
import { ATTRIBUTES } from './attributes.js';
import { hostTheme, PROBE_STYLE } from './host-theme.js';

type Figure = Awaited<ReturnType<typeof createFigure>>;

// An element that waits takes a figure's room, or all of a page's would be in view at once.
const STYLE = `
  :host { display: block; position: relative; }
  :host([hidden]) { display: none; }
  .waiting { min-height: 30rem; }
  [role='alert'] { padding: 1em; border: 1px solid; border-radius: 0.5em; overflow-wrap: anywhere; }
  ${PROBE_STYLE}`;

function box(className: string): HTMLElement {
  return Object.assign(document.createElement('div'), { className });
}

/** It takes the focus, so that Tab comes to a figure that has yet to load. */
function placeholder(): HTMLElement {
  return Object.assign(box('waiting'), { tabIndex: 0, role: 'group', ariaLabel: 'A figure, loading' });
}

async function loadFigure(lesson: string): Promise<Figure> {
  const { createFigure, lessonNames } = await import('../src/lessons.js');
  const name = lessonNames.find((known) => known === lesson);
  if (!name) throw new Error(`there is no lesson "${lesson}". Choose from ${lessonNames.join(', ')}`);
  return createFigure(name);
}

/** A function, since a server has no HTMLElement to extend. */
export function demoElement(): CustomElementConstructor {
  return class ArcutDemo extends HTMLElement {
    static observedAttributes = ATTRIBUTES;

    readonly #root = this.attachShadow({ mode: 'open' });
    readonly #probe = box('probe');
    readonly #nearViewport = new IntersectionObserver((entries) => this.#approach(entries), {
      rootMargin: '200px',
    });
    #figure?: Figure;
    #loading?: Promise<Figure>;

    constructor() {
      super();
      // Unlike a <style> tag, a constructed sheet passes a strict Content-Security-Policy.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
      this.#root.adoptedStyleSheets = [sheet];
      this.#probe.addEventListener('transitionend', () => this.#applyTheme());
      this.#show(placeholder());
    }

    /** The figure's state now, in the form that the `state` attribute takes. */
    get currentState(): string {
      return this.#figure?.currentState ?? this.#initialState();
    }

    connectedCallback(): void {
      this.#nearViewport.observe(this);
    }

    disconnectedCallback(): void {
      this.#nearViewport.disconnect();
      // A router may keep the old page's elements, so the figure is let go unless this was only a move.
      queueMicrotask(() => {
        if (!this.isConnected) this.#restart();
      });
    }

    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
      if (name === 'theme') this.#applyTheme();
      else if (before !== after && this.#loading) this.#restart();
    }

    #restart(): void {
      this.#figure = this.#loading = undefined;
      this.#show(placeholder());
      this.#nearViewport.disconnect();
      if (this.isConnected) this.#nearViewport.observe(this);
    }

    #approach(entries: IntersectionObserverEntry[]): void {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.#applyTheme(); // a hidden element has no transitions, so it can have missed a switch
      if (!this.#loading) void this.#load();
    }

    async #load(): Promise<void> {
      const loading = (this.#loading = loadFigure(this.getAttribute('lesson') ?? 'training'));
      try {
        const figure = await loading;
        if (loading !== this.#loading) return;
        this.#figure = this.#configure(figure);
        this.#applyTheme();
        this.#show(figure);
      } catch (error) {
        if (loading === this.#loading) this.#fail(error instanceof Error ? error.message : String(error));
      }
    }

    #initialState(): string {
      const state = new URLSearchParams(this.getAttribute('state') ?? '');
      const seed = this.getAttribute('seed');
      if (seed !== null) state.set('seed', seed);
      return state.toString();
    }

    #configure(figure: Figure): Figure {
      const [data, model, autoplay, controls] = ['data', 'model', 'autoplay', 'controls'].map((name) =>
        this.getAttribute(name),
      );
      figure.state = this.#initialState();
      if (data) figure.data = data;
      if (model) figure.model = model;
      if (autoplay !== null) figure.autoplay = autoplay !== 'false';
      if (controls !== null) figure.controls = controls.split(/[\s,]+/) as Figure['controls'];
      return figure;
    }

    #applyTheme(): void {
      if (!this.#figure) return;
      const theme = this.getAttribute('theme');
      this.#figure.theme = theme === 'light' || theme === 'dark' ? theme : hostTheme(this.#probe);
    }

    #fail(message: string): void {
      const alert = box('');
      alert.role = 'alert';
      alert.textContent = `This figure could not be loaded: ${message}`;
      this.#show(alert);
      this.dispatchEvent(
        new CustomEvent('arcut-error', { detail: { message }, bubbles: true, composed: true }),
      );
    }

    #show(content: HTMLElement): void {
      const focused = this.#root.activeElement?.matches('.waiting');
      this.#root.replaceChildren(this.#probe, content);
      if (focused) content.focus();
    }
  };
}
