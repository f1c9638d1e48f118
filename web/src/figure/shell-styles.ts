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
  }
  * {
    box-sizing: border-box;
    margin: 0;
  }
  [hidden] {
    display: none !important;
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
    outline: none;
  }
  :host([pending]) .shell {
    min-height: 100%;
  }
  :host(.inner) .shell {
    padding: 0;
    border: 0;
  }
  :is(.settings, .fields, .readouts, .actions, .segments, .bar, .legend) {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 10px 20px;
  }
  .actions,
  .segments,
  .bar {
    align-items: center;
    gap: 8px;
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
  .pictures > .panel {
    grid-row: span 3;
    grid-template-rows: subgrid;
  }
  .strip,
  .panel {
    gap: 6px;
  }
  b,
  th,
  .title {
    font-weight: 600;
  }
  .title {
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
  .warning,
  .error {
    padding: 10px 14px;
    border-radius: 8px;
    background: var(--wash);
    overflow-wrap: anywhere;
  } /* The stage must not move as the words change, so they keep room for some lines. */
  .say {
    min-height: calc(var(--lines, 2) * 1lh + 20px);
  }
  .say.leading {
    min-height: calc(var(--lines, 2) * 1.5lh + 20px);
  }
  .error {
    width: 100%;
    border-left: 3px solid var(--adversary);
  }
  .legend {
    gap: 4px 16px;
    padding: 0;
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
    row-gap: 4px;
  }
  .readout b {
    font-size: 17px;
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

  /* On paper and in a saved picture nothing scrolls. See presence.ts. */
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
      max-width: 100%;
      height: auto !important;
      -webkit-print-color-adjust: exact;
      print-color-adjust: exact;
    }
    .panel:not(:has(.sheet)),
    .say,
    .question {
      break-inside: avoid;
    } /* Paper needs no room for the words of other steps. */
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
      --lines: 4;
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
  }
`;
