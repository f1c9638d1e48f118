// A labelling is a cut: edit a small graph, cut it by hand, then watch Dinic's algorithm find the best cut.
import type { Edge, FlowPhase } from 'arcut/lite';
import { html } from 'lit';

import { Lesson, type Drawing } from '../figure/figure';
import { count, exact, signed } from '../figure/format';
import { panel, type Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, record, tool, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { TracedCut } from '../jobs/cuts';
import { chart } from '../views/chart';
import { graph, type GraphEdge, type GraphNode } from '../views/graph';
import { edited, editsSetting, joins, kHarbour, weightOf, withEdit } from './cut-graph';
import { cutFrames, type CutFrame } from './cut-steps';
import { cutWorking } from './cut-working';
import { kGraphKeys, loadScenario, nameOf, type Scenario } from './scenario';

const table = {
  tool: tool(choice('Pressing a tag', { flip: 'Flips its label', join: 'Adds or removes an edge' })),
  edits: editsSetting,
  /** The reader's labelling. */
  labels: record(/^[01]+$/),
};

const kHeaviest = 9;

/** Which of a phase's two searches has reached a node, and in how many steps. */
function searchedAt(phase: FlowPhase | undefined, node: number): { text: string; reach: string } {
  const [fromSource, toSink] = [phase?.levels, phase?.sinkLevels].map((levels) => (levels?.[node] ?? -1) + 1);
  if (fromSource > 0)
    return { text: `→${fromSource}`, reach: `${count(fromSource, 'step')} from the source` };
  if (toSink > 0) return { text: `${toSink}→`, reach: `${count(toSink, 'step')} from the sink` };
  return { text: '', reach: 'not reached' };
}

function questionOn({ least, tried }: TracedCut): Question {
  const right = tried.cost < least.cost + 1e-9;
  const reason = right
    ? `Your cut costs ${exact(tried.cost)}, and none is cheaper. Step forward to see the proof.`
    : `Your cut costs ${exact(tried.cost)}, and there is a cheaper one. Try flipping a tag that a heavy edge pulls on.`;
  return {
    text: 'Which labelling has the highest score? Press tags until your cut is the cheapest.',
    check: () => ({ right, reason }),
  };
}

const kCutKeys: readonly Key[] = [
  ...kGraphKeys,
  ['line', 'adversary', 'the cut'],
  ['edge', 'adversary', 'an edge or tie that it cuts'],
];

const kSearchKeys: readonly Key[] = [
  ['→2', 'two steps from the source'],
  ['2→', 'two steps from the sink'],
  ['dot', 'rule', 'a tag with no label yet'],
  ['dotted', 'on', 'this path'],
];

const kFlowKeys: readonly Key[] = [
  ['1/4', 'a pipe carries 1, of at most 4'],
  ['line', 'flow', 'water'],
  ['line', 'ink', 'a full pipe'],
  ['band', 'muted', 'where the cheapest cut may lie'],
];

export default class CutLesson extends Lesson<ValuesOf<typeof table>, CutFrame> {
  protected readonly table = table;
  protected override readonly viewOnly = ['tool'] as const;
  protected override readonly rest = 'start';
  private loaded: { data: string; scenario: Scenario } | undefined;
  /** The first end of an edge that the reader is adding. */
  private picked: number | undefined;
  /** The edge whose weight the reader last slid. It stays at 0, and keeps the focus, until they turn elsewhere. */
  private slid: Readonly<Edge> | undefined;

  private get base(): Scenario {
    return (this.data && this.loaded?.scenario) || kHarbour;
  }

  protected async compute(work: Work): Promise<void> {
    const { data } = this;
    if (data && this.loaded?.data !== data) {
      const scenario = await loadScenario(work, data);
      if (scenario.game.known?.length) throw new Error('This figure cannot show a game with known labels.');
      const places = scenario.places.map(([x, y]) => [0.2 + 0.6 * x, y] as const);
      this.loaded = { data, scenario: { ...scenario, places } };
    }
    const scenario = edited(this.base, this.settings.edits);
    const cut = await work.ask('traceCut', { game: scenario.game, tried: this.tried(scenario) });
    this.player.push(...cutFrames(scenario, cut));
  }

  protected pace(): number {
    return 1900;
  }

  protected override offered(): readonly ['tool'] {
    return ['tool'];
  }

  protected override get editable(): boolean {
    return true;
  }

  /** At first each tag follows its own evidence. */
  private tried({ game: { unary } }: Scenario): number[] {
    const { labels } = this.settings;
    return labels.length === unary.length ? [...labels].map(Number) : Array.from(unary, (u) => Number(u > 0));
  }

  private setWeight(a: number, b: number, weight: number): void {
    const edits = withEdit(this.base, this.settings.edits, [a, b, weight]);
    if (edits !== this.settings.edits) this.change({ edits }, this.player.atEnd ? Infinity : 0);
  }

  private press(scenario: Scenario, node: number): void {
    const { picked } = this;
    this.picked = this.slid = undefined;
    if (this.settings.tool === 'flip') {
      const labels = this.tried(scenario).map((label, i) => (i === node ? 1 - label : label));
      this.change({ labels: labels.join('') });
    } else if (picked === undefined) {
      this.picked = node;
    } else if (picked !== node) {
      this.setWeight(picked, node, weightOf(scenario, picked, node) > 0 ? 0 : 1);
    }
    this.requestUpdate();
  }

  private edges({ scenario, stage, terminalFlows, edgeFlows }: CutFrame): GraphEdge[] {
    const { unary, edges } = scenario.game;
    const name = (node: number): string => nameOf(scenario, node);
    const pipe = (
      ends: [number, number],
      title: string,
      [a, b, value]: Readonly<Edge>,
      flow: number,
    ): GraphEdge => {
      const [capacity, used] = [Math.abs(value), Math.abs(flow)];
      const set = (weight: number): void => {
        this.slid = [a, b, weight];
        this.setWeight(a, b, weight);
      };
      return {
        a: ends[0],
        b: ends[1],
        key: `${a} ${b}`,
        strength: Math.min(1, capacity / 5),
        filled: used > capacity - 1e-9 && used > 0 ? 1 : used / capacity,
        tip: `${title}\ncosts ${exact(capacity)} to cut, carries ${exact(used)}`,
        badge: {
          text: stage === 'try' ? exact(capacity) : `${exact(used)}/${exact(capacity)}`,
          slider: {
            name: title,
            value,
            min: a === b ? -kHeaviest : 0,
            max: kHeaviest,
            mirrored: a === b && value <= 0,
            set,
          },
        },
      };
    };
    return [
      ...Array.from(unary, (u, i) =>
        pipe([i, unary.length + Number(u <= 0)], `Evidence for ${name(i)}`, [i, i, u], terminalFlows[i]),
      ),
      ...edges.flatMap((edge, e) => {
        const [a, b, weight] = edge;
        const shown = weight > 0 || (this.slid && joins(this.slid, a, b));
        return shown ? [pipe([a, b], `${name(a)} – ${name(b)}`, edge, edgeFlows[e])] : [];
      }),
    ];
  }

  protected draw(frame: CutFrame): Drawing {
    const { scenario, cut, stage, phase, path } = frame;
    const { unary } = scenario.game;
    const labels =
      stage === 'try' || stage === 'cut'
        ? Array.from((stage === 'try' ? cut.tried : cut.least).labels)
        : undefined;
    const tags = scenario.places.map((at, i): GraphNode => {
      const { text, reach } = searchedAt(phase, i);
      const standing = labels ? `labelled ${labels[i]}` : reach;
      return {
        at,
        name: nameOf(scenario, i),
        label: labels?.[i],
        text: labels ? signed(unary[i]) : text,
        tip: `${nameOf(scenario, i)}: evidence ${signed(unary[i])}, ${standing}`,
        selected: this.picked === i,
        press: () => this.press(scenario, i),
      };
    });
    const terminals: GraphNode[] = [
      {
        at: [0, 0.5],
        label: 1,
        text: 'source',
        square: true,
        tip: 'The source: tags on its side are labelled 1',
      },
      {
        at: [1, 0.5],
        label: 0,
        text: 'sink',
        square: true,
        tip: 'The sink: tags on its side are labelled 0',
      },
    ];
    const { past, frames } = this.player;
    const network = graph({
      label: 'Tags between a source and a sink',
      nodes: [...tags, ...terminals],
      edges: this.edges(frame),
      shape: [0.5, 400],
      cut: labels && { labels: [...labels, 1, 0], tone: 'adversary' },
      route: path && [tags.length, ...path, tags.length + 1],
    });
    const race = chart({
      curves: [
        {
          name: 'Cut',
          tone: 'adversary',
          mark: 'dashed',
          values: past.map((f) => (f.stage === 'cut' ? cut.least : cut.tried).cost),
          show: exact,
        },
        { name: 'Flow', tone: 'flow', values: past.map(({ total }) => total), show: exact },
      ],
      step: 'step',
      first: 0,
      steps: frames.length,
      range: [0, Math.max(1, cut.tried.cost * 1.15)],
      band: true,
      height: 130,
    });
    const hint =
      'To change a weight, drag its number up or down, or use the arrow keys on it. An edge left at 0 goes.';
    return {
      stage: html`<div class="panel">
          ${network}
          <div class="note">${hint}</div>
        </div>
        <div class="columns">
          <div class="stack">${cutWorking(frame)}</div>
          ${panel('No flow exceeds any cut', race)}
        </div>`,
      description: frame.description,
      legend: [...(labels ? kCutKeys : kSearchKeys), ...(stage === 'try' ? [] : kFlowKeys)],
      question: questionOn(cut),
    };
  }
}
