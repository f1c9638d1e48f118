// One expansion move, drawn as the two-class graph of the first lesson.
import { html, type TemplateResult } from 'lit';

import { kLetters } from '../figure/classes';
import { addUp, exact, signed } from '../figure/format';
import { panel, sums, type Sum } from '../figure/parts';
import { graph, onGrid, type Graph, type GraphNode } from '../views/graph';
import type { MoveFrame } from './expansion-steps';
import { cellName, kColumns, kRows } from './painting';
import { scoreSums } from './working';

type ShownMove = NonNullable<MoveFrame['move']>;
type Term = readonly [reason: string, amount: number];

const kPlaces = onGrid(kColumns, kRows);

/** The parts of a cell's evidence for switching. Their total is the core's. */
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
  const [evidence, label] = [move.game.unary[place], move.cut.labels[place]];
  const lines = [
    `${cellName(cell)} ${label === 1 ? `switches to ${kLetters[move.alpha]}` : `keeps ${kLetters[own]}`}`,
    ...termsOf(frame, move, cell).map(([reason, amount]) => `${signed(amount)}: ${reason}`),
    `evidence for switching: ${signed(evidence)}`,
  ];
  return { at, label, text: signed(evidence), tip: lines.join('\n') };
}

/** One node's evidence written out: the one that most wants to switch. */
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
    drawGrid(nodes, { edges, cut }),
    `Thick edges weigh ${exact(weight)} and thin ones ${exact(weight / 2)}. Point at a node or tap it to see the parts of its evidence; the highest is worked out below.`,
  )}
  ${sums(...keenestSum(frame, move), ...scoreSums(scenario, move.cut, 'The move gains'))}`;
}

/** Between moves, the same grid shows the edges that the score counts. */
export function drawRest({ game, weight, score: { labels } }: MoveFrame): TemplateResult {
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
