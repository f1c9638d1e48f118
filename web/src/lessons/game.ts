// The game, solved by double oracle one move at a time, or played by the reader.
import type { Reply } from 'arcut/lite';
import { html, type PropertyDeclarations, type TemplateResult } from 'lit';

import { Answer } from '../figure/answer';
import { Lesson, type Drawing } from '../figure/figure';
import { fixed, percent, signed } from '../figure/format';
import { action, panel, readout, readouts, type Key } from '../figure/parts';
import { choice, counter, record, slider, tool, type ValuesOf } from '../figure/settings';
import { shelf, swapWork } from '../figure/shelf';
import type { Work } from '../figure/work';
import { chart } from '../views/chart';
import { graph } from '../views/graph';
import { payoffMatrix } from '../views/payoff-matrix';
import { boundsChart, showPayoff } from './bounds';
import { describeLabels, gameFrames, type GameFrame } from './game-steps';
import {
  captionsOf,
  edgesOf,
  gridScenario,
  kLabelKeys,
  loadScenario,
  nameOf,
  type Scenario,
} from './scenario';

const table = {
  predictor: tool(choice('Predictor', { solver: 'The solver', you: 'You' })),
  graph: choice('Graph', { tags: 'Tags', random: 'Random' }),
  seed: counter('Seed'),
  /** The reader's chance of saying 1 at each node, in thousandths. */
  guess: record(/^(1000|\d{1,3})(_(1000|\d{1,3}))*$/),
  kept: shelf,
};

type Settings = ValuesOf<typeof table>;

const subjectOf = ({ graph, seed }: Settings): string => (graph === 'tags' ? graph : `${graph}${seed}`);

const kMostRounds = 40;
const kChance = { min: 0, max: 1, step: 0.005, show: (p: number) => percent(p, 0) };

// prettier-ignore
const kTags: Scenario = {
  game: {
    unary: [2.5, 0.6, 0.4, -0.5, -0.3, -2],
    edges: [[0, 1, 0.2], [0, 2, 0.5], [1, 3, 0.4], [2, 3, 0.2], [2, 4, 0.3], [3, 5, 0.2]],
  },
  names: ['sky', 'sea', 'clouds', 'ship', 'rain', 'port'],
  places: [[0, 0.15], [0.08, 0.9], [0.48, 0], [0.52, 0.75], [1, 0.12], [0.96, 1]],
};

const kLegend: readonly Key[] = [
  ...kLabelKeys,
  ['half', 'on', 'ring: chance of 1'],
  ['line', 'adversary', 'adversary'],
  ['line', 'predictor', 'predictor'],
];

type Board = Pick<GameFrame, 'move' | 'mixed'> & {
  shares?: ArrayLike<number>;
  press?: (node: number) => void;
};

function board(scenario: Scenario, { move, shares, mixed, press }: Board): TemplateResult {
  const { unary, known } = scenario.game;
  const nodes = scenario.places.map((at, i) => {
    const given = known?.[i] ?? -1;
    const facts = [
      `${nameOf(scenario, i)}: evidence ${signed(unary[i])}`,
      ...(given >= 0 ? [`given as ${given}`] : []),
      ...(shares && given < 0 ? [`chance of 1: ${percent(shares[i])}`] : []),
    ];
    return {
      at,
      name: captionsOf(scenario)[i],
      label: given >= 0 ? given : move?.labels[i],
      text: signed(unary[i], 1),
      share: shares?.[i],
      square: given >= 0,
      tip: facts.join('\n'),
      press: press && given < 0 ? () => press(i) : undefined,
    };
  });
  const guides = mixed.map((labels) => ({ labels, tone: 'adversary' as const, mark: 'dashed' }));
  return graph({
    label: 'The game’s graph',
    nodes,
    edges: edgesOf(scenario),
    cut: move,
    guides,
    radius: 22,
    shape: [0.86, 290],
  });
}

export default class GameLesson extends Lesson<Settings, GameFrame> {
  static override properties: PropertyDeclarations = { scenario: { attribute: false } };
  /** Set by a lesson that shows the game on one of its own examples. */
  scenario: Scenario | undefined;

