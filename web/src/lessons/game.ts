// The game, solved by double oracle one move at a time, or played by the reader.
import { html, type PropertyDeclarations } from 'lit';

import { Answer, type Work } from '../engine/work';
import { Lesson, type Drawing } from '../figure/figure';
import { exact } from '../figure/format';
import { panel, sums, type Key } from '../figure/parts';
import { numberQuestion, type Question } from '../figure/question';
import { choice, counter, record, shelf, swapWork, tool, type ValuesOf } from '../figure/settings';
import type { Duel } from '../jobs/games';
import { chart } from '../views/chart';
import { payoffMatrix, type PayoffCell } from '../views/payoff-matrix';
import { boundsChart, kBoundsKey } from './charts';
import { boardKeys, drawBoard, duelBoard } from './game-board';
import { describeLabels, gameFrames, type GameFrame } from './game-steps';
import { OwnData } from './own-data';
import type { ClassScenario } from './own-game';
import { gridScenario, inTenths, kTags, readGame, rowOf, type Scenario } from './scenario';
import { costsOf, countsErrors, describeCosts, duelSums, payoffTerms } from './working';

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
  return numberQuestion(puzzle.payoff, {
    text: `The predictor says ${describeLabels(scenario, puzzle.prediction)}, and the adversary says ${describeLabels(scenario, puzzle.cut.labels)}. What is the payoff?`,
    field: 'Payoff',
    hint: `${counted ? 'Count the errors.' : describeCosts(costs)} Add the unaries of the adversary’s 1s, and take off the edges that it cuts.`,
    working: `${counted ? 'Errors' : 'Cost'} + Ψ = ${payoffTerms(puzzle)} = ${exact(puzzle.payoff)}.`,
  });
}

/** A game of many classes comes already drawn. */
type Frame = GameFrame | Drawing;

export default class GameLesson extends Lesson<Settings, Frame> {
  static override properties: PropertyDeclarations = { scenario: { attribute: false } };
  /** Set by a lesson that shows the game on one of its own examples. */
  scenario: Scenario | undefined;

  protected readonly specs = specs;
  protected override readonly viewOnly = ['predictor', 'guess'] as const;
  protected override readonly rest = 'start';
  private readonly own = new OwnData('game', readGame);
  private readonly reply = new Answer<Duel & { scenario: Scenario }>(this.attempt);
  private readonly challenge = new Answer<typeof import('./game-challenge')>(this.attempt);
  /** The payoff under the pointer or the focus. */
  private pointed: PayoffCell | undefined;

  private hasClasses = false;

  private async load(work: Work): Promise<Scenario | ClassScenario> {
    const { graph, seed } = this.settings;
    if (this.data) return this.own.load(work, this.data);
    if (this.scenario) return inTenths(this.scenario);
    return graph === 'random' ? gridScenario(work, 4, 3, seed) : kTags;
  }

  protected async compute(work: Work): Promise<void> {
    const scenario = await this.load(work);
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

  protected override offered(): readonly (keyof Settings)[] {
    if (this.hasClasses) return [];
    if (this.data || this.scenario) return ['predictor'];
    return this.settings.graph === 'random' ? ['predictor', 'graph', 'seed'] : ['predictor', 'graph'];
  }

  protected override get stepped(): boolean {
    return this.hasClasses || this.settings.predictor === 'solver';
  }

  protected override get editable(): boolean {
    return !this.stepped;
  }

  protected override choose(changes: Partial<Settings>): void {
    super.choose(swapWork(specs, 'guess', subjectOf, this.settings, changes));
  }

  protected draw(frame: Frame): Drawing {
    if ('legend' in frame) return frame;
    return {
      ...(this.stepped ? this.drawSolver(frame) : this.drawChallenge(frame)),
      question: questionOn(frame),
    };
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
