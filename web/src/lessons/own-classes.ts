// An author's own game of many classes: its expansion moves, or its rounds of double oracle.
import { html, type TemplateResult } from 'lit';

import type { Work } from '../engine/work';
import type { Drawing } from '../figure/figure';
import { exact, signed } from '../figure/format';
import { panel, sums, type Key } from '../figure/parts';
import { chart } from '../views/chart';
import { classCards, kLetters, toneOfClass } from '../views/classes';
import { classKeys, drawRounds } from './class-game';
import { moveFrames, potentialChart, switchedBy, type Moves } from './expansion';
import type { ClassScenario } from './own-game';
import {
  captionsOf,
  costsOf,
  countsErrors,
  edgesOf,
  knownAt,
  nameOf,
  potentialSums,
  type Scenario,
} from './scenario';

const kMostRounds = 40;

/** Class A is label 0, and class B is label 1. */
function asClasses(own: Scenario | ClassScenario): ClassScenario {
  if ('classGame' in own) return own;
  const { unary, edges, known } = own.game;
  const classGame = { unary: Array.from(unary, (u) => [0, u]), edges, known };
  return { ...(own as Required<Scenario>), classGame };
}

function drawGraph(own: ClassScenario, labels: ArrayLike<number>, marked: number[] = []): TemplateResult {
  const { classGame: game, places, view } = own;
  const captions = captionsOf(own);
  const nodes = places.map((at, node) => {
    const [letter, known] = [kLetters[labels[node]], knownAt(game, node) >= 0];
    const unaries = game.unary[node].map((u, label) => `${kLetters[label]} ${signed(u)}`).join(', ');
    return {
      at,
      name: captions[node],
      text: letter,
      tone: toneOfClass(labels[node]),
      square: known,
      selected: marked.includes(node),
      tip: `${nameOf(own, node)}: ${known ? 'given as' : 'class'} ${letter}\nunaries ${unaries}`,
    };
  });
  return view({ label: 'The game’s graph', nodes, edges: edgesOf({ ...own, game }), shape: [1, 0] });
}

const namesOf = (own: ClassScenario): string[] => own.places.map((_, node) => nameOf(own, node));

const knownKeys = ({ classGame, places }: ClassScenario): Key[] =>
  places.some((_, node) => knownAt(classGame, node) >= 0)
    ? [['box', 'rule', 'a square node: its class is known']]
    : [];

function drawMove(own: ClassScenario, frame: Moves): Drawing {
  const { classGame: game } = own;
  const { labels } = frame.tally;
  const cards = classCards({ label: 'The nodes’ unaries', unary: game.unary, names: namesOf(own) });
  const tally = sums(...potentialSums(game, frame.tally, ['Unaries of these classes', 'Potential Ψ']));
  return {
    stage: html`${panel('The nodes and their classes', drawGraph(own, labels, switchedBy(frame.move)))}
      ${panel('Each node’s unaries', cards)}
      <div class="columns">
        ${panel('The potential', tally)}${panel('The bound that no labelling can pass', chart(potentialChart(frame)))}
      </div>`,
    description: frame.description,
    legend: [
      ...classKeys(game),
      ...knownKeys(own),
      ['dashed', 'ink', 'around a node: this move switches it'],
    ],
  };
}

export async function ownMoves(work: Work, given: Scenario | ClassScenario): Promise<Drawing[]> {
  const own = asClasses(given);
  const trace = await work.ask('traceMoves', own.classGame);
  const opening = `At the start every free node has the class with the highest unary, for a potential of ${exact(trace.first.potential)}. Step forward for the first move.`;
  return moveFrames(trace, 'node', opening).map((frame) => drawMove(own, frame));
}

export async function ownRounds(work: Work, given: Scenario | ClassScenario): Promise<Drawing[]> {
  const own = asClasses(given);
  const trace = await work.ask('traceClassGame', own.classGame, kMostRounds);
  const hasCosts = 'game' in given && !countsErrors(costsOf(given));
  const costs = `Each error costs 1${hasCosts ? ': a game of classes leaves the file’s costs out' : ''}.`;
  return drawRounds(own.classGame, trace, namesOf(own)).map((drawing, r) => {
    const reply = trace.rounds.at(r)?.predictorReply.labels;
    const title = reply ? 'The predictor’s best reply' : 'The firm prediction';
    const stage = [panel(title, drawGraph(own, reply ?? trace.solution.prediction), costs), drawing.stage];
    return { ...drawing, stage, legend: [...drawing.legend, ...knownKeys(own)] };
  });
}
