// The game, solved by double oracle one move at a time, or played by the reader.
import type { GameSolution } from 'arcut/lite';
import { html, type PropertyDeclarations } from 'lit';

import { Answer, type Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { chance, exact } from '../figure/format';
import { action, panel, readout, readouts, sums, type Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, counter, record, shelf, slider, swapWork, tool, type ValuesOf } from '../figure/settings';
import type { Duel } from '../jobs/games';
import { boundsChart, chart, kBoundsKey } from '../views/chart';
import { payoffMatrix, type PayoffCell } from '../views/payoff-matrix';
import {
  boardKeys,
  describeLabels,
  drawBoard,
  duelBoard,
  duelSums,
  gameFrames,
  payoffTerms,
  type GameFrame,
} from './game-steps';
import {
  costsOf,
  countsErrors,
  describeCosts,
  gridScenario,
  inTenths,
  knownAt,
  kTags,
  nameOf,
  ownGame,
  rowOf,
  type Scenario,
} from './scenario';

const specs = {
  predictor: tool(choice('Predictor', { solver: 'The solver', you: 'You' })),
  graph: choice('Graph', { tags: 'Tags', random: 'Random' }),
  seed: counter('Variant'),
  /** The reader's chance of saying 1 at each node, in thousandths. */
  guess: record(/^(1000|\d{1,3})(_(1000|\d{1,3}))*$/),
  kept: shelf,
};

type Settings = ValuesOf<typeof specs>;

const kMostRounds = 40;

const kSolverKeys: readonly Key[] = [
  ['dashed', 'adversary', 'a cut in its mix'],
  ['line', 'predictor', 'the predictor’s cut'],
  ['dot', 'rule', 'grey: a mix is on show'],
  ['50%', 'a move’s share of its mix'],
  ['4.5', 'bold: both moves are played'],
  ['box', 'adversary', 'more colour: a higher payoff'],
  ['outline', 'muted', 'the moves of this step'],
  kBoundsKey,
];

const subjectOf = ({ graph, seed }: Settings): string => (graph === 'tags' ? graph : `${graph}${seed}`);

function questionOn({ scenario, trace: { puzzle } }: GameFrame): Question {
  const costs = costsOf(scenario);
  const counted = countsErrors(costs);
  return {
    text: `The predictor says ${describeLabels(scenario, puzzle.prediction)}, and the adversary says ${describeLabels(scenario, puzzle.cut.labels)}. What is the payoff?`,
    field: 'Payoff',
    hint: `${counted ? 'Count the errors.' : describeCosts(costs)} Add the unaries of the adversary’s 1s, and take off the edges that it cuts.`,
    working: `${counted ? 'Errors' : 'Cost'} + Ψ = ${payoffTerms(puzzle)} = ${exact(puzzle.payoff)}.`,
    answer: puzzle.payoff,
  };
}

const kChance = { min: 0, max: 1, step: 0.005, show: chance };

function adviceOn(scenario: Scenario, solution: GameSolution, payoff: number): string {
  const { miss, falseAlarm } = costsOf(scenario);
  // The chances are kept in thousandths, so each may be out by half of one.
  const slack = 0.0005 * Math.max(10, solution.predictor.length) * Math.max(miss, falseAlarm);
  if (payoff < solution.lower + slack) return `No strategy does better by more than ${exact(slack)}.`;
  if (payoff < solution.upper + slack)
    return 'The solver found nothing clearly better before its limit of rounds.';
  const hedges = solution.predictor.some((p) => p > 1e-9 && p < 1 - 1e-9);
  return hedges
    ? 'You can pay less if you hedge: say 1 only some of the time.'
    : 'Another prediction pays less.';
}

/** A game of many classes comes already drawn. */
type Frame = GameFrame | Drawing;

export default class GameLesson extends Lesson<Settings, Frame> {
  static override properties: PropertyDeclarations = { scenario: { attribute: false } };
  /** Set by a lesson that shows the game on one of its own examples. */
  scenario: Scenario | undefined;

  protected readonly specs = specs;
  protected override readonly viewOnly = ['guess'] as const;
  protected override readonly rest = 'start';
  private readonly reply = new Answer<Duel>(this.attempt); /** The payoff under the pointer or the focus. */
  private pointed: PayoffCell | undefined;
  private hasClasses = false;

  private async stockGame(work: Work): Promise<Scenario> {
    if (this.scenario) return inTenths(this.scenario);
    return this.settings.graph === 'random' ? gridScenario(work, 4, 3, this.settings.seed) : kTags;
  }

  protected async compute(work: Work): Promise<void> {
    const scenario = (await ownGame(this, work)) ?? (await this.stockGame(work));
    this.hasClasses = 'classGame' in scenario;
    if ('classGame' in scenario) {
      const { ownRounds } = await import('./own-classes');
      return this.player.push(...(await ownRounds(work, scenario)));
    }
    const trace = await work.ask('traceGame', scenario.game, kMostRounds);
    this.player.push(...gameFrames(scenario, trace));
  }

  protected get pace(): number {
    return this.player.frame?.stage === 'pivot' ? 800 : 2000;
  }

  protected override get offer(): Offer<Settings> {
    if (this.hasClasses) return { settings: [], undo: false };
    const graphs = this.settings.graph === 'random' ? (['graph', 'seed'] as const) : (['graph'] as const);
    const steps = this.settings.predictor === 'solver';
    return { settings: ['predictor', ...(this.data || this.scenario ? [] : graphs)], steps, undo: !steps };
  }

  protected override choose(changes: Partial<Settings>): void {
    super.choose(swapWork(specs, 'guess', subjectOf, this.settings, changes));
  }

  protected draw(frame: Frame): Drawing {
    if ('legend' in frame) return frame;
    const drawing = this.offer.steps ? this.drawSolver(frame) : this.drawChallenge(frame);
    return { ...drawing, question: questionOn(frame) };
  }

  private readonly point = (cell: PayoffCell | undefined): void => {
    this.pointed = cell;
    this.requestUpdate();
  };

  private drawSolver(frame: GameFrame): Drawing {
    const { scenario, trace, matrix, rings, uppers, lowers } = frame;
    const { pointed } = this;
    const cell = pointed && matrix.payoffs[pointed[0]]?.[pointed[1]] !== undefined ? pointed : frame.cell;
    const duel = cell && trace.duels[cell[0]][cell[1]];
    const title = cell ? `Prediction ${cell[0] + 1} against cut ${cell[1] + 1}` : frame.title;
    const marks = duel
      ? 'Rings: the predictor. Discs: the adversary.'
      : rings
        ? `Rings show how often the ${rings.player} says 1.`
        : 'Dashes are the cuts in the adversary’s mix.';
    const payoffs = payoffMatrix({ ...matrix, places: scenario.places, chosen: cell, choose: this.point });
    const working = html`<div class="panel working" aria-live=${pointed ? 'polite' : 'off'}>
      ${sums(...(duel ? duelSums(scenario, duel) : frame.working))}
      <div class="note unexported" ?hidden=${pointed !== undefined}>
        Point at any payoff, tap it or Tab to it, to see its sum.
      </div>
    </div>`;
    const bounds = {
      ...boundsChart(trace.rounds, uppers, lowers),
      height: 120,
      placeholder: 'Each reply will give a bound',
    };
    return {
      stage: html`<div class=${rowOf(scenario)}>
          ${panel(title, drawBoard(scenario, duel ? duelBoard(duel) : frame), marks)}
          ${panel('The payoffs so far', payoffs)}
        </div>
        <div class="columns">
          ${panel('The sum', working)}${panel('The best bounds so far', chart(bounds))}
        </div>`,
      description: frame.description,
      legend: [...boardKeys(scenario), ...kSolverKeys],
    };
  }

  private drawChallenge({ scenario, trace: { solution } }: GameFrame): Drawing {
    const { game } = scenario;
    const saved = this.settings.guess.split('_').map((thousandths) => Number(thousandths) / 1000);
    const free = scenario.places.map((_, i) => i).filter((i) => knownAt(game, i) < 0);
    const guess = Array.from(solution.prediction, (label, i) =>
      saved.length === game.unary.length && free.includes(i) ? saved[i] : label,
    );
    const play = (chances: ArrayLike<number>): void =>
      this.change({ guess: Array.from(chances, (p) => Math.round(1000 * p)).join('_') });
    const set = (node: number, share: number): void => play(guess.map((p, i) => (i === node ? share : p)));

    const reply = this.reply.to([guess.join()], (work) => work.ask('replyTo', game, guess), scenario);
    const sliderOf = (node: number): unknown =>
      slider(nameOf(scenario, node), 0, kChance).control(guess[node], (share) => set(node, share));
    const board = drawBoard(scenario, {
      ...(reply && duelBoard(reply)),
      rings: { shares: guess, player: 'predictor' },
      press: (node) => set(node, guess[node] > 0.5 ? 0 : 1),
    });
    return {
      stage: html`<div class=${rowOf(scenario)}>
        <div class="stack">
          ${panel('The adversary’s best reply to you', board, 'Rings are your prediction. Press a node to flip it.')}
          ${sums(...(reply ? duelSums(scenario, reply) : []))}
        </div>
        <div class="stack">
          ${readouts(readout('You pay', reply ? exact(reply.payoff) : '–'), readout(solution.converged ? 'Best play pays' : 'Best play found pays', exact(solution.upper)))}
          ${panel('How often you say 1', html`<div class="fields">${free.map(sliderOf)}</div>`)}
          <div class="actions">${action('Show the best strategy', () => play(solution.predictor))}</div>
        </div>
      </div>`,
      description:
        reply &&
        `The adversary answers with ${describeLabels(scenario, reply.cut.labels)} and earns ${exact(reply.payoff)}. ${adviceOn(scenario, solution, reply.payoff)}`,
      legend: boardKeys(scenario),
    };
  }
}
