// The nested cuts of one graph, the value that two of them give, and the race between the two solvers on it.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import { Lesson, type Drawing } from '../figure/figure';
import { addUp, chance, count, exact, signed } from '../figure/format';
import { panel, readout, readouts, sums, swatch, type Key, type Sum } from '../figure/parts';
import { numberQuestion, type Question } from '../figure/question';
import { counter, slider, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { NestedCuts, ThresholdCut } from '../jobs/cuts';
import type { RaceRound } from '../jobs/games';
import type { Score } from '../jobs/scores';
import { chart, type Curve } from '../views/chart';
import { graph } from '../views/graph';
import { hedgePlot } from '../views/hedge-plot';
import { boundsChart, kBoundsKey } from './bounds';
import {
  captionsOf,
  edgesOf,
  gridScenario,
  kGraphKeys,
  kMostNumbered,
  kTags,
  loadScenario,
  nameOf,
  type Scenario,
} from './scenario';
import { scoreSums } from './working';

// The smallest graph is three nodes by two, and its first variant is the one that the game was played on.
const kSmallestSide = 2;

const table = {
  threshold: slider('Threshold t', 0, { min: -3, max: 3, step: 0.1, show: signed }),
  side: slider('Nodes', kSmallestSide, {
    min: kSmallestSide,
    max: 16,
    step: 1,
    show: (side) => String(Math.max(3, side) * side),
  }),
  seed: counter('Variant'),
};

const kThresholds = Array.from({ length: 61 }, (_, tenths) => (tenths - 30) / 10);
const kMostRounds = 60;
const kMostNamed = 9;

const kLegend: readonly Key[] = [
  ...kGraphKeys,
  ['half', 'on', 'ring: the predictor’s chance of saying 1'],
  ['line', 'ink', 'the cut at t'],
  ['dashed', 'adversary', 'the adversary’s wider cut'],
  ['dotted', 'adversary', 'its narrower cut'],
  ['line', 'predictor', 'the predictor’s hedge'],
  kBoundsKey,
];

interface Frame extends RaceRound {
  scenario: Scenario;
  nested: NestedCuts;
}

const cutAt = ({ cuts }: NestedCuts, threshold: number): ThresholdCut =>
  cuts[Math.round(10 * threshold) + 30];

/** As in "u + 1", for the threshold −1. */
const shifted = (threshold: number): string =>
  threshold === 0 ? 'u' : `u ${threshold < 0 ? '+' : '−'} ${exact(Math.abs(threshold))}`;

function cutSums(scenario: Scenario, cut: ThresholdCut): TemplateResult {
  const [[, terms, total], ...rest] = scoreSums(scenario, cut, `M(${shifted(cut.threshold)})`, cut.unary);
  return sums([`${shifted(cut.threshold)} of the 1s`, terms, total], ...rest);
}

const halfOf = (one: Score, other: Score): string => `½ × (${addUp([one.potential, other.potential])})`;

function valueSums({ scenario, nested: { outer, inner, value } }: Frame): TemplateResult {
  const side = (name: string, mark: 'dashed' | 'dotted', cut: ThresholdCut): TemplateResult =>
    panel(
      html`${swatch(mark, 'adversary')}The ${name} cut, at t = ${signed(cut.threshold)}`,
      cutSums(scenario, cut),
    );
  // Unequal costs weigh the two cuts unequally.
  const even = outer.threshold === -inner.threshold;
  return html`${side('wider', 'dashed', outer)}${side('narrower', 'dotted', inner)}
  ${panel('The game’s value', sums(['V', even ? halfOf(outer, inner) : '', value]))}`;
}

/** The chances of the nodes between the two cuts, where they are few and follow the plain formula. */
function hedgeSums({ scenario, nested: { outer, inner, levels, solution } }: Frame): unknown {
  const hedged = [...levels.keys()].filter((node) => outer.labels[node] !== inner.labels[node]);
  const plain = outer.threshold === -1 && inner.threshold === 1;
  if (!plain || hedged.length === 0 || levels.length > kMostNamed) return nothing;
  const line = (node: number): Sum => [
    nameOf(scenario, node),
    `½ × (${addUp([1, levels[node]])})`,
    solution.predictor[node],
  ];
  return panel('Chance of saying 1: ½ × (1 + level)', sums(...hedged.map(line)));
}

function tipOf({ scenario, nested: { levels, solution } }: Frame, node: number): string {
  const level = Number.isFinite(levels[node]) ? `level ${signed(levels[node])}` : 'a known label';
  return (
    `${nameOf(scenario, node)}: evidence ${signed(scenario.game.unary[node])}, ${level}\n` +
    `the predictor’s chance of 1: ${chance(solution.predictor[node])}`
  );
}

function drawCuts(frame: Frame, { labels }: ThresholdCut): TemplateResult {
  const { scenario, nested } = frame;
  const captions = captionsOf(scenario);
  const numbered = labels.length <= kMostNumbered;
  return graph({
    label: 'Nested cuts',
    nodes: scenario.places.map((at, i) => ({
      at,
      name: labels.length <= kMostNamed ? captions[i] : scenario.names[i],
      label: labels[i],
      text: numbered ? signed(scenario.game.unary[i]) : '',
      share: numbered ? nested.solution.predictor[i] : undefined,
      tip: tipOf(frame, i),
    })),
    edges: edgesOf(scenario),
    shape: labels.length > kMostNamed ? [1, 340] : [0.8, 290],
    radius: labels.length > 16 ? 18 : 22,
    cut: { labels, tone: 'ink' },
    guides: [
      { labels: nested.outer.labels, tone: 'adversary', mark: 'dashed', side: -1 },
      { labels: nested.inner.labels, tone: 'adversary', mark: 'dotted', side: 1 },
    ],
  });
}

function drawHedge(frame: Frame, { labels, threshold }: ThresholdCut): TemplateResult {
  const { levels, solution, outer, inner } = frame.nested;
  const nodes = Array.from(levels, (level, i) => ({
    level,
    chance: solution.predictor[i],
    label: labels[i],
    tip: tipOf(frame, i),
  }));
  return hedgePlot({ nodes, ramp: [outer.threshold, inner.threshold], threshold });
}

function progress({ done, converged, lower, upper }: Frame, rounds: number): string {
  if (done && converged) return `Double oracle reaches the same value after ${count(rounds, 'round')}.`;
  const bounds = `between ${exact(lower)} and ${exact(upper)}`;
  return done
    ? `Double oracle stops at its limit of ${rounds} rounds, ${bounds}.`
    : `Double oracle is in round ${rounds}, ${bounds}.`;
}

function questionOn(nested: NestedCuts): Question {
  const words = {
    text: 'Suppose that an error cost two points, so that the adversary cuts at t = −2 and t = +2. What would the value be?',
    field: 'V',
    hint: 'Slide the threshold to −2 and to +2, read M under the graph each time, and take the average.',
    working: `V = ${halfOf(cutAt(nested, -2), cutAt(nested, 2))} = ${exact(nested.doubled)}.`,
  };
  return numberQuestion(words, nested.doubled);
}

export default class TwoCutsLesson extends Lesson<ValuesOf<typeof table>, Frame> {
  protected readonly table = table;
  protected override readonly viewOnly = ['threshold'] as const;

  private async load(work: Work): Promise<Scenario> {
    const { side, seed } = this.settings;
    if (this.data) return loadScenario(work, this.data);
    return side === kSmallestSide && seed === 1 ? kTags : gridScenario(work, Math.max(3, side), side, seed);
  }

  protected async compute(work: Work): Promise<void> {
    const scenario = await this.load(work);
    const { game } = scenario;
    const nested = await work.ask('nestedCuts', { game, thresholds: kThresholds });
    for await (const round of work.stream('raceOracle', { game, maxRounds: kMostRounds })) {
      this.player.push({ ...round, scenario, nested });
    }
  }

  protected pace(): number {
    return Math.max(50, Math.min(400, 6000 / this.player.frames.length));
  }

  protected override offered(): readonly (keyof typeof table)[] {
    return this.data ? ['threshold'] : super.offered();
  }

  private drawRace({ cuts, nested }: Frame): TemplateResult {
    const { frames, index } = this.player;
    const bounds = boundsChart(frames, index + 1, index + 1);
    const value: Curve = {
      name: 'Two cuts',
      tone: 'muted',
      mark: 'dotted',
      values: frames.map(() => nested.value),
      show: exact,
    };
    return html`${chart({ ...bounds, curves: [...bounds.curves, value], height: 130 })}
    ${readouts(readout('Cuts by double oracle', String(cuts)), readout('Cuts by the formula', String(nested.solution.cuts)))}`;
  }

  protected draw(frame: Frame): Drawing {
    const { scenario, nested } = frame;
    const cut = cutAt(nested, this.settings.threshold);
    const t = signed(cut.threshold);
    const ones = Array.from(cut.labels).filter((label) => label === 1).length;
    const hedge = 'A dot is a node. Between the two cuts, its chance of a 1 rises with its level.';
    return {
      stage: html`<div class="columns">
          ${panel(
            `The cut at t = ${t}`,
            guard([cut], () => html`${drawCuts(frame, cut)}${cutSums(scenario, cut)}`),
          )}
          <div class="stack">${guard([nested], () => [valueSums(frame), hedgeSums(frame)])}</div>
        </div>
        <div class="columns">
          ${panel(
            'How the predictor hedges',
            guard([cut], () => drawHedge(frame, cut)),
            hedge,
          )}
          ${panel('The race to the game’s value', this.drawRace(frame))}
        </div>`,
      description:
        `At t = ${t} the cut keeps ${ones} of ${count(cut.labels.length, 'node')}. Two cuts give the value, ` +
        `${exact(nested.value)}. ${progress(frame, this.player.index + 1)}`,
      legend: kLegend,
      question: questionOn(nested),
    };
  }
}
