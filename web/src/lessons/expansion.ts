// Alpha-expansion on the reader's painting: the painting as a game, the moves as frames, and how a frame is drawn.
import type { Edge } from 'arcut/lite';
import { html, type TemplateResult } from 'lit';

import type { Drawing } from '../figure/figure';
import { addUp, count, exact, signed } from '../figure/format';
import { panel, sums, type Key, type Sum } from '../figure/parts';
import type { Question } from '../figure/question';
import { record, type Setting } from '../figure/settings';
import type { ClassGame, Move, TracedMoves } from '../jobs/classes';
import type { Tally } from '../jobs/core';
import { chart, type Chart } from '../views/chart';
import { kClassTones, kLetters, spell, tiles, type Tiles } from '../views/classes';
import { CutCurve } from '../views/cut-curve';
import { graph, onGrid, type Graph, type GraphNode } from '../views/graph';
import { potentialSums } from './scenario';

const kColumns = 6;
const kRows = 5;

/** A painting has a class for each colour. */
const kPaints = kLetters.slice(0, kClassTones.length);

// prettier-ignore
const kFirstPainting = [
  'AAABBB',
  'ACABDB',
  'AAABDB',
  'CCBCBB',
  'CCCCDD',
].join('');

/** A letter a cell, along the rows. */
export const paintingSetting: Setting<string> = {
  ...record(new RegExp(`^[${kPaints.join('')}]{${kColumns * kRows}}$`)),
  initial: kFirstPainting,
};

export const readPainting = (text: string): number[] => Array.from(text, (letter) => kPaints.indexOf(letter));

export const repaint = (text: string, cells: readonly number[], brush: number): string =>
  spell(readPainting(text).map((label, cell) => (cells.includes(cell) ? brush : label)));

const cellName = (cell: number): string =>
  `Row ${Math.floor(cell / kColumns) + 1}, column ${(cell % kColumns) + 1}`;

/** Each cell has a unary of 1 for its paint, and an edge to each cell beside it. */
export function paintingGame(painted: readonly number[], weight: number): ClassGame {
  const edges: Edge[] = [];
  for (const cell of painted.keys()) {
    if (cell % kColumns > 0) edges.push([cell - 1, cell, weight]);
    if (cell >= kColumns) edges.push([cell - kColumns, cell, weight]);
  }
  return { unary: painted.map((paint) => kPaints.map((_, label) => Number(label === paint))), edges };
}

// Turns alpha-expansion's moves into frames: each move's cut, and then the switch that it makes.

export interface Moves {
  trace: TracedMoves;
  description: string;
  /** The labelling on show. */
  tally: Tally;
  /** The move whose cut is on show, and the labelling that it began from. */
  move?: Move & { before: Tally };
  /** How many moves have been made. */
  made: number;
}

/** The moves on the reader's painting. */
export interface MoveFrame extends Moves {
  game: ClassGame;
  weight: number;
  /** For the reader to work out. */
  puzzle: Tally;
}

/** The nodes that a move's cut picks to switch. */
export const switchedBy = (move?: Move): number[] =>
  Array.from(move?.nodes ?? []).filter((_, place) => move?.cut.labels[place] === 1);

// The bound comes from a solver that stops a little short of its limit.
const kRounding = 1e-6;

function describeEnd({ potential }: Tally, bound: number): string {
  const stopped = 'Every class has had a turn and none gained, so the moves stop.';
  return bound - potential < kRounding
    ? `${stopped} The potential has reached the bound, ${exact(potential)}, which proves that no labelling is better.`
    : `${stopped} The potential is ${exact(potential)} and the bound is ${exact(bound)}. The best potential lies between them, so a better labelling may exist.`;
}

/** `noun` is what a node is called, and `opening` describes the start. */
export function moveFrames(trace: TracedMoves, noun: string, opening: string): Moves[] {
  let tally = trace.first;
  const frames: Moves[] = [{ trace, tally, made: 0, description: opening }];
  for (const [m, own] of trace.moves.entries()) {
    const move = { ...own, before: tally };
    const letter = kLetters[move.alpha];
    const cells = count(move.changed, noun);
    const gain = exact(move.cut.potential);
    const offer = `Move ${m + 1}. Each ${noun} may keep its class or switch to ${letter}.`;
    if (move.changed === 0) {
      const description = `${offer} No switch gains anything, so the minimum cut changes nothing.`;
      frames.push({ trace, tally, move, made: m + 1, description });
      continue;
    }
    const description = `${offer} The minimum cut picks ${cells} to switch, for a gain of ${gain}.`;
    frames.push({ trace, tally, move, made: m, description });
    tally = move.after;
    const rise = `The potential rises to ${exact(move.before.potential)} + ${gain} = ${exact(tally.potential)}.`;
    const switched = `Move ${m + 1} has switched ${cells} to ${letter}. ${rise}`;
    frames.push({ trace, tally, move, made: m + 1, description: switched });
  }
  return [
    ...frames,
    { trace, tally, made: trace.moves.length, description: describeEnd(tally, trace.bound) },
  ];
}

// A frame of the moves: the painting with its potential, the move's cut, and the potential's rise to its bound.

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
  return {
    text: `Go back to the painting at the start, with edges of ${exact(frame.weight)}. If every D switched to B, and no other cell changed, what would the potential be?`,
    field: 'Potential',
    hint: 'Each D loses the point for its paint. Then count the bars, leaving out those between a B and a D.',
    working: `Ψ = ${exact(puzzle.unaries)} − ${cutEdges(frame, puzzle)} = ${exact(puzzle.potential)}.`,
    answer: puzzle.potential,
  };
}

export function potentialChart({ trace: { first, moves, bound }, made }: Moves): Chart {
  const potentials = [first, ...moves.map(({ after }) => after)].map(({ potential }) => potential);
  const margin = (bound - first.potential) * 0.08 + 0.05;
  return {
    curves: [
      { name: 'Bound', tone: 'adversary', mark: 'dashed', values: potentials.map(() => bound) },
      { name: 'Potential', tone: 'predictor', values: potentials.slice(0, made + 1) },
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

function drawMove(frame: MoveFrame, move: ShownMove): TemplateResult {
  const { weight } = frame;
  const nodes = kPlaces.map((_, cell) => nodeOf(frame, move, cell));
  const edges = move.game.edges.map(([a, b, own]) => ({
    a: move.nodes[a],
    b: move.nodes[b],
    strength: own < weight ? 0.15 : 0.8,
    tip: `weight ${exact(own)}`,
  }));
  const cut = { labels: nodes.map(({ label }) => label ?? 0), tone: 'adversary' } as const;
  return html`${panel(
    `The move as a cut: keep, or switch to ${kLetters[move.alpha]}`,
    drawGrid(nodes, { edges, cut, Tracer: CutCurve }),
    `Thick edges weigh ${exact(weight)} and thin ones ${exact(weight / 2)}. Point at a node or tap it to see the parts of its unary; the highest is worked out below.`,
  )}
  ${sums(...keenestSum(frame, move), ...potentialSums(move.game, move.cut, ['Unaries of the 1s', 'The move gains']))}`;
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