  protected readonly table = table;
  protected override readonly viewOnly = ['predictor', 'guess'] as const;
  protected override readonly rest = 'start';
  private readonly reply = new Answer<Reply & { scenario: Scenario }>(this.attempt);

  protected async compute(work: Work): Promise<void> {
    const { graph: kind, seed } = this.settings;
    let scenario = this.scenario ?? kTags;
    if (this.data) scenario = await loadScenario(work, this.data);
    else if (kind === 'random') scenario = await gridScenario(work, 4, 3, seed);
    const { rounds, solution } = await work.ask('traceGame', { game: scenario.game, maxRounds: kMostRounds });
    this.player.push(...gameFrames(scenario, rounds, solution));
  }

  protected pace(): number {
    return this.player.frame?.stage === 'pivot' ? 800 : 2000;
  }

  protected override offered(): readonly (keyof typeof table)[] {
    if (this.data || this.scenario) return ['predictor'];
    return this.settings.graph === 'random' ? ['predictor', 'graph', 'seed'] : ['predictor', 'graph'];
  }

  protected override get stepped(): boolean {
    return this.settings.predictor === 'solver';
  }

  protected override get editable(): boolean {
    return !this.stepped;
  }

  protected override choose(changes: Partial<Settings>): void {
    super.choose(swapWork(table, 'guess', subjectOf, this.settings, changes));
  }

  protected draw(frame: GameFrame): Drawing {
    if (!this.stepped) return this.drawChallenge(frame);
    const { scenario, title, matrix, rounds, uppers, lowers, description } = frame;
    return {
      stage: html`<div class="columns">
        ${panel(title, board(scenario, frame), 'Numbers are evidence. Thicker edges cost more to cut.')}
        <div class="stack">
          ${panel('Payoffs so far, with each side’s mix as bars', payoffMatrix(matrix))}
          <div class="panel">
            ${chart({ ...boundsChart(rounds, uppers, lowers), height: 130, placeholder: 'Each reply will give a bound' })}
          </div>
        </div>
      </div>`,
      description,
      legend: kLegend,
    };
  }

  private drawChallenge({ scenario, solution }: GameFrame): Drawing {
    const { game } = scenario;
    const saved = this.settings.guess.split('_').map((thousandths) => Number(thousandths) / 1000);
    const free = scenario.places.map((_, i) => i).filter((i) => (game.known?.[i] ?? -1) < 0);
    const guess = Array.from(solution.prediction, (label, i) =>
      saved.length === game.unary.length && free.includes(i) ? saved[i] : label,
    );
    const play = (chances: ArrayLike<number>): void =>
      this.change({ guess: Array.from(chances, (p) => Math.round(1000 * p)).join('_') });
    const set = (node: number, chance: number): void => play(guess.map((p, i) => (i === node ? chance : p)));

    const answer = this.reply.to([scenario, guess.join()], async (work) => ({
      ...(await work.ask('adversaryReply', { game, predictor: guess })),
      scenario,
    }));
    const reply = answer?.scenario === scenario ? answer : undefined;
    const excess = (reply?.payoff ?? NaN) - solution.value;
    const advice =
      excess < 0.005 ? 'No strategy does better.' : 'That is more than you need pay. Try hedging your bets.';
    const move = reply && { labels: reply.labels, tone: 'adversary' as const };
    const press = (node: number): void => set(node, guess[node] > 0.5 ? 0 : 1);
    return {
      stage: html`<div class="columns">
        ${panel('The adversary’s best reply to you', board(scenario, { move, shares: guess, mixed: [], press }), 'The rings are your prediction. Press a node to flip it.')}
        <div class="stack">
          ${readouts(readout('You pay', reply ? showPayoff(reply.payoff) : '–'), readout('Best play pays', showPayoff(solution.value)))}
          ${panel(
            'How often you say 1',
            html`<div class="fields">
              ${free.map((i) => slider(nameOf(scenario, i), 0, kChance).control(guess[i], (p) => set(i, p)))}
            </div>`,
          )}
          <div class="actions">${action('Show the best strategy', () => play(solution.predictor))}</div>
        </div>
      </div>`,
      description: reply
        ? `The adversary answers with ${describeLabels(scenario, reply.labels)} and earns ${fixed(reply.payoff)}. ${advice}`
        : '',
      legend: kLegend,
    };
  }
}
