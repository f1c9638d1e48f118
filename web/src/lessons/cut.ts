// A labelling is a cut: edit a small graph, cut it by hand, then watch Dinic's algorithm find the best cut.
import type { Edge, FlowPhase } from 'arcut/lite';
import { html } from 'lit';

import type { Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { count, exact, near, signed } from '../figure/format';
import { panel, type Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, record, tool, type ValuesOf } from '../figure/settings';
import { chart } from '../views/chart';
import type { GraphNode } from '../views/graph';
import {
  betweenTerminals,
  cutFrames,
  cutWorking,
  edited,
  editsSetting,
  hasShortTies,
  kHarbour,
  nounOf,
  pipesOf,
  rangeOf,
  weightOf,
  withEdit,
  type CutFrame,
} from './cut-steps';
import {
  costsOf,
  countsErrors,
  describeCosts,
  drawGraph,
  kGraphKeys,
  knownAt,
  knownKeys,
  nameOf,
  ownGame,
  type Scenario,
} from './scenario';

const specs = {
  tool: tool(choice('Pressing a node', { flip: 'Flips its label', join: 'Adds or removes an edge' })),
  edits: editsSetting,
  /** The reader's labelling. */
  labels: record(/^[01]+$/),
};

type Settings = ValuesOf<typeof specs>;

/** Which of a phase's two searches has reached a node, and in how many steps. */
function searchedAt(phase: FlowPhase | undefined, node: number): { text: string; reach: string } {
  const [fromSource, toSink] = [phase?.levels, phase?.sinkLevels].map((levels) => (levels?.[node] ?? -1) + 1);
  if (fromSource > 0)
    return { text: `→${fromSource}`, reach: `${count(fromSource, 'step')} from the source` };
  if (toSink > 0) return { text: `${toSink}→`, reach: `${count(toSink, 'step')} from the sink` };
  return { text: '', reach: 'not reached' };
}

function questionOn({ scenario, cut: { least, tried } }: CutFrame): Question {
  const noun = nounOf(scenario);
  const right = near(tried.cost, least.cost);
  const reason = right
    ? `Your cut costs ${exact(tried.cost)}, and none is cheaper. Step forward to see the proof.`
    : `Your cut costs ${exact(tried.cost)}, and there is a cheaper one. Try flipping a ${noun} that a heavy edge pulls on.`;
  const text = `Which labelling has the highest potential? Press ${noun}s until your cut is the cheapest.`;
  return { text, right, reason };
}

const kTerminals = ['source', 'sink'].map((text, x): GraphNode => ({
  at: [x, 0.5],
  label: 1 - x,
  text,
  square: true,
  tip: `The ${text}: nodes on its side are labelled ${1 - x}`,
}));

const kCutKeys: readonly Key[] = [
  ...kGraphKeys,
  ['line', 'adversary', 'the cut'],
  ['edge', 'adversary', 'an edge or tie that it cuts'],
];

const kSearchKeys: readonly Key[] = [
  ['→2', 'two steps from the source'],
  ['2→', 'two steps from the sink'],
  ['dot', 'rule', 'a node with no label yet'],
  ['dotted', 'on', 'this path'],
];

const kFlowKeys: readonly Key[] = [
  ['1/4', 'a pipe carries 1, of at most 4'],
  ['line', 'flow', 'water'],
  ['line', 'ink', 'a full pipe'],
  ['band', 'muted', 'where the cheapest cut may lie'],
];

function noteOn(scenario: Scenario): string {
  const costs = costsOf(scenario);
  return [
    'To change a weight, drag its number up or down, or use the arrow keys on it. An edge left at 0 goes.',
    hasShortTies(scenario) &&
      'Each node’s tie to the source or the sink is drawn short, with a rim in that one’s colour.',
    knownKeys(scenario).length > 0 && 'A known label is a tie of ∞, which no cut can sever.',
    !countsErrors(costs) &&
      `${describeCosts(costs)} Costs matter in the game, and not to a labelling’s potential.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A game of many classes takes a cut for each move, and comes already drawn. */
type Frame = CutFrame | Drawing;

export default class CutLesson extends Lesson<Settings, Frame> {
  protected readonly specs = specs;
  protected readonly pace = 1900;
  protected override readonly rest = 'start'; /** The graph before the reader's edits. */
  private base = kHarbour;
  private hasClasses = false;
  /** The first end of an edge that the reader is adding. */
  private picked: number | undefined;
  /** The edge whose weight the reader last slid. It stays at 0, and keeps the focus, until they turn elsewhere. */
  private slid: Readonly<Edge> | undefined;

  protected async compute(work: Work): Promise<void> {
    this.hasClasses = false;
    const own = await ownGame(this, work);
    if (own && 'classGame' in own) {
      this.hasClasses = true;
      const { ownMoves } = await import('./own-classes');
      return this.player.push(...(await ownMoves(work, own)));
    }
    this.base = own ? betweenTerminals(own) : kHarbour;
    const scenario = edited(this.base, this.settings.edits);
    const cut = await work.ask('traceCut', scenario.game, this.tried(scenario));
    this.player.push(...cutFrames(scenario, cut));
  }

  protected override get offer(): Offer<Settings> {
    return this.hasClasses ? { settings: [], undo: false } : {};
  }

  /** At first each free node follows its own unary. */
  private tried({ game }: Scenario): number[] {
    const { labels } = this.settings;
    return Array.from(game.unary, (u, node) => {
      if (knownAt(game, node) >= 0) return knownAt(game, node);
      return Number(labels.length === game.unary.length ? labels[node] : u > 0);
    });
  }

  private setWeight(a: number, b: number, weight: number): void {
    const edits = withEdit(this.base, this.settings.edits, [a, b, weight]);
    if (edits !== this.settings.edits) this.change({ edits }, this.player.stepAfterEdit);
  }

  protected override abandon(): void {
    this.picked = this.slid = undefined;
    this.requestUpdate();
  }

  /** Flips a node of the labelling on show. During the search none is on show, so a press brings one back. */
  private flip({ scenario, stage, cut }: CutFrame, node: number): void {
    if (stage === 'levels' || stage === 'path') return this.player.seek(0);
    const shown = stage === 'cut' ? Array.from(cut.least.labels) : this.tried(scenario);
    this.change({ labels: shown.with(node, 1 - shown[node]).join('') });
  }

  private press(frame: CutFrame, node: number): void {
    const { picked } = this;
    this.abandon();
    if (this.settings.tool === 'flip') {
      this.flip(frame, node);
    } else if (picked === undefined) {
      this.picked = node;
    } else if (picked !== node) {
      this.setWeight(picked, node, weightOf(frame.scenario, picked, node) > 0 ? 0 : rangeOf(this.base).usual);
    }
  }

  protected draw(frame: Frame): Drawing {
    if ('legend' in frame) return frame;
    const { scenario, cut, stage, phase, path } = frame;
    const { unary } = scenario.game;
    const labels =
      stage === 'try' || stage === 'cut'
        ? Array.from((stage === 'try' ? cut.tried : cut.least).labels)
        : undefined;
    const tags = scenario.places.map((at, i): GraphNode => {
      const { text, reach } = searchedAt(phase, i);
      const known = knownAt(scenario.game, i);
      const standing = known >= 0 ? `given as ${known}` : labels ? `labelled ${labels[i]}` : reach;
      return {
        at,
        name: nameOf(scenario, i),
        label: labels?.[i],
        text: labels ? signed(unary[i]) : text,
        tip: `${nameOf(scenario, i)}: unary ${signed(unary[i])}, ${standing}`,
        square: known >= 0,
        selected: this.picked === i,
        press: known < 0 || this.settings.tool === 'join' ? () => this.press(frame, i) : undefined,
      };
    });
    const [past, frames] = [this.player.past as CutFrame[], this.player.frames];
    const set = (edit: Edge): void => {
      this.slid = edit;
      this.setWeight(...edit);
    };
    const network = drawGraph(scenario, {
      label: 'Nodes between a source and a sink',
      nodes: [...tags, ...kTerminals],
      edges: pipesOf(frame, { base: this.base, kept: this.slid, set }),
      shape: [0.5, 400],
      cut: labels && { labels: [...labels, 1, 0], tone: 'adversary' },
      route: path && [tags.length, ...path, tags.length + 1],
    });
    const costs = past.map(({ stage }) => (stage === 'cut' ? cut.least : cut.tried).cost);
    const race = chart({
      curves: [
        { name: 'Cut', tone: 'adversary', mark: 'dashed', values: costs },
        { name: 'Flow', tone: 'flow', values: past.map(({ total }) => total) },
      ],
      step: 'step',
      first: 0,
      steps: frames.length,
      range: [0, cut.tried.cost * 1.15 || 1],
      band: true,
      height: 130,
    });
    return {
      stage: html`<div class="panel">
          ${network}
          <div class="note">${noteOn(scenario)}</div>
        </div>
        <div class="columns">
          <div class="stack">${cutWorking(frame)}</div>
          ${panel('No flow exceeds any cut', race)}
        </div>`,
      description: frame.description,
      legend: [
        ...(labels ? kCutKeys : kSearchKeys),
        ...knownKeys(scenario),
        ...(stage === 'try' ? [] : kFlowKeys),
      ],
      question: questionOn(frame),
    };
  }
}
