// A frame of the moves: the painting with its potential, the move's cut, and the potential's rise to its bound.
import { html, type TemplateResult } from 'lit';

import { kClassTones, kLetters, spell } from '../figure/classes';
import type { Drawing } from '../figure/figure';
import { addUp, exact, signed } from '../figure/format';
import { panel, sums, type Key, type Sum } from '../figure/parts';
import { numberQuestion, type Question } from '../figure/question';
import type { Tally } from '../jobs/core';
import { chart, type Chart } from '../views/chart';
import { CutCurve } from '../views/cut-curve';
import { graph, onGrid, type Graph, type GraphNode } from '../views/graph';
import { tiles, type Tiles } from '../views/tiles';
import { switchedBy, type MoveFrame, type Moves } from './expansion-steps';
import { cellName, kColumns, kRows } from './painting';
import { potentialSums } from './working';

const kKeys: readonly Key[] = [
  ...kClassTones.map((tone, label): Key => ['box', tone, `class ${kLetters[label]}`]),
  ['line', 'ink', 'a bar between cells: a cut edge'],
  ['ring', 'muted', 'in a corner: the paint of a cell that lost it'],
  ['dashed', 'ink', 'around a cell: this move switches it'],
  ['dot', 'on', '1: switch'],
  ['dot', 'off', '0: keep'],
  ['dot', 'rule', 'lettered: has no choice to make'],
  ['+0.4', 'unary for switching'],
  ['edge', 'muted', 'an edge'],
  ['line', 'adversary', 'the move’s minimum cut'],
];

/** The labelling that the question asks about. */
export const puzzleOf = (painted: readonly number[]): number[] =>
  painted.map((label) => (label === 3 ? 1 : label));

const cutEdges = ({ game, weight }: MoveFrame, { labels }: Tally): string =>
  `${game.edges.filter(([a, b]) => labels[a] !== labels[b]).length} × ${exact(weight)}`;

function paintingSums(frame: MoveFrame): Sum[] {
  const { labels, unaries, severed, potential } = frame.tally;
  const lost = Array.from(labels).filter((label, cell) => label !== frame.trace.first.labels[cell]).length;
  return [
    ['Cells that keep their paint', `${labels.length} − ${lost}`, unaries],
    ['Cut edges', cutEdges(frame, frame.tally), severed],
    ['Potential Ψ', `${exact(unaries)} − ${exact(severed)}`, potential],
  ];
}

function questionOn(frame: MoveFrame): Question {
  const { puzzle } = frame;
  return numberQuestion(puzzle.potential, {
    text: `Go back to the painting at the start, with edges of ${exact(frame.weight)}. If every D switched to B, and no other cell changed, what would the potential be?`,
    field: 'Potential',
    hint: 'Each D loses the point for its paint. Then count the bars, leaving out those between a B and a D.',
    working: `Ψ = ${exact(puzzle.unaries)} − ${cutEdges(frame, puzzle)} = ${exact(puzzle.potential)}.`,
  });
}

export function potentialChart({ trace: { first, moves, bound }, made }: Moves): Chart {
  const potentials = [first, ...moves.map(({ after }) => after)].map(({ potential }) => potential);
  const margin = (bound - first.potential) * 0.08 + 0.05;
  return {
    curves: [
      { name: 'Bound', tone: 'adversary', mark: 'dashed', values: potentials.map(() => bound), show: exact },
      { name: 'Potential', tone: 'predictor', values: potentials.slice(0, made + 1), show: exact },
    ],
    step: 'move',
    first: 0,
    steps: potentials.length,
    range: [first.potential - margin, bound + margin],
    height: 120,
  };
}

export function drawMoves(frame: MoveFrame, hand: Pick<Tiles, 'brush' | 'paint'>): Drawing {
  const { tally, move, trace } = frame;
  const painted = trace.first.labels;
  const rows = spell(tally.labels).match(new RegExp(`.{${kColumns}}`, 'g')) ?? [];
  const board = tiles({
    ...hand,
    label: `The painting, by rows: ${rows.join(', ')}`,
    columns: kColumns,
    rows: kRows,
    labels: tally.labels,
    painted,
    marked: switchedBy(move),
    tip: (cell) =>
      `${cellName(cell)}: class ${kLetters[tally.labels[cell]]}, painted ${kLetters[painted[cell]]}`,
  });
  const note = 'Drag or tap to paint. The moves then start again from your painting.';
  return {
    stage: html`<div class="columns">
        <div class="stack">
          ${panel('The cells and their classes', board, note)}${sums(...paintingSums(frame))}
        </div>
        <div class="stack">${move ? drawMove(frame, move) : drawRest(frame)}</div>
      </div>
      ${panel('The potential, and the bound that no labelling can pass', chart(potentialChart(frame)))}`,
    description: frame.description,
    legend: kKeys,
    question: questionOn(frame),
  };
}

