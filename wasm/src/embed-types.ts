// The types of `arcut/embed`, which defines the element <arcut-demo>. docs/guides/embedding.md describes it.

export interface ArcutDemoElement extends HTMLElement {
  /** What the attribute `state` takes to show the figure as it is now. */
  readonly currentState: string;
}

declare global {
  interface HTMLElementTagNameMap {
    'arcut-demo': ArcutDemoElement;
  }

  // The events bubble, so they can be heard on any element and on the document.
  interface GlobalEventHandlersEventMap {
    'arcut-step': CustomEvent<{ step: number; description: string }>;
    'arcut-change': CustomEvent<{ state: string; omitted: string }>;
    'arcut-done': CustomEvent<Record<string, never>>;
    'arcut-error': CustomEvent<{ message: string }>;
  }
}
