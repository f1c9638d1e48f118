// The nested cuts of one graph, and the race between the two solvers on it.
import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';

import { Lesson, type Drawing } from '../figure/figure';
import { count, fixed, signed } from '../figure/format';
import { panel, readout, readouts } from '../figure/parts';
import { counter, slider, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { RaceRound, TwoCuts } from '../jobs/games';
import { chart, type Curve } from '../views/chart';
import { graph } from '../views/graph';
import { boundsChart, showPayoff } from './bounds';
import { edgesOf, gridScenario, kLabelKeys, loadScenario, nameOf, type Scenario } from './scenario';

const table = {
  threshold: slider('Threshold t', 0, { min: -3, max: 3, step: 0.1, show: signed }),
  side: slider('Nodes', 5, { min: 3, max: 16, step: 1, show: (side) => String(side * side) }),
  seed: counter('Seed'),
};

const kMostRounds = 60;

interface Frame extends RaceRound {
  scenario: Scenario;
  exact: TwoCuts;
}

function progress({ done, converged, lower, upper }: Frame, rounds: number): string {
  if (done && converged) return `Double oracle reaches the same value after ${count(rounds, 'round')}.`;
  const distance = `its bounds are ${fixed(upper - lower)} apart`;
  return done
    ? `Double oracle stops at its limit of ${rounds} rounds, while ${distance}.`
    : `Double oracle is in round ${rounds}, and ${distance}.`;
}

export default class TwoCutsLesson extends Lesson<ValuesOf<typeof table>, Frame> {
  protected readonly table = table;
  protected override readonly viewOnly = ['threshold'] as const;

  protected async compute(work: Work): Promise<void> {
    const { side, seed } = this.settings;
    const scenario = await (this.data ? loadScenario(work, this.data) : gridScenario(work, side, side, seed));
    const { game } = scenario;
    const exact = await work.ask('twoCuts', game);
    for await (const round of work.stream('raceOracle', { game, maxRounds: kMostRounds })) {
      this.player.push({ ...round, scenario, exact });
    }
  }

  protected pace(): number {
    return Math.max(50, Math.min(400, 6000 / this.player.frames.length));
  }

  protected override offered(): readonly (keyof typeof table)[] {
    return this.data ? ['threshold'] : super.offered();
  }

  protected draw(frame: Frame): Drawing {
    const { scenario, exact } = frame;
    const { threshold } = this.settings;
    const { frames, index } = this.player;
    const above = (t: number): number[] => Array.from(exact.levels, (level) => Number(level > t));
    const labels = above(threshold);
    const nested = () =>
      graph({
        label: 'Nested cuts',
        nodes: scenario.places.map((at, i) => ({
          at,
          name: scenario.names[i],
          label: labels[i],
          text: labels.length <= 36 && Number.isFinite(exact.levels[i]) ? signed(exact.levels[i], 1) : '',
          tip: `${nameOf(scenario, i)}\nevidence ${signed(scenario.game.unary[i])}, level ${signed(exact.levels[i])}`,
        })),
        edges: edgesOf(scenario),
        shape: [0.9, 280],
        radius: 17,
        cut: { labels, tone: 'ink' },
        guides: exact.solution.adversaryPlays.map((play) => ({
          labels: play.labels,
          tone: 'adversary',
          mark: 'dashed',
        })),
      });
    const bounds = boundsChart(frames, index + 1, index + 1);
    const value: Curve = {
      name: 'Two cuts',
      tone: 'ink',
      mark: 'dotted',
      values: frames.map(() => exact.solution.value),
      show: showPayoff,
    };
    const race = html`${chart({ ...bounds, curves: [...bounds.curves, value], height: 250 })}
    ${readouts(
      readout('Cuts by double oracle', String(frame.cuts)),
      readout('Cuts by the formula', String(exact.solution.cuts)),
    )}`;
    const ones = labels.filter((label) => label === 1).length;
    return {
      stage: html`<div class="columns">
        ${panel(`The cut at t = ${signed(threshold)}`, guard([scenario, threshold], nested), 'A node is labelled 1 while its level is above t.')}
        ${panel('The race to the game’s value', race)}
      </div>`,
      description:
        `At t = ${signed(threshold)} the cut keeps ${ones} of ${count(labels.length, 'node')}. Two cuts give the exact value, ` +
        `${showPayoff(exact.solution.value)}. ${progress(frame, index + 1)}`,
      legend: [
        ...kLabelKeys,
        ['line', 'ink', 'the cut at t'],
        ['dashed', 'adversary', 'the adversary’s two cuts, at t = ±1'],
      ],
    };
  }
}
