import { css } from 'lit';

export const controlStyles = css`
  .settings {
    padding-bottom: 16px;
    border-bottom: 1px solid var(--rule);
  }
  .field {
    display: grid;
    gap: 3px;
  }
  .field b,
  .segments button:hover {
    color: var(--ink);
  }
  input {
    accent-color: var(--ink);
  }
  input[type='range'] {
    width: 148px;
    height: 32px;
    cursor: pointer;
  }
  input[type='text'] {
    height: 32px;
    padding: 0 8px;
    border: 1px solid var(--muted);
    border-radius: 8px;
    background: var(--paper);
    color: var(--ink);
    font: inherit;
    /* Safari on a phone zooms in on anything smaller. */
    font-size: 16px;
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
  :is(.action, .icon):hover,
  td button:hover {
    background: var(--wash);
  }
  .action.main,
  .icon:is(.play, .pause),
  .segments [aria-pressed='true'] {
    background: var(--ink);
    color: var(--paper) !important;
  }
  .action.main {
    border-color: var(--ink);
    font-weight: 600;
  }
  .segments {
    gap: 0;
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
  .bar,
  .bar .actions,
  .saving {
    justify-content: end;
  }
  .bar {
    column-gap: 16px;
  }
  .bar:not(:has(*)) {
    display: none;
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
  .icon:is(.play, .pause) {
    width: 40px;
    height: 40px;
    margin-right: 4px;
  }

  .question {
    display: grid;
    gap: 8px;
    padding-top: 14px;
    border-top: 1px solid var(--rule);
  }
  .question input {
    width: 88px;
  }

  /* On paper a setting is only its name and its value. */
  @media print {
    .segments,
    .segments :is(b, [aria-pressed='true']) {
      min-height: 0;
      padding: 0;
      background: none;
      color: inherit !important;
      text-align: left;
    }
    .settings {
      align-items: start;
    }
  }

  @container (max-width: 620px) {
    .settings {
      column-gap: 14px;
    }
    .field input[type='range'] {
      width: 136px;
    }
    /*
     * A narrow figure is several screens tall, so its player stays in view. It keeps to the foot of the screen,
     * where no host's header covers it, except in a frame, which may be as tall as the figure.
     */
    .bar {
      display: contents;
    }
    .player {
      position: sticky;
      inset-block: 0;
      z-index: 1;
      flex: none;
      margin: -6px -12px;
      padding: 6px 12px;
      border-block: 1px solid var(--rule);
      background: var(--paper);
    }
    .shell:not(.framed) :is(.player, .question, .saving) {
      order: 1;
    }
    .shell * {
      scroll-margin-block: 60px;
    }
    .player input {
      margin: 0 6px;
    }
    .player select {
      padding: 0 2px;
    }
  }
`;
