// The nested cuts of one graph, the value that two of them give, and the race between the two solvers on it.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import type { Work } from '../engine/work';
import { Lesson, type Drawing } from '../figure/figure';
import { addUp, chance, count, exact, signed } from '../figure/format';
import { panel, readout, readouts, sums, swatch, type Key, type Sum } from '../figure/parts';
import { numberQuestion, type Question } from '../figure/question';
import { counter, slider, type Setting, type ValuesOf } from '../figure/settings';
import type { NestedCuts, RaceRound, ThresholdCut } from '../jobs/games';
import { chart, type Curve } from '../views/chart';
import { hedgePlot } from '../views/hedge-plot';
import { boundsChart, kBoundsKey } from './charts';
import { OwnData } from './own-data';
import {
  captionsOf,
  drawGraph,
  edgesOf,
  gridScenario,
  kGraphKeys,
  kMostNumbered,
  knownAt,
  knownKeys,
  kTags,
  nameOf,
  readGame,
  rowOf,
  type Scenario,
} from './scenario';
import { costsNote, costsOf, countsErrors, potentialSums } from './working';

// The smallest graph is three nodes by two, and its first variant is the one that the game was played on.
const kSmallestSide = 2;

const kThresholds = Array.from({ length: 61 }, (_, tenths) => (tenths - 30) / 10);

/** `stops` are evenly spaced, with 0 in the middle. */
function thresholdSlider(stops: readonly number[]): Setting<number> {
  const middle = stops.length >> 1;
  return slider('Threshold t', 0, { min: stops[0], max: -stops[0], step: stops[middle + 1], show: signed });
}

const specs = {
  threshold: thresholdSlider(kThresholds),
  side: slider('Nodes', kSmallestSide, {
    min: kSmallestSide,
    max: 16,
    step: 1,
    show: (side) => String(Math.max(3, side) * side),
  }),
  seed: counter('Variant'),
};

const kMostRounds = 60;
const kMostNamed = 9;

const kNeedsTwoLabels =
  'Two cuts solve a game with one unary term a node. The figures game, cut and many-classes show this game of classes.';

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
  cuts.reduce((best, cut) =>
    Math.abs(cut.threshold - threshold) < Math.abs(best.threshold - threshold) ? cut : best,
  );

/** As in "u + 1", for the threshold −1. */
const shifted = (threshold: number): string =>
  threshold === 0 ? 'u' : `u ${threshold < 0 ? '+' : '−'} ${exact(Math.abs(threshold))}`;

function cutSums(scenario: Scenario, cut: ThresholdCut): TemplateResult {
  const [[, terms, total], ...rest] = potentialSums(scenario, cut, `M(${shifted(cut.threshold)})`, cut.unary);
  return sums([`${shifted(cut.threshold)} of the 1s`, terms, total], ...rest);
}

/** The value from the two cuts. Under unequal costs each weighs as much as the other's threshold. */
function valueTerms({ outer, inner }: Pick<NestedCuts, 'outer' | 'inner'>): string {
  if (outer.threshold === -inner.threshold) return `½ × (${addUp([outer.potential, inner.potential])})`;
  const [miss, falseAlarm] = [exact(-outer.threshold), exact(inner.threshold)];
  return `(${falseAlarm} × ${exact(outer.potential)} + ${miss} × ${exact(inner.potential)}) / (${falseAlarm} + ${miss})`;
}

function valueSums({ scenario, nested: { outer, inner, solution } }: Frame): TemplateResult {
  const side = (name: string, mark: 'dashed' | 'dotted', cut: ThresholdCut): TemplateResult =>
    panel(
      html`${swatch(mark, 'adversary')}The ${name} cut, at t = ${signed(cut.threshold)}`,
      cutSums(scenario, cut),
    );
  return html`${side('wider', 'dashed', outer)}${side('narrower', 'dotted', inner)}
  ${panel('The game’s value', sums(['V', valueTerms({ outer, inner }), solution.value]))}`;
}

/** The chances of the nodes between the two cuts, where they are few. */
function hedgeSums({ scenario, nested: { outer, inner, levels, solution } }: Frame): unknown {
  const hedged = [...levels.keys()].filter((node) => outer.labels[node] !== inner.labels[node]);
  if (hedged.length === 0 || (scenario.view ? hedged : levels).length > kMostNamed) return nothing;
  const costs = costsOf(scenario);
  const formula = (sum: string): string =>
    countsErrors(costs) ? `½ × (${sum})` : `(${sum}) / (${addUp([costs.miss, costs.falseAlarm])})`;
  const line = (node: number): Sum => [
    nameOf(scenario, node),
    formula(addUp([costs.miss, levels[node]])),
    solution.predictor[node],
  ];
  return panel(`Chance of saying 1: ${formula(`${exact(costs.miss)} + level`)}`, sums(...hedged.map(line)));
}

function tipOf({ scenario, nested: { levels, solution } }: Frame, node: number): string {
  const level = Number.isFinite(levels[node]) ? `level ${signed(levels[node])}` : 'a known label';
  return (
    `${nameOf(scenario, node)}: unary ${signed(scenario.game.unary[node])}, ${level}\n` +
    `the predictor’s chance of 1: ${chance(solution.predictor[node])}`
  );
}

