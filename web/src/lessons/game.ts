// The game, solved by double oracle one move at a time, or played by the reader.
import { html, type PropertyDeclarations } from 'lit';

import { Answer, type Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { exact } from '../figure/format';
import { panel, sums, type Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, counter, record, shelf, swapWork, tool, type ValuesOf } from '../figure/settings';
import type { Duel } from '../jobs/games';
import { boundsChart, chart, kBoundsKey } from '../views/chart';
import { payoffMatrix, type PayoffCell } from '../views/payoff-matrix';
import { boardKeys, describeLabels, drawBoard, duelBoard, gameFrames, type GameFrame } from './game-steps';
import {
  costsOf,
  countsErrors,
  describeCosts,
  duelSums,
  gridScenario,
  inTenths,
  kTags,
  ownGame,
  payoffTerms,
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

/** A game of many classes comes already drawn. */
type Frame = GameFrame | Drawing;

export default class GameLesson extends Lesson<Settings, Frame> {
  static override properties: PropertyDeclarations = { scenario: { attribute: false } };
  /** Set by a lesson that shows the game on one of its own examples. */
  scenario: Scenario | undefined;

  protected readonly specs = specs;
  protected override readonly viewOnly = ['guess'] as const;
  protected override readonly rest = 'start';
  private readonly reply = new Answer<Duel>(this.attempt);
  private readonly challenge = new Answer<typeof import('./game-challenge')>(this.attempt);
  /** The payoff under the pointer or the focus. */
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

  private drawChallenge(frame: GameFrame): Drawing {
    const loaded = this.challenge.to([this.player.frames], () => import('./game-challenge'));
    const drawing = loaded?.drawChallenge(frame, this.reply, this.settings.guess, (guess) =>
      this.change({ guess }),
    );
    // The solver's drawing holds the figure's height meanwhile.
    return drawing ?? { ...this.drawSolver(frame), description: '' };
  }
}
