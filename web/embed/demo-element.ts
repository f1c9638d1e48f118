import type { Figure } from '../src/figure/figure.js';
import { kLargestSeed, kRoomStyle, kUnprinted, reserveRoom, wakeForPrinting } from '../src/figure/loading.js';

// Every docs tool has its own dark-mode switch, but all of them change the colour of text. So the theme is
// read from the inherited colour, and a hidden element's transition reports when that changes.

/** `probe` has the class "probe". Its background is the host's text colour as "color(srgb r g b)". */
function hostTheme(probe: Element): 'light' | 'dark' {
  const channels = getComputedStyle(probe).backgroundColor.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  const [red = 0, green = 0, blue = 0] = channels.map(Number);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 ? 'dark' : 'light';
}

export const kAttributes = [
  'lesson',
  'state',
  'seed',
  'data',
  'model',
  'theme',
  'autoplay',
  'controls',
  'loading',
];

// A figure has no width of its own. The empty grid gives it a least and a best one, for a parent that shrinks to fit.
const kStyle = `
  :host { display: block; position: relative; }
  :host([hidden]) { display: none; }
  :host::before { content: ''; display: grid; grid-template-columns: minmax(280px, 900px); overflow: hidden; }
  .room { direction: ltr; white-space: normal; }
  [role='alert'] { padding: 1em; border: 1px solid; border-radius: 0.5em; overflow-wrap: anywhere; }
  @media print { .waiting::before { content: '${kUnprinted}'; } }
  ${kRoomStyle}
  .probe { position: absolute; background-color: color-mix(in srgb, currentColor 100%, black); transition: color 1ms; }`;

function box(className: string): HTMLElement {
  return Object.assign(document.createElement('div'), { className });
}

/** It takes the focus, so that Tab comes to a figure that has yet to load. */
function placeholder(): HTMLElement {
  return Object.assign(box('waiting'), { tabIndex: 0, role: 'group', ariaLabel: 'A figure, loading' });
}

async function loadFigure(lesson: string, seed: string | null): Promise<Figure> {
  if (seed && !(/^\s*\d+\s*$/.test(seed) && Number(seed) <= kLargestSeed)) {
    throw new Error(`the seed "${seed}" is not a whole number from 0 to ${kLargestSeed}`);
  }
  const { createFigure, lessonNames } = await import('../src/lessons.js');
  const name = lessonNames.find((known) => known === lesson);
  if (!name) throw new Error(`there is no lesson "${lesson}". Choose from ${lessonNames.join(', ')}`);
  return createFigure(name);
}

/** A function, since a server has no HTMLElement to extend. */
export function demoElement(): CustomElementConstructor {
  return class ArcutDemo extends HTMLElement {
    static observedAttributes = kAttributes;
    static readonly #connected = new Set<ArcutDemo>();

    static {
      wakeForPrinting(
        () => this.#connected.forEach((demo) => demo.#wake()),
        () => [...this.#connected].every((demo) => demo.#ready),
      );
    }

    readonly #root = this.attachShadow({ mode: 'open' });
    readonly #probe = box('probe');
    readonly #room = box('');
    readonly #nearViewport = new IntersectionObserver((entries) => this.#approach(entries), {
      rootMargin: '200px',
    });
    #figure?: Figure;
    #loading?: Promise<Figure>;
    #eager = false;

    constructor() {
      super();
      // Unlike a <style> tag, a constructed sheet passes a strict Content-Security-Policy.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(kStyle);
      this.#root.adoptedStyleSheets = [sheet];
      this.#probe.addEventListener('transitionend', () => this.#applyTheme());
      this.#root.append(this.#room, this.#probe);
      this.#reserve();
    }

    /** The figure's state now, in the form that the `state` attribute takes. */
    get currentState(): string {
      return this.#figure?.currentState ?? this.#initialState();
    }

    connectedCallback(): void {
      ArcutDemo.#connected.add(this);
      this.#watch();
    }

    disconnectedCallback(): void {
      ArcutDemo.#connected.delete(this);
      this.#nearViewport.disconnect();
      // A router may keep the old page's elements, so the figure is let go unless this was only a move.
      queueMicrotask(() => {
        if (!this.isConnected) this.#restart();
      });
    }

    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
      if (name === 'theme') this.#applyTheme();
      else if (name === 'loading') this.#watch();
      else if (before !== after) this.#restart();
    }

    get #lesson(): string {
      return this.getAttribute('lesson') ?? 'training';
    }

    get #ready(): boolean {
      return this.#room.querySelector('[pending], [aria-busy=true]') === null;
    }

    #restart(): void {
      this.#figure = this.#loading = undefined;
      this.#eager = false;
      this.#reserve();
      this.#watch();
    }

    #reserve(): void {
      reserveRoom(this.#room, this.#lesson);
      this.#show(placeholder(), { pending: true });
    }

    /** The observer always reports once, so an eager figure loads only when all of its attributes have been set. */
    #watch(): void {
      this.#nearViewport.disconnect();
      if (this.isConnected) this.#nearViewport.observe(this);
    }

    /** Loads and computes the figure wherever it is. */
    #wake(): void {
      this.#eager = true;
      if (this.#figure) this.#figure.eager = true;
      if (!this.#loading) void this.#load();
    }

    #approach(entries: IntersectionObserverEntry[]): void {
      if (this.getAttribute('loading') === 'eager') this.#wake();
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.#applyTheme(); // a hidden element has no transitions, so it can have missed a switch
      if (!this.#loading) void this.#load();
    }

    async #load(): Promise<void> {
      const loading = (this.#loading = loadFigure(this.#lesson, this.getAttribute('seed')));
      try {
        const figure = await loading;
        if (loading !== this.#loading) return;
        this.#figure = this.#configure(figure);
        this.#applyTheme();
        this.#show(figure, { pending: true });
      } catch (error) {
        if (loading === this.#loading) this.#fail(error instanceof Error ? error.message : String(error));
      }
    }

    #initialState(): string {
      const state = new URLSearchParams(this.getAttribute('state') ?? '');
      const seed = this.getAttribute('seed');
      if (seed) state.set('seed', seed);
      return state.toString();
    }

    #configure(figure: Figure): Figure {
      const [data, model, autoplay, controls] = ['data', 'model', 'autoplay', 'controls'].map((name) =>
        this.getAttribute(name),
      );
      figure.state = this.#initialState();
      figure.eager = this.#eager;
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
      this.#show(alert, { pending: false });
      this.dispatchEvent(
        new CustomEvent('arcut-error', { detail: { message }, bubbles: true, composed: true }),
      );
    }

    #show(content: HTMLElement, { pending }: { pending: boolean }): void {
      const focused = this.#root.activeElement?.matches('.waiting');
      content.toggleAttribute('pending', pending);
      this.#room.replaceChildren(content);
      if (focused) content.focus();
    }
  };
}