// One expansion move, drawn as the two-class graph of the first lesson.

type ShownMove = NonNullable<MoveFrame['move']>;
type Term = readonly [reason: string, amount: number];

const kPlaces = onGrid(kColumns, kRows);

/** The parts of a cell's unary for switching. Their total is the core's. */
function termsOf({ game }: MoveFrame, { alpha, nodes, before: { labels } }: ShownMove, cell: number): Term[] {
  const fromEdges = game.edges.flatMap(([a, b, weight]): Term[] => {
    if (a !== cell && b !== cell) return [];
    const other = a === cell ? b : a;
    const alike = labels[other] === labels[cell];
    if (labels[other] === alpha) return [[`a neighbour is ${kLetters[alpha]} already`, weight]];
    if (nodes.includes(other)) return alike ? [] : [['half of an edge that is cut now', weight / 2]];
    return alike ? [['it leaves a neighbour that stays', -weight]] : [];
  });
  const paint = game.unary[cell][alpha] - game.unary[cell][labels[cell]];
  return paint === 0
    ? fromEdges
    : [[paint > 0 ? 'it regains its paint' : 'it loses its paint', paint], ...fromEdges];
}

function nodeOf(frame: MoveFrame, move: ShownMove, cell: number): GraphNode {
  const [at, place] = [kPlaces[cell], move.nodes.indexOf(cell)];
  const own = move.before.labels[cell];
  if (place < 0) {
    const reason =
      own === move.alpha ? `is ${kLetters[own]} already` : 'stays: its edges cannot outweigh its paint';
    return { at, text: kLetters[own], tip: `${cellName(cell)} ${reason}` };
  }
  const [unary, label] = [move.game.unary[place], move.cut.labels[place]];
  const lines = [
    `${cellName(cell)} ${label === 1 ? `switches to ${kLetters[move.alpha]}` : `keeps ${kLetters[own]}`}`,
    ...termsOf(frame, move, cell).map(([reason, amount]) => `${signed(amount)}: ${reason}`),
    `unary for switching: ${signed(unary)}`,
  ];
  return { at, label, text: signed(unary), tip: lines.join('\n') };
}

/** One node's unary written out: the one that most wants to switch. */
function keenestSum(frame: MoveFrame, move: ShownMove): Sum[] {
  const { nodes, game } = move;
  if (nodes.length === 0) return [];
  const most = Math.max(...game.unary);
  const cell = nodes[game.unary.indexOf(most)];
  return [[cellName(cell), addUp(termsOf(frame, move, cell).map(([, amount]) => amount)), most]];
}

const drawGrid = (nodes: GraphNode[], rest: Partial<Graph> = {}): TemplateResult =>
  graph({
    label: 'The move as a graph of two classes',
    nodes,
    edges: [],
    shape: [kRows / kColumns, 0],
    ...rest,
  });

export function drawMove(frame: MoveFrame, move: ShownMove): TemplateResult {
  const { weight } = frame;
  const nodes = kPlaces.map((_, cell) => nodeOf(frame, move, cell));
  const edges = move.game.edges.map(([a, b, own]) => ({
    a: move.nodes[a],
    b: move.nodes[b],
    strength: own < weight ? 0.15 : 0.8,
    tip: `weight ${exact(own)}`,
  }));
  const cut = { labels: nodes.map(({ label }) => label ?? 0), tone: 'adversary' } as const;
  const scenario = { game: move.game, names: [], places: [] };
  return html`${panel(
    `The move as a cut: keep, or switch to ${kLetters[move.alpha]}`,
    drawGrid(nodes, { edges, cut, Tracer: CutCurve }),
    `Thick edges weigh ${exact(weight)} and thin ones ${exact(weight / 2)}. Point at a node or tap it to see the parts of its unary; the highest is worked out below.`,
  )}
  ${sums(...keenestSum(frame, move), ...potentialSums(scenario, move.cut, 'The move gains'))}`;
}

/** Between moves, the same grid shows the edges that the potential counts. */
function drawRest({ game, weight, tally: { labels } }: MoveFrame): TemplateResult {
  const nodes = kPlaces.map((at, cell) => {
    const text = kLetters[labels[cell]];
    return { at, text, tip: `${cellName(cell)} is ${text}` };
  });
  const edges = game.edges.map(([a, b]) => ({ a, b, strength: 0.8, tip: `weight ${exact(weight)}` }));
  return panel(
    'The cells as a graph',
    drawGrid(nodes, { label: 'The cells as a graph', edges }),
    `Every edge weighs ${exact(weight)}. Each move’s cut is drawn here.`,
  );
}
