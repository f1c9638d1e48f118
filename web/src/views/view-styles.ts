import { css } from 'lit';

export const viewStyles = css`
  .view {
    position: relative;
    display: block;
    min-width: 0;
  }
  .view > svg {
    display: block;
    user-select: none;
    -webkit-user-select: none;
  }
  .on {
    color: var(--on);
  }
  .off {
    color: var(--off);
  }
  .predictor {
    color: var(--predictor);
  }
  .adversary {
    color: var(--adversary);
  }
  .flow {
    color: var(--flow);
  }
  .class-a {
    color: var(--class-a);
  }
  .class-b {
    color: var(--class-b);
  }
  .class-c {
    color: var(--class-c);
  }
  .class-d {
    color: var(--class-d);
  }
  .ink {
    color: var(--ink);
  }
  .muted {
    color: var(--muted);
  }
  .rule {
    color: var(--rule);
  }
  .paper {
    color: var(--paper);
  }
  .wash {
    color: var(--wash);
  }

  .solid {
    fill: currentColor;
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
  .line:not([stroke-width]) {
    stroke-width: 2;
  }
  .filled {
    fill: currentColor;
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
    fill: currentColor;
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
  .dark {
    color: #1b2230;
  }
  .badge {
    fill: var(--paper);
    stroke: currentColor;
  }
  .view [role='button'] {
    cursor: pointer;
  }
  .view [role='slider'] {
    cursor: ns-resize;
  }
  .canvas {
    cursor: crosshair;
  }
  /* For a stylus or a touch screen that sends pointer events alone. */
  .drawable {
    touch-action: none;
  }
  .scrolls {
    max-height: 340px;
    overflow: auto;
  }
  .scrolls > svg {
    display: block;
  }
  .cell {
    cursor: pointer;
    outline-offset: -2px;
  }
  .column:hover {
    fill: var(--ink);
    fill-opacity: 0.08;
  }

  .picture {
    width: 100%;
    margin-inline: auto;
  }
  .picture > canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: 6px;
  }
  .picture > svg {
    position: relative;
    width: 100%;
    border-radius: 6px;
  }
  .known {
    stroke: var(--ink);
    stroke-width: 1.5;
  }
  .graph {
    border-radius: 8px;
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
