// A labelling is a cut: edit a small graph, cut it by hand, then watch Dinic's algorithm find the best cut.
import type { Edge, FlowPhase } from 'arcut/lite';
import { html } from 'lit';

import { Lesson, type Drawing } from '../figure/figure';
import { short, signed } from '../figure/format';
import { panel } from '../figure/parts';
import { choice, record, tool, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import { chart } from '../views/chart';
import { graph, type GraphEdge, type GraphNode } from '../views/graph';
import { cutFrames, type CutFrame } from './cut-steps';
import { loadScenario, nameOf, type Scenario } from './scenario';

const table = {
  tool: tool(choice('Pressing a tag', { flip: 'Flips its label', join: 'Adds or removes an edge' })),
  /** "a_b_weight", with stars between. Where a is b, the weight is that node's evidence. */
  edits: record(/^\d+_\d+_-?\d(\.\d+)?(\*\d+_\d+_-?\d(\.\d+)?)*$/),
  /** The reader's labelling. */
  labels: record(/^[01]+$/),
};

const kHeaviest = 9;

// prettier-ignore
const kHarbour: Scenario = {
  game: {
    unary: [5, 3, -1, -0.5, -3, -4],
    edges: [[0, 1, 1.5], [0, 2, 2.5], [1, 3, 4], [2, 3, 1], [2, 4, 1], [3, 5, 2]],
  },
  names: ['sky', 'sea', 'clouds', 'ship', 'rain', 'port'],
  places: [[0.22, 0], [0.22, 1], [0.52, 0.32], [0.52, 0.68], [0.82, 0], [0.82, 1]],
};

const parseEdits = (text: string): Edge[] =>
  text ? text.split('*').map((edit) => edit.split('_').map(Number) as Edge) : [];
const joins = ([a, b]: Readonly<Edge>, x: number, y: number): boolean =>
  (a === x && b === y) || (a === y && b === x);

function edited(base: Scenario, edits: readonly Edge[]): Scenario {
  const unary = Array.from(base.game.unary);
  let edges = [...base.game.edges];
  for (const [a, b, weight] of edits.filter(([a, b]) => Math.max(a, b) < unary.length)) {
    const at = edges.findIndex((edge) => joins(edge, a, b));
    if (a === b) unary[a] = weight;
    else edges[at < 0 ? edges.length : at] = [a, b, weight];
  }
  edges = edges.filter(([, , weight]) => weight > 0);
  return { ...base, game: { unary, edges } };
}

/** Which of a phase's two searches has reached a node, and in how many edges. */
function searchedAt(
  phase: FlowPhase | undefined,
  node: number,
): { side?: number; distance: string; reach: string } {
  const [fromSink, fromSource] = [phase?.sinkLevels[node] ?? -1, phase?.levels[node] ?? -1];
  const distance = String(Math.max(fromSink, fromSource) + 1);
  if (fromSource >= 0) return { side: 1, distance, reach: `${distance} from the source` };
  if (fromSink >= 0) return { side: 0, distance, reach: `${distance} from the sink` };
  return { distance: '', reach: 'not reached' };
}

export default class CutLesson extends Lesson<ValuesOf<typeof table>, CutFrame> {
  protected readonly table = table;
  protected override readonly viewOnly = ['tool'] as const;
  protected override readonly rest = 'start';
  private loaded: { data: string; scenario: Scenario } | undefined;
  /** The first end of an edge that the reader is adding. */
  private picked: number | undefined;

  protected async compute(work: Work): Promise<void> {
    const { data } = this;
    if (data && this.loaded?.data !== data) {
      const scenario = await loadScenario(work, data);
      if (scenario.game.known?.length) throw new Error('This figure cannot show a game with known labels.');
      const places = scenario.places.map(([x, y]) => [0.2 + 0.6 * x, y] as const);
      this.loaded = { data, scenario: { ...scenario, places } };
    }
    const scenario = edited((data && this.loaded?.scenario) || kHarbour, parseEdits(this.settings.edits));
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
    const others = parseEdits(this.settings.edits).filter((edit) => !joins(edit, a, b));
    const edits = [...others, [a, b, short(weight).replace('−', '-')]]
      .map((edit) => edit.join('_'))
      .join('*');
    if (edits !== this.settings.edits) this.change({ edits }, this.player.atEnd ? Infinity : 0);
  }

  private press(scenario: Scenario, node: number): void {
    const { picked } = this;
    this.picked = undefined;
    if (this.settings.tool === 'flip') {
      const labels = this.tried(scenario).map((label, i) => (i === node ? 1 - label : label));
      this.change({ labels: labels.join('') });
    } else if (picked === undefined) {
      this.picked = node;
    } else if (picked !== node) {
      this.setWeight(picked, node, scenario.game.edges.some((edge) => joins(edge, picked, node)) ? 0 : 1);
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
      const set = (weight: number): void => this.setWeight(a, b, weight);
      return {
        a: ends[0],
        b: ends[1],
        strength: Math.min(1, capacity / 5),
        filled: used > capacity - 1e-9 && used > 0 ? 1 : used / capacity,
        tip: `${title}\ncosts ${short(capacity)} to cut, carries ${short(used)}`,
        badge: {
          text: stage === 'try' ? short(capacity) : `${short(used)}/${short(capacity)}`,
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
      ...edges.map((edge, e) =>
        pipe([edge[0], edge[1]], `${name(edge[0])} – ${name(edge[1])}`, edge, edgeFlows[e]),
      ),
    ];
  }

  protected draw(frame: CutFrame): Drawing {
    const { scenario, cut, stage, phase, path } = frame;
    const { unary } = scenario.game;
    const labels = stage === 'try' ? this.tried(scenario) : stage === 'cut' ? [...cut.labels] : undefined;
    const tags = scenario.places.map((at, i): GraphNode => {
      const { side, distance, reach } = searchedAt(phase, i);
      const standing = labels ? `labelled ${labels[i]}` : reach;
      return {
        at,
        name: nameOf(scenario, i),
        label: labels?.[i] ?? side,
        text: labels ? signed(unary[i]) : distance,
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
      shape: [0.62, 410],
      cut: labels && { labels: [...labels, 1, 0], tone: 'adversary' },
      route: path && [tags.length, ...path, tags.length + 1],
    });
    const race = chart({
      curves: [
        {
          name: 'Cut',
          tone: 'adversary',
          mark: 'dashed',
          values: past.map((f) => (f.stage === 'cut' ? cut.least : cut.tried)),
          show: short,
        },
        { name: 'Flow', tone: 'flow', values: past.map(({ total }) => total), show: short },
      ],
      step: 'step',
      first: 0,
      steps: frames.length,
      range: [0, Math.max(1, cut.tried * 1.15)],
      band: true,
      height: 240,
    });
    const hint =
      'Drag a number up or down, or use the arrow keys on it, to change that weight. At 0 an edge goes.';
    return {
      stage: html`<div class="columns wide">${network}${panel('No flow exceeds any cut', race, hint)}</div>`,
      description: frame.description,
      legend: [
        ['dot', 'on', labels ? 'tagged' : 'reached from the source'],
        ['dot', 'off', labels ? 'not tagged' : 'reached from the sink'],
        ['line', 'adversary', 'the cut'],
        ['line', 'flow', 'flow'],
        ['line', 'ink', 'saturated edge'],
        ['dotted', 'on', 'this path'],
      ],
    };
  }
}
