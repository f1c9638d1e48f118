// The predictor's chance of saying 1 against a node's level: a ramp between the adversary's two thresholds.
import { ticks } from 'd3-array';
import { html, svg, type TemplateResult } from 'lit';

import { clamp, signed } from '../figure/format';
import { define } from '../figure/loading';
import { View } from './view';

interface HedgePlot {
  nodes: readonly { level: number; chance: number; label: number; tip: string }[];
  /** Where the ramp starts and ends. */
  ramp: readonly [low: number, high: number];
  threshold: number;
  /** The axis holds the levels up to this, on both sides of 0. */
  reach: number;
}

const kMargin = { left: 40, right: 12, top: 10, bottom: 34 };
const kHeight = 190;

class HedgePlotView extends View<HedgePlot> {
  protected draw({ nodes, ramp: [low, high], threshold, reach }: HedgePlot, width: number): TemplateResult {
    const farthest = 1.1 * Math.max(reach, -low, high);
    const levels = ticks(-farthest, farthest, signed(reach).length > 3 ? 3 : 6);
    const [right, bottom] = [width - kMargin.right, kHeight - kMargin.bottom];
    const x = (level: number): number =>
      kMargin.left +
      ((right - kMargin.left) * (clamp(level, -farthest, farthest) + farthest)) / (2 * farthest);
    const y = (chance: number): number => bottom - 8 - (bottom - 8 - kMargin.top) * chance;
    const upright = (level: number): string => `M${x(level)} ${kMargin.top}V${bottom}`;
    return html`<svg
      width=${width}
      height=${kHeight}
      role="img"
      aria-label="The chance of saying 1, by level"
    >
      ${[0, 0.5, 1].map(
        (chance) => svg`<path class="line rule" stroke-width="1" d="M${kMargin.left} ${y(chance)}H${right}" />
          <text class="muted end" x=${kMargin.left - 6} y=${y(chance)}>${100 * chance}%</text>`,
      )}
      ${levels.map((level) => svg`<text class="muted" x=${x(level)} y=${bottom + 11}>${signed(level)}</text>`)}
      <text class="muted" x=${x(0)} y=${bottom + 26}>level</text>
      <path class="line adversary dashed" d=${upright(low)} />
      <path class="line adversary dotted" stroke-width="3" d=${upright(high)} />
      <path class="line ink" d=${upright(threshold)} />
      <path class="line predictor" d="M${kMargin.left} ${y(0)}H${x(low)}L${x(high)} ${y(1)}H${right}" />
      ${nodes.map(
        ({ level, chance, label, tip }) =>
          svg`<circle class="solid rimmed ${label === 1 ? 'on' : 'off'}" cx=${x(level)} cy=${y(chance)} r=${nodes.length > 40 ? 4 : 6} data-tip=${tip} />`,
      )}
    </svg>`;
  }
}

define('arcut-hedge-plot', HedgePlotView);

export const hedgePlot = (scene: HedgePlot): TemplateResult =>
  html`<arcut-hedge-plot .scene=${scene}></arcut-hedge-plot>`;
