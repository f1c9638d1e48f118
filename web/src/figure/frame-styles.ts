import { css } from 'lit';

export const frameStyles = css`
  :host {
    display: block;
    container-type: inline-size;
    color-scheme: light dark;
  }
  :host([theme='light']) {
    color-scheme: light;
  }
  :host([theme='dark']) {
    color-scheme: dark;
  }
  * {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  :focus-visible {
    outline: 2px solid var(--on);
    outline-offset: 2px;
  }

  .frame {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 16px;
    padding: 20px;
    border: 1px solid var(--rule);
    border-radius: 14px;
    background: var(--paper);
    color: var(--ink);
    font: 400 14px/1.45 var(--arcut-font, system-ui, sans-serif);
    font-variant-numeric: tabular-nums;
    letter-spacing: normal;
    text-align: left;
  }
  :host(.inner) .frame {
    padding: 0;
    border: 0;
  }
  .bar:not(:has(*)) {
    display: none;
  }
  .stage,
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    align-content: start;
  }
  .columns {
    display: grid;
    gap: 16px 24px;
    grid-auto-flow: column;
    grid-auto-columns: minmax(0, 1fr);
  }
  .columns.lead {
    grid-template-columns: minmax(0, 1.55fr);
  }
  .columns.wide {
    grid-template-columns: minmax(0, 2.3fr);
  }
  .pictures {
    display: grid;
    gap: 12px;
    grid-auto-flow: column;
    grid-auto-columns: minmax(0, 1fr);
  }
  .pictures > .panel {
    grid-row: span 3;
    grid-template-rows: subgrid;
  }
  .pictures {
    grid-template-rows: auto auto 1fr;
    row-gap: 6px;
  }
  .panel {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    align-content: start;
  }
  .title {
    font-weight: 600;
    font-size: 13px;
  }
  .note,
  .legend,
  .field > span,
  .readout > span {
    color: var(--muted);
    font-size: 12px;
  }
  .waiting {
    display: grid;
    place-items: center;
    min-height: 320px;
    color: var(--muted);
  }
  .say,
  .error {
    margin: 0;
    padding: 10px 14px;
    border-radius: 8px;
    background: var(--wash);
    overflow-wrap: anywhere;
  }
  .say {
    min-height: calc(2lh + 20px);
  }
  .error {
    border-left: 3px solid var(--adversary);
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 16px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .legend li,
  .readout > span {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  .swatch {
    flex: none;
  }
  .readouts {
    display: flex;
    align-items: end;
    flex-wrap: wrap;
    gap: 4px 20px;
  }
  .readout b {
    font-size: 17px;
    font-weight: 600;
  }
  .tip {
    position: absolute;
    z-index: 1;
    width: max-content;
    max-width: 260px;
    padding: 5px 9px;
    border-radius: 6px;
    background: var(--ink);
    color: var(--paper);
    font-size: 12px;
    white-space: pre-line;
    pointer-events: none;
  }

  .settings,
  .fields,
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 10px 20px;
  }
  .actions {
    gap: 8px;
    align-items: center;
  }
  .settings {
    padding-bottom: 16px;
    border-bottom: 1px solid var(--rule);
  }
  .field {
    display: grid;
    gap: 3px;
  }
  .field b {
    color: var(--ink);
    font-weight: 600;
  }
  .field input[type='range'] {
    width: 148px;
  }
  input {
    margin: 0;
    accent-color: var(--ink);
  }
  input[type='range'] {
    height: 32px;
    cursor: pointer;
  }
  button,
  select {
    min-height: 32px;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    font-size: 13px;
    cursor: pointer;
  }
  select,
  .action {
    padding: 0 10px;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: var(--paper);
  }
  .action:hover,
  .icon:hover {
    background: var(--wash);
  }
  .action.main {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
    font-weight: 600;
  }
  .segments {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    width: fit-content;
    padding: 2px;
    border-radius: 9px;
    background: var(--wash);
  }
  .segments button {
    min-width: 30px;
    min-height: 28px;
    padding: 0 10px;
    border-radius: 7px;
    color: var(--muted);
  }
  .segments button:hover {
    color: var(--ink);
  }
  .segments [aria-pressed='true'] {
    background: var(--ink);
    color: var(--paper) !important;
  }
  .segments b {
    min-width: 22px;
    text-align: center;
    font-size: 13px;
  }
  [aria-disabled='true'],
  :disabled {
    opacity: 0.4;
    cursor: default;
  }

  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 8px 16px;
  }
  .player {
    display: flex;
    flex: 1 1 280px;
    align-items: center;
    gap: 2px;
    min-width: 0;
  }
  .player input {
    flex: 1;
    width: 0;
    margin: 0 10px;
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 34px;
    height: 34px;
    padding: 0;
    border-radius: 50%;
  }
  .icon svg {
    width: 20px;
    fill: currentColor;
  }
  .icon.play,
  .icon.pause {
    width: 40px;
    height: 40px;
    margin-right: 4px;
    background: var(--ink);
    color: var(--paper);
  }

  @container (max-width: 860px) {
    .columns.lead:has(.pictures) {
      grid-auto-flow: row;
      grid-template-columns: minmax(0, 1fr);
    }
  }
  @container (max-width: 620px) {
    .frame {
      padding: 12px;
    }
    .columns,
    .columns.lead,
    .columns.wide {
      grid-auto-flow: row;
      grid-template-columns: minmax(0, 1fr);
    }
    .pictures {
      column-gap: 8px;
    }
    .say {
      min-height: calc(4lh + 20px);
    }
    .settings {
      column-gap: 14px;
    }
    .field input[type='range'] {
      width: 136px;
    }
    .bar {
      display: contents;
    }
    .bar .actions {
      order: 3;
      justify-content: end;
    }
    /* The stage is tall here, so the player goes above it, and so do the words of a derivation. */
    .player {
      flex: none;
    }
    .say {
      order: 2;
    }
    .stage {
      order: 2;
    }
    .say.leading {
      order: 1;
    }
    .player input {
      margin: 0 6px;
    }
    .player select {
      padding: 0 2px;
    }
  }
`;
