// A frame of the moves: the painting with its score, the move's cut, and the score's rise to its bound.
import { html } from 'lit';

import type { Drawing } from '../figure/contract';
import { kClassTones, kLetters, spell } from '../figure/classes';
import { exact } from '../figure/format';
import { panel, sums, type Key, type Sum } from '../figure/parts';
import { numberQuestion, type Question } from '../figure/question';
import type { Score } from '../jobs/scores';
import { chart, type Chart } from '../views/chart';
import { tiles, type Tiles } from '../views/tiles';
import { drawMove, drawRest } from './expansion-cut';
import type { MoveFrame, Moves } from './expansion-steps';
import { cellName, kColumns, kRows } from './painting';

const kKeys: readonly Key[] = [
  ...kClassTones.map((tone, label): Key => ['box', tone, `class ${kLetters[label]}`]),
  ['line', 'ink', 'a bar between cells: a cut edge'],
  ['ring', 'muted', 'in a corner: the paint of a cell that lost it'],
  ['dashed', 'ink', 'around a cell: this move switches it'],
  ['dot', 'on', '1: switch'],
  ['dot', 'off', '0: keep'],
  ['dot', 'rule', 'lettered: has no choice to make'],
  ['+0.4', 'evidence for switching'],
  ['edge', 'muted', 'an edge'],
  ['line', 'adversary', 'the move’s minimum cut'],
];

/** The labelling that the question asks about. */
export const puzzleOf = (painted: readonly number[]): number[] =>
  painted.map((label) => (label === 3 ? 1 : label));

const cutEdges = ({ game, weight }: MoveFrame, { labels }: Score): string =>
  `${game.edges.filter(([a, b]) => labels[a] !== labels[b]).length} × ${exact(weight)}`;

function scoreSums(frame: MoveFrame): Sum[] {
  const { labels, evidence, severed, potential } = frame.score;
  const lost = Array.from(labels).filter((label, cell) => label !== frame.trace.first.labels[cell]).length;
  return [
    ['Cells that keep their paint', `${labels.length} − ${lost}`, evidence],
    ['Cut edges', cutEdges(frame, frame.score), severed],
    ['Score Ψ', `${exact(evidence)} − ${exact(severed)}`, potential],
  ];
}

function questionOn(frame: MoveFrame): Question {
  const { puzzle } = frame;
  const words = {
    text: `Go back to the painting at the start, with edges of ${exact(frame.weight)}. If every D switched to B, and no other cell changed, what would the score be?`,
    field: 'Score',
    hint: 'Each D loses the point for its paint. Then count the bars, leaving out those between a B and a D.',
    working: `Ψ = ${exact(puzzle.evidence)} − ${cutEdges(frame, puzzle)} = ${exact(puzzle.potential)}.`,
  };
  return numberQuestion(words, puzzle.potential);
}

export function scoreChart({ trace: { first, moves, bound }, made }: Moves): Chart {
  const scores = [first, ...moves.map(({ after }) => after)].map(({ potential }) => potential);
  const margin = (bound - first.potential) * 0.08 + 0.05;
  return {
    curves: [
      { name: 'Bound', tone: 'adversary', mark: 'dashed', values: scores.map(() => bound), show: exact },
      { name: 'Score', tone: 'predictor', values: scores.slice(0, made + 1), show: exact },
    ],
    step: 'move',
    first: 0,
    steps: scores.length,
    range: [first.potential - margin, bound + margin],
    height: 120,
  };
}

export function drawMoves(frame: MoveFrame, hand: Pick<Tiles, 'brush' | 'paint'>): Drawing {
  const { score, move, trace } = frame;
  const painted = trace.first.labels;
  const rows = spell(score.labels).match(new RegExp(`.{${kColumns}}`, 'g')) ?? [];
  const board = tiles({
    ...hand,
    label: `The painting, by rows: ${rows.join(', ')}`,
    columns: kColumns,
    rows: kRows,
    labels: score.labels,
    painted,
    marked: Array.from(move?.nodes ?? []).filter((_, place) => move?.cut.labels[place] === 1),
    tip: (cell) =>
      `${cellName(cell)}: class ${kLetters[score.labels[cell]]}, painted ${kLetters[painted[cell]]}`,
  });
  const note = 'Drag or tap to paint. The moves then start again from your painting.';
  return {
    stage: html`<div class="columns">
        <div class="stack">
          ${panel('The cells and their classes', board, note)}${sums(...scoreSums(frame))}
        </div>
        <div class="stack">${move ? drawMove(frame, move) : drawRest(frame)}</div>
      </div>
      ${panel('The score, and the bound that no labelling can pass', chart(scoreChart(frame)))}`,
    description: frame.description,
    legend: kKeys,
    question: questionOn(frame),
  };
}
