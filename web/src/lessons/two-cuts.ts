// The nested cuts of one graph, the value that two of them give, and the race between the two solvers on it.
import { ticks } from 'd3-array';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import type { Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { addUp, chance, count, exact, signed } from '../figure/format';
import { panel, readout, readouts, sums, swatch, type Key, type Sum } from '../figure/parts';
import type { Question } from '../figure/question';
import { counter, slider, type Setting, type ValuesOf } from '../figure/settings';
import type { NestedCuts, RaceRound, ThresholdCut } from '../jobs/games';
import { boundsChart, chart, kBoundsKey, plot, type Curve } from '../views/chart';
import { sized } from '../views/view';
import {
  captionsOf,
  costsNote,
  costsOf,
  countsErrors,
  drawGraph,
  edgesOf,
  gridScenario,
  kGraphKeys,
  kMostNumbered,
  knownAt,
  knownKeys,
  kTags,
  nameOf,
  ownGame,
  potentialSums,
  rowOf,
  type Scenario,
} from './scenario';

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

function cutSums({ game }: Scenario, cut: ThresholdCut): TemplateResult {
  const u = shifted(cut.threshold);
  return sums(...potentialSums({ ...game, unary: cut.unary }, cut, [`${u} of the 1s`, `M(${u})`]));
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

/** The predictor's chance of saying 1 against a node's level: a ramp between the adversary's two thresholds. */
function drawHedge(frame: Frame, { labels, threshold }: ThresholdCut, width: number): TemplateResult {
  const { levels, solution, cuts, outer, inner } = frame.nested;
  const [low, high, reach] = [outer.threshold, inner.threshold, -cuts[0].threshold];
  const farthest = 1.1 * Math.max(reach, -low, high);
  const stops = ticks(-farthest, farthest, signed(reach).length > 3 ? 3 : 6);
  const across = { name: 'level', range: [-farthest, farthest], ticks: stops, show: signed } as const;
  const up = { range: [-0.06, 1], ticks: [0, 0.5, 1], show: chance } as const;
  const free = [...levels.keys()].filter((node) => Number.isFinite(levels[node]));
  return plot({ label: 'The chance of saying 1, by level', width, height: 190, across, up }, (x, y) => {
    const upright = (level: number): string => `M${x(level)} ${y(1)}V${y(-1)}`;
    const dot = (node: number): unknown =>
      svg`<circle class="solid rimmed ${labels[node] === 1 ? 'on' : 'off'}" r=${free.length > 40 ? 4 : 6}
        cx=${x(levels[node])} cy=${y(solution.predictor[node])} data-tip=${tipOf(frame, node)} />`;
    return svg`<path class="line adversary dashed" d=${upright(low)} />
      <path class="line adversary dotted" stroke-width="3" d=${upright(high)} />
      <path class="line ink" d=${upright(threshold)} />
      <path class="line predictor" d="M${x(-farthest)} ${y(0)}H${x(low)}L${x(high)} ${y(1)}H${x(farthest)}" />
      ${free.map(dot)}`;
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
  return {
    text: `Suppose that every error cost twice as much, so that the adversary cuts at t = ${low} and t = ${high}. What would the value be?`,
    field: 'V',
    hint: `${found}, and ${even ? 'take the average' : 'weigh the two as the game’s value does'}.`,
    working: `V = ${valueTerms(doubled)} = ${exact(doubled.value)}.`,
    answer: doubled.value,
  };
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

  protected async compute(work: Work): Promise<void> {
    const { side, seed } = this.settings;
    const isTags = side === kSmallestSide && seed === 1;
    const scenario =
      (await ownGame(this, work)) ??
      (isTags ? kTags : await gridScenario(work, Math.max(3, side), side, seed));
    if ('classGame' in scenario) throw new Error(kNeedsTwoLabels);
    const { game } = scenario;
    const nested = await work.ask('nestedCuts', game, this.data ? undefined : kThresholds);
    for await (const round of work.stream('raceOracle', game, kMostRounds)) {
      this.player.push({ ...round, scenario, nested });
    }
  }

  protected get pace(): number {
    return Math.max(50, Math.min(400, 6000 / this.player.frames.length));
  }

  protected override get offer(): Offer<ValuesOf<typeof specs>> {
    return this.data ? { settings: ['threshold'] } : {};
  }

  private drawRace({ cuts, nested }: Frame): TemplateResult {
    const { frames, index } = this.player;
    const bounds = boundsChart(frames, index + 1, index + 1);
    const values = frames.map(() => nested.solution.value);
    const value: Curve = { name: 'Two cuts', tone: 'muted', mark: 'dotted', values };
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
    const ramp = guard([cut], () => sized((width) => drawHedge(frame, cut, width)));
    return {
      stage: html`<div class=${rowOf(scenario)}>
          ${panel(`The cut at t = ${t}`, board)}
          <div class="stack">${guard([nested], () => [valueSums(frame), hedgeSums(frame)])}</div>
        </div>
        <div class="columns">
          ${panel('How the predictor hedges', ramp, hedge)}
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
