// Nodes as cards, with a line for each class: its unary, and how often a player says it. A few cards make a
// graph, and more stand in rows.
import type { Edge } from 'arcut/lite';
import { html, nothing, svg, type TemplateResult } from 'lit';

import { kLetters, toneOfClass } from '../figure/classes';
import { chance, exact, signed } from '../figure/format';
import { define } from '../figure/loading';
import { drawBadge } from './badge';
import { along } from './geometry';
import { drawEdge } from './graph';
import { View, type Point } from './view';

export interface ClassCards {
  label: string;
  names: readonly string[];
  unary: readonly (readonly number[])[];
  /** A player's chances: the classes of each node in turn. */
  chances?: { player: 'predictor' | 'adversary'; shares: ArrayLike<number> };
  /** Places in the unit square, on two rows, and the edges between them. */
  graph?: { places: readonly Point[]; edges: readonly Readonly<Edge>[] };
}

const kCard = { heading: 24, line: 24, gap: 8 };
const kUnaryLeft = 30;
const kBarWidth = 60;
const kLetterWidth = 7.5;
const kRowGap = 56;

function drawCard({ names, unary, chances }: ClassCards, node: number, width: number): TemplateResult {
  const barLeft = width - kBarWidth - 6;
  const drawClass = (u: number, label: number): TemplateResult => {
    const share = chances?.shares[node * unary[node].length + label] ?? 0;
    const played = chances ? `\nthe ${chances.player}’s chance: ${chance(share)}` : '';
    const tip = `${names[node]}, class ${kLetters[label]}: unary ${signed(u)}${played}`;
    return svg`<g transform="translate(0 ${kCard.heading + label * kCard.line})" role="img" aria-label=${tip} data-tip=${tip}>
      <rect class="solid ${toneOfClass(label)}" x="6" width="20" height="20" rx="4" />
      <text class="dark name" x="16" y="10">${kLetters[label]}</text>
      <text class="ink name start" x=${kUnaryLeft} y="10">${signed(u)}</text>
      ${
        chances
          ? svg`<rect class="solid rule" x=${barLeft} y="15" width=${kBarWidth} height="5" />
      <rect class="solid ${chances.player}" x=${barLeft} y="15" width=${Math.max(0, share) * kBarWidth} height="5" />
      <text class="${chances.player} start" x=${barLeft} y="7">${chance(share)}</text>`
          : nothing
      }
    </g>`;
  };
  const [letters, room] = [[...names[node]], Math.floor((width - 8) / kLetterWidth)];
  const heading = letters.length > room ? `${letters.slice(0, room - 1).join('')}…` : names[node];
  return svg`<text class="ink name start" x="6" y="12" data-tip=${names[node]}>${heading}</text>${unary[node].map(drawClass)}`;
}

class ClassCardsView extends View<ClassCards> {
  protected draw(cards: ClassCards, width: number): TemplateResult {
    const { unary, graph } = cards;
    const digits = Math.max(4, ...unary.flat().map((u) => signed(u).length));
    const least = kUnaryLeft + kLetterWidth * digits + kBarWidth + 14;
    const columns = Math.max(1, Math.floor((width + kCard.gap) / (least + kCard.gap)));
    const wide = graph ? least : (width - 2 + kCard.gap) / columns - kCard.gap;
    const tall = kCard.heading + unary[0].length * kCard.line + 2;
    const height = graph ? 2 * tall + kRowGap : Math.ceil(unary.length / columns) * (tall + kCard.gap);
    const corners = unary.map((_, node): Point => {
      const [column, row] = [node % columns, Math.floor(node / columns)];
      if (!graph) return [1 + column * (wide + kCard.gap), 1 + row * (tall + kCard.gap)];
      const [x, y] = graph.places[node];
      return [1 + x * (width - wide - 2), 1 + y * (height - tall - 2)];
    });
    const link = ([a, b, weight]: Readonly<Edge>): unknown => {
      const [from, to] = [corners[a], corners[b]].map(([x, y]): Point => [x + wide / 2, y + tall / 2]);
      const middle = along([from, to], 0.5);
      const tip = `${cards.names[a]} – ${cards.names[b]}\nweight ${exact(weight)}`;
      return [
        drawEdge({ a, b, strength: 0.4, tip }, [from, middle, to], tall),
        drawBadge({ text: exact(weight) }, tip, middle),
      ];
    };
    return html`<svg width=${width} height=${height} role="group" aria-label=${cards.label}>
      ${graph?.edges.map(link)}
      ${corners.map(
        ([x, y], node) => svg`<g transform="translate(${x} ${y})">
          <rect class="badge muted" width=${wide} height=${tall} rx="8" />${drawCard(cards, node, wide)}
        </g>`,
      )}
    </svg>`;
  }
}

define('arcut-class-graph', ClassCardsView);

export const classCards = (scene: ClassCards): TemplateResult =>
  html`<arcut-class-graph .scene=${scene}></arcut-class-graph>`;
