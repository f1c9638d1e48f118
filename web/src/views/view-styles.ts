import { css } from 'lit';

export const viewStyles = css`
  .view {
    position: relative;
    display: block;
    width: 100%;
    margin-inline: auto;
  }
  .view > svg,
  .scrolls > svg {
    display: block;
    user-select: none;
    -webkit-user-select: none;
  }

  .tint {
    fill: currentColor;
    fill-opacity: 0.13;
  }
  .line {
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .solid,
  text {
    fill: currentColor;
  }
  .line:not([stroke-width]) {
    stroke-width: 2;
  }
  .dashed {
    stroke-dasharray: 6 5;
  }
  .dotted {
    stroke-dasharray: 0.1 5.5;
  }
  .faint {
    opacity: 0.45;
  }
  .rimmed {
    stroke: var(--paper);
    stroke-width: 1.5;
  }
  .unscaled {
    vector-effect: non-scaling-stroke;
  }
  .crisp {
    shape-rendering: crispEdges;
  }
  .target {
    fill: transparent;
    stroke: transparent;
  }
  .inert {
    pointer-events: none;
  }
  text {
    font-size: 11px;
    text-anchor: middle;
    dominant-baseline: central;
  }
  text.start {
    text-anchor: start;
  }
  text.end {
    text-anchor: end;
  }
  text.name {
    font-size: 12px;
    font-weight: 600;
  }
  text.halo {
    paint-order: stroke;
    stroke: var(--paper);
    stroke-width: 3px;
    stroke-linejoin: round;
  }
  text.letter {
    font-size: 16px;
    font-weight: 600;
  }
  .badge {
    fill: var(--paper);
    stroke: currentColor;
  }
  .view [role='button'],
  .cell {
    cursor: pointer;
  }
  .view [role='slider'] {
    cursor: ns-resize;
  }
  .canvas {
    cursor: crosshair;
    outline: none;
  }
  /* For a stylus or a touch screen that sends pointer events alone. */
  .drawable {
    touch-action: none;
  }
  .scrolls {
    max-height: 340px;
    overflow: auto;
  }
  .cell {
    outline-offset: -2px;
  }
  .column:hover {
    fill: var(--ink);
    fill-opacity: 0.08;
  }

  arcut-scatter {
    max-width: 440px;
  }
  arcut-picture > canvas {
    position: absolute;
    height: 100%;
  }
  arcut-picture > svg {
    position: relative;
  }
  arcut-picture > * {
    width: 100%;
    border-radius: 6px;
  }
  .graph {
    border-radius: 8px;
  }
  .known {
    stroke: var(--ink);
    stroke-width: 1.5;
  }
  .pixelated {
    image-rendering: pixelated;
  }

  @media (prefers-reduced-motion: no-preference) {
    .node circle,
    .link {
      transition: color 0.3s;
    }
    .marching {
      animation: march 0.5s linear infinite;
    }
    :host(:not([active])) .marching {
      animation-play-state: paused;
    }
  }
  .marching {
    stroke-dasharray: 1 9;
  }
  @keyframes march {
    to {
      stroke-dashoffset: -10;
    }
  }
`;
