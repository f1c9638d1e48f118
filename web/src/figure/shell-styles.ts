import { css } from 'lit';

export const shellStyles = css`
  /* A shadow root keeps out the host page's rules, but not what its elements pass down. */
  :host {
    all: initial;
    direction: ltr;
    visibility: inherit;
    pointer-events: inherit;
    -webkit-text-size-adjust: 100%;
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

  .shell {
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
  }
  :host([pending]) .shell {
    min-height: 100%;
  }
  .shell:focus {
    outline: none;
  }
  :host(.inner) .shell {
    padding: 0;
    border: 0;
  }
  .stage,
  .stack,
  .panel {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    align-content: start;
  }
  .columns,
  .pictures,
  .strip {
    display: grid;
    gap: 16px 24px;
    grid-auto-flow: column;
    grid-auto-columns: minmax(0, 1fr);
  }
  .columns:has(> .panel > arcut-picture):not(.lead) {
    column-gap: 12px;
  }
  .columns.lead {
    grid-template-columns: minmax(0, 1.55fr);
  }
  .columns.wide {
    grid-template-columns: minmax(0, 2.3fr);
  }
  .pictures {
    grid-template-rows: auto auto 1fr;
    gap: 6px 12px;
  }
  .strip {
    gap: 6px;
  }
  .pictures > .panel {
    grid-row: span 3;
    grid-template-rows: subgrid;
  }
  .panel {
    gap: 6px;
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
  .unprinted,
  .unfolded :is(.unexported, .action),
  :host(:not([paper])) .unfolded .actions {
    display: none !important;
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
  /* The stage below must not move as the words change. */
  .say.leading {
    min-height: calc(3lh + 20px);
  }
  .error {
    width: 100%;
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
  .title .swatch {
    margin-right: 6px;
    vertical-align: -2px;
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
  .sums {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-content: start;
    column-gap: 6px;
    font-size: 13px;
  }
  /* Room for the longest sum, so that pointing at a payoff moves nothing. */
  .working {
    min-height: 154px;
  }
  .sum {
    display: grid;
    grid-column: span 3;
    grid-template-columns: subgrid;
    align-items: end;
    padding: 3px 0;
    border-top: 1px solid var(--rule);
    text-align: right;
  }
  .sum > :first-child {
    align-self: start;
    color: var(--muted);
    text-align: left;
  }
  .sum b {
    text-align: left;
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

  /* On paper and in a saved picture nothing scrolls. See paper.ts. */
  .unfolded * {
    transition: none !important;
  }
  .unfolded :is(.scrolls, .sheet) {
    max-height: none !important;
    overflow: visible !important;
  }
  .unfolded .columns:has([spills]) {
    grid: auto-flow auto / minmax(0, 1fr);
  }
  /* This fits between the margins of A4 and of Letter. */
  :host([paper]) {
    width: 680px;
  }

  @media print {
    :host {
      color-scheme: light;
      max-width: 100%;
      height: auto !important;
    }
    .panel:not(:has(.sheet)),
    .say,
    .question {
      break-inside: avoid;
    }
    .shell {
      -webkit-print-color-adjust: exact;
      print-color-adjust: exact;
    }
    /* Paper needs no room for the words of other steps. */
    .say,
    .working {
      min-height: 0 !important;
    }
    .shell,
    .stage {
      gap: 10px;
    }
    .unprinted {
      display: block !important;
    }
    .bar,
    .saving,
    .question .actions,
    .tip,
    button:not([aria-pressed='true']),
    [type='range'] {
      display: none !important;
    }
    .view svg {
      max-width: 100%;
      height: auto;
    }
    [spills] > table {
      zoom: var(--fit);
    }
  }

  @container (max-width: 620px) {
    .shell {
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
    .say.leading {
      min-height: calc(6lh + 20px);
    }
  }
`;