function drawCuts(frame: Frame, { labels }: ThresholdCut): TemplateResult {
  const { scenario, nested } = frame;
  const captions = captionsOf(scenario);
  const numbered = scenario.view || labels.length <= kMostNumbered;
  return drawGraph(scenario, {
    label: 'Nested cuts',
    nodes: scenario.places.map((at, i) => ({
      at,
      name: scenario.view || labels.length <= kMostNamed ? captions[i] : scenario.names[i],
      label: labels[i],
      text: numbered ? signed(scenario.game.unary[i]) : '',
      share: numbered ? nested.solution.predictor[i] : undefined,
      square: knownAt(scenario.game, i) >= 0,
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
  const { levels, solution, cuts, outer, inner } = frame.nested;
  const nodes = Array.from(levels, (level, i) => ({
    level,
    chance: solution.predictor[i],
    label: labels[i],
    tip: tipOf(frame, i),
  }));
  return hedgePlot({
    nodes: nodes.filter(({ level }) => Number.isFinite(level)),
    ramp: [outer.threshold, inner.threshold],
    threshold,
    reach: -cuts[0].threshold,
  });
}

function progress({ done, converged, lower, upper }: Frame, rounds: number): string {
  if (done && converged) return `Double oracle reaches the same value after ${count(rounds, 'round')}.`;
  const bounds = `between ${exact(lower)} and ${exact(upper)}`;
  return done
    ? `Double oracle stops at its limit of ${rounds} rounds, ${bounds}.`
    : `Double oracle is in round ${rounds}, ${bounds}.`;
}

function questionOn({ cuts, doubled }: NestedCuts): Question {
  const [low, high] = [signed(doubled.outer.threshold), signed(doubled.inner.threshold)];
  const slides = [doubled.outer, doubled.inner].every((own) =>
    cuts.some((cut) => cut.threshold === own.threshold),
  );
  const found = slides
    ? `Slide the threshold to ${low} and to ${high}, read M under the graph each time`
    : `Take M = ${exact(doubled.outer.potential)} at ${low} and M = ${exact(doubled.inner.potential)} at ${high}`;
  const even = doubled.outer.threshold === -doubled.inner.threshold;
  return numberQuestion(doubled.value, {
    text: `Suppose that every error cost twice as much, so that the adversary cuts at t = ${low} and t = ${high}. What would the value be?`,
    field: 'V',
    hint: `${found}, and ${even ? 'take the average' : 'weigh the two as the game’s value does'}.`,
    working: `V = ${valueTerms(doubled)} = ${exact(doubled.value)}.`,
  });
}

export default class TwoCutsLesson extends Lesson<ValuesOf<typeof specs>, Frame> {
  /** An author's game has thresholds to suit its numbers. They are not known until it has been read. */
  protected readonly specs = {
    ...specs,
    threshold: {
      initial: 0,
      parse: (text) =>
        this.data && Number.isFinite(Number(text)) ? Number(text) : specs.threshold.parse(text),
      control: (value, set) => {
        const nested = this.player.frame?.nested;
        if (!nested) return specs.threshold.control(value, set);
        const stops = nested.cuts.map(({ threshold }) => threshold);
        return thresholdSlider(stops).control(cutAt(nested, value).threshold, set);
      },
    } as Setting<number>,
  };
  protected override readonly viewOnly = ['threshold'] as const;
  private readonly own = new OwnData('game', readGame);

  private async load(work: Work): Promise<Scenario> {
    const { side, seed } = this.settings;
    if (this.data) {
      const own = await this.own.load(work, this.data);
      if ('classGame' in own) throw new Error(kNeedsTwoLabels);
      return own;
    }
    return side === kSmallestSide && seed === 1 ? kTags : gridScenario(work, Math.max(3, side), side, seed);
  }

  protected async compute(work: Work): Promise<void> {
    const scenario = await this.load(work);
    const { game } = scenario;
    const nested = await work.ask('nestedCuts', game, this.data ? undefined : kThresholds);
    for await (const round of work.stream('raceOracle', game, kMostRounds)) {
      this.player.push({ ...round, scenario, nested });
    }
  }

  protected get pace(): number {
    return Math.max(50, Math.min(400, 6000 / this.player.frames.length));
  }

  protected override offered(): readonly (keyof typeof specs)[] {
    return this.data ? ['threshold'] : super.offered();
  }

  private drawRace({ cuts, nested }: Frame): TemplateResult {
    const { frames, index } = this.player;
    const bounds = boundsChart(frames, index + 1, index + 1);
    const value: Curve = {
      name: 'Two cuts',
      tone: 'muted',
      mark: 'dotted',
      values: frames.map(() => nested.solution.value),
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
    const board = guard([cut], () => [drawCuts(frame, cut), costsNote(scenario), cutSums(scenario, cut)]);
    const plot = guard([cut], () => drawHedge(frame, cut));
    return {
      stage: html`<div class=${rowOf(scenario)}>
          ${panel(`The cut at t = ${t}`, board)}
          <div class="stack">${guard([nested], () => [valueSums(frame), hedgeSums(frame)])}</div>
        </div>
        <div class="columns">
          ${panel('How the predictor hedges', plot, hedge)}
          ${panel('The race to the game’s value', this.drawRace(frame))}
        </div>`,
      description:
        `At t = ${t} the cut keeps ${ones} of ${count(cut.labels.length, 'node')}. Two cuts give the value, ` +
        `${exact(nested.solution.value)}. ${progress(frame, this.player.index + 1)}`,
      legend: [...kLegend, ...knownKeys(scenario)],
      question: questionOn(nested),
    };
  }
}
