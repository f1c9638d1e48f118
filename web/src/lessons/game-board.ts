// The game's graph, with the players' moves on it, and its legend.
import { html, type TemplateResult } from 'lit';

import { chance, signed } from '../figure/format';
import type { Key, Tone } from '../figure/parts';
import type { Duel } from '../jobs/games';
import type { Graph } from '../views/graph';
import {
  captionsOf,
  drawGraph,
  edgesOf,
  kGraphKeys,
  knownAt,
  knownKeys,
  nameOf,
  type Scenario,
} from './scenario';
import { costsNote } from './working';

export interface Board {
  /** The labelling that colours the nodes, and whose it is. */
  move?: { labels: ArrayLike<number>; tone: Tone };
  /** One player's chance of saying 1 at each node. */
  rings?: { shares: ArrayLike<number>; player: 'predictor' | 'adversary' };
  /** The cuts that the adversary is mixing. */
  mixed?: readonly ArrayLike<number>[];
  /** Crosses the nodes whose ring and colour disagree. */
  errors?: boolean;
  press?: (node: number) => void;
}

/** The adversary's labels as colours, inside the predictor's as rings. */
export const duelBoard = ({ prediction, cut }: Duel): Board => ({
  move: { labels: cut.labels, tone: 'adversary' },
  rings: { shares: prediction, player: 'predictor' },
  errors: true,
});

export function drawBoard(scenario: Scenario, board: Board): TemplateResult {
  const { move, rings, mixed = [], errors, press } = board;
  const { unary } = scenario.game;
  const captions = captionsOf(scenario);
  const nodes = scenario.places.map((at, i) => {
    const given = knownAt(scenario.game, i);
    const facts = [
      `${nameOf(scenario, i)}: unary ${signed(unary[i])}`,
      ...(given >= 0 ? [`given as ${given}`] : []),
      ...(rings && given < 0 ? [`the ${rings.player}’s chance of 1: ${chance(rings.shares[i])}`] : []),
    ];
    return {
      at,
      name: captions[i],
      label: given >= 0 ? given : move?.labels[i],
      text: signed(unary[i]),
      share: rings?.shares[i],
      square: given >= 0,
      wrong: errors && move?.labels[i] === 1 - (rings?.shares[i] ?? NaN),
      tip: facts.join('\n'),
      press: press && given < 0 ? () => press(i) : undefined,
    };
  });
  const crowded = nodes.length > 12;
  const guides: Graph['guides'] = mixed.map((labels) => ({ labels, tone: 'adversary', mark: 'dashed' }));
  const drawing = drawGraph(scenario, {
    label: 'The game’s graph',
    nodes,
    edges: edgesOf(scenario),
    cut: move,
    guides,
    radius: crowded ? 17 : 22,
    shape: crowded ? [1.05, 340] : [0.8, nodes.length > 6 ? 290 : 250],
  });
  return html`${drawing}${costsNote(scenario)}`;
}

export const boardKeys = (scenario: Scenario): Key[] => [
  ...kGraphKeys,
  ...knownKeys(scenario),
  ['half', 'on', 'ring: a player’s chance of saying 1'],
  ['cross', 'ink', 'an error'],
  ['line', 'adversary', 'the adversary’s cut'],
];
