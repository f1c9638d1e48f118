// For the figures `flow` and `matrix-game` alone, so that no other downloads it.
import { css } from 'lit';

export const editorStyles = css`
  .editor {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 8px;
    min-height: 36px;
  }
  .editor > :last-child {
    flex: none;
  }
  .editor .actions {
    min-height: 32px;
    font-size: 13px;
  }
  .editor input {
    width: 112px;
  }
  .view g:focus:not(:focus-visible) {
    outline: none;
  }
  .view .node.drawable {
    cursor: grab;
  }

  .scrolls.numbers {
    max-height: none;
  }
  .numbers table {
    border-spacing: 2px;
    font-size: 13px;
    white-space: nowrap;
  }
  .numbers :is(td, th) {
    position: relative;
    height: 32px;
    padding: 0 6px;
    font-weight: 400;
    text-align: center;
  }
  .numbers th[scope='row'] {
    text-align: right;
  }
  .numbers .strong {
    font-weight: 700 !important;
  }
  .numbers span {
    position: relative;
  }
  .numbers :is(svg, input) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  /* The text under a field gives the column its width, and is what a saved picture shows. */
  .numbers td:has(input) {
    min-width: 46px;
    font-size: 16px;
  }
  .numbers span:has(+ input) {
    visibility: hidden;
  }
  .numbers input[type='text'] {
    padding: 0;
    border-color: var(--rule);
    background: none;
    text-align: center;
    outline-offset: -2px;
  }
  .numbers th input[type='text'] {
    border-color: transparent;
  }
  .numbers th input:not(:focus) {
    font-size: inherit;
  }
  .numbers button {
    width: 28px;
    border-radius: 6px;
    color: var(--muted);
    font-size: 16px;
  }
  .numbers button:hover {
    background: var(--wash);
  }

  @container (max-width: 620px) {
    .editor {
      min-height: 76px;
    }
    .numbers :is(td, th) {
      padding: 0 3px;
    }
  }
`;
