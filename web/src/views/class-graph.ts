// A graph of a few nodes, each a card with a line for each class: its evidence, and how often a player says it.
import type { Edge } from 'arcut/lite';
import { html, svg, type TemplateResult } from 'lit';

import { kClassTones, kLetters } from '../figure/classes';
import { define } from '../figure/define';
import { chance, exact, signed } from '../figure/format';
import { View, type Point } from './view';
import { weightBadge } from './weight-badge';

export interface ClassGraph {
  label: string;
  /** In the unit square. */
  places: readonly Point[];
  unary: readonly (readonly number[])[];
  edges: readonly Readonly<Edge>[];
  player: 'predictor' | 'adversary';
  /** That player's chances: the classes of each node in turn. */
  shares: ArrayLike<number>;
}

const kCard = { width: 128, heading: 24, line: 24 };
const kBar = { left: 62, width: 60 };
const kRowGap = 56;

function drawCard({ unary, shares, player }: ClassGraph, node: number): TemplateResult[] {
  return unary[node].map((u, label) => {
    const share = shares[node * unary[node].length + label];
    const tip = `Node ${node + 1}, class ${kLetters[label]}: evidence ${signed(u)}\nthe ${player}’s chance: ${chance(share)}`;
    return svg`<g transform="translate(0 ${kCard.heading + label * kCard.line})" role="img" aria-label=${tip} data-tip=${tip}>
      <rect class="solid ${kClassTones[label]}" x="6" width="20" height="20" rx="4" />
      <text class="dark name" x="16" y="10">${kLetters[label]}</text>
      <text class="ink name" x="44" y="10">${signed(u)}</text>
      <rect class="solid rule" x=${kBar.left} y="15" width=${kBar.width} height="5" />
      <rect class="solid ${player}" x=${kBar.left} y="15" width=${Math.max(0, share) * kBar.width} height="5" />
      <text class="${player} start" x=${kBar.left} y="7">${chance(share)}</text>
    </g>`;
  });
}

class ClassGraphView extends View<ClassGraph> {
  protected draw(graph: ClassGraph, width: number): TemplateResult {
    const tall = kCard.heading + graph.unary[0].length * kCard.line + 2;
    const height = 2 * tall + kRowGap;
    const centres = graph.places.map(([x, y]): Point => [
      kCard.width / 2 + 1 + x * (width - kCard.width - 2),
      tall / 2 + 1 + y * (height - tall - 2),
    ]);
    const drawEdge = ([a, b, weight]: Readonly<Edge>): TemplateResult => {
      const [[fromX, fromY], [toX, toY]] = [centres[a], centres[b]];
      const tip = `node ${a + 1} – node ${b + 1}\nweight ${exact(weight)}`;
      return svg`<path class="line muted faint" stroke-width="4" d="M${fromX} ${fromY}L${toX} ${toY}" />
        ${weightBadge({ text: exact(weight) }, tip, [(fromX + toX) / 2, (fromY + toY) / 2])}`;
    };
    return html`<svg width=${width} height=${height} role="group" aria-label=${graph.label}>
      ${graph.edges.map(drawEdge)}
      ${centres.map(
        ([x, y], node) => svg`<g transform="translate(${x - kCard.width / 2} ${y - tall / 2})">
          <rect class="badge muted" width=${kCard.width} height=${tall} rx="8" />
          <text class="ink name start" x="6" y="12">Node ${node + 1}</text>
          ${drawCard(graph, node)}
        </g>`,
      )}
    </svg>`;
  }
}

define('arcut-class-graph', ClassGraphView);

export const classGraph = (scene: ClassGraph): TemplateResult =>
  html`<arcut-class-graph .scene=${scene}></arcut-class-graph>`;
