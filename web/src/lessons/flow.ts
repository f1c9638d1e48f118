// Maximum flow on any directed network, path by path, ending with the cut that proves it.
import { html } from 'lit';

import { Lesson, type Drawing } from '../figure/figure';
import type { Key } from '../figure/parts';
import { numberQuestion, type Question } from '../figure/question';
import { choice, record, tool, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import { editorStyles } from '../views/editor-styles';
import { network, type NetworkArc, type NetworkNode } from '../views/network';
import type { Point } from '../views/view';
import { flowEditor, type Chosen } from './flow-editor';
import {
  freePlace,
  kNetworks,
  networkOf,
  placeOf,
  readDraft,
  readNetwork,
  withPlace,
  writeDraft,
  type Draft,
} from './flow-network';
import { arcName, flowFrames, nodeName, stepWorking, totalWorking, type FlowFrame } from './flow-steps';
import { decimal } from './numerals';
import { kRowsPattern, nextId, OwnData } from './own-data';

const table = {
  example: choice('Network', { detour: 'A detour', matching: 'A matching' }),
  view: tool(choice('Show', { flow: 'Flows', residual: 'The residual network' })),
  network: record(kRowsPattern),
  places: record(/^[\d_*]+$/),
};

type Settings = ValuesOf<typeof table>;

const kKeys: Record<Settings['view'], readonly Key[]> = {
  flow: [
    ['1/4', 'a flow of 1, in a capacity of 4'],
    ['line', 'flow', 'flow'],
    ['line', 'ink', 'a full arc'],
  ],
  residual: [
    ['edge', 'muted', 'room left on an arc'],
    ['dashed', 'muted', 'flow that can be taken back'],
  ],
};
const kPathKeys: readonly Key[] = [['band', 'on', 'this path']];
const kCutKeys: readonly Key[] = [
  ['dot', 'on', 'the source’s side'],
  ['dot', 'off', 'the sink’s side'],
  ['line', 'adversary', 'an arc of the cut'],
];

function questionOn({ trace }: FlowFrame): Question {
  const words = {
    text: 'What is the maximum flow? Look for the cheapest cut before you step to the end.',
    field: 'Flow',
    hint: 'Part the source from the sink, and add up the capacities of the arcs that cross towards the sink. Try several ways.',
    working: `Some cut has the capacity ${decimal(trace.cut.flow)}, and a flow fills it. Step forward to see both.`,
  };
  return numberQuestion(words, trace.cut.flow);
}

export default class FlowLesson extends Lesson<Settings, FlowFrame> {
  static override styles = [Lesson.styles, editorStyles];
  protected readonly table = table;
  protected override readonly viewOnly = ['view', 'places'] as const;
  protected override readonly rest = 'start';
  private readonly own = new OwnData('network', readNetwork);
  private chosen: Chosen;
  /** What takes the focus once it is drawn, since choosing and editing replace the controls. */
  private wanted: string | undefined;

  protected async compute(work: Work): Promise<void> {
    const original = this.data ? await this.own.load(work, this.data) : kNetworks[this.settings.example];
    const draft = readDraft(original, this.settings.network);
    const trace = await work.ask('traceNetwork', networkOf(draft));
    this.player.push(...flowFrames({ original, draft, trace }));
  }

  protected pace(): number {
    return 2600;
  }

  protected override offered(): readonly (keyof Settings)[] {
    return this.data ? ['view'] : ['example', 'view'];
  }

  protected override get editable(): boolean {
    return true;
  }

  protected override choose(changes: Partial<Settings>): void {
    if (changes.example) this.chosen = undefined;
    super.choose(changes.example ? { ...changes, network: '', places: '' } : changes);
  }

  protected override updated(): void {
    super.updated();
    if (!this.wanted || !this.player.complete) return;
    const { wanted } = this;
    this.wanted = undefined;
    // The drawing is an element of its own, which updates after this one.
    queueMicrotask(() => this.renderRoot.querySelector<HTMLElement>(wanted)?.focus({ preventScroll: true }));
  }

  private select(chosen: Chosen, focus?: string): void {
    this.chosen = chosen;
    this.wanted = focus;
    this.requestUpdate();
  }

  private edit(draft: Draft, chosen: Chosen, places = this.settings.places): void {
    this.select(chosen, chosen ? undefined : '.editor > :last-child button');
    this.change({ network: writeDraft(draft), places }, this.player.atEnd ? Infinity : 0);
  }

  private addNode({ original, draft }: FlowFrame): void {
    const { places } = this.settings;
    const node = nextId(draft.ids, original.nodes);
    const at = freePlace(draft.ids.map((id) => placeOf(original, places, id)));
    this.edit({ ...draft, ids: [...draft.ids, node] }, { node }, withPlace(places, node, at));
  }

  /** The keyboard goes on to the controls. A finger would only raise the on-screen keys. */
  private press(chosen: Chosen, byKey: boolean): void {
    this.select(chosen, byKey ? '.chosen :is(input, button)' : undefined);
  }

  private pressNode({ draft }: FlowFrame, node: number, byKey: boolean): void {
    const { chosen } = this;
    const from = chosen && 'node' in chosen && chosen.joining ? chosen.node : node;
    if (from === node || !draft.ids.includes(from)) return this.press({ node }, byKey);
    const arc = { arc: draft.arcs.length };
    this.edit({ ...draft, arcs: [...draft.arcs, [from, node, 1]] }, arc);
    this.press(arc, byKey);
  }

  private nodes(frame: FlowFrame): NetworkNode[] {
    const { original, draft, trace, stage } = frame;
    const { chosen, settings } = this;
    return draft.ids.map((id, node) => ({
      name: nodeName(frame, node),
      role: id === draft.source ? 'source' : id === draft.sink ? 'sink' : undefined,
      at: placeOf(original, settings.places, id),
      reached: stage === 'cut' ? trace.cut.sourceSide.includes(node) : undefined,
      selected: chosen !== undefined && 'node' in chosen && chosen.node === id,
      press: (byKey) => this.pressNode(frame, id, byKey),
      move: (at: Point) => this.change({ places: withPlace(this.settings.places, id, at) }),
    }));
  }

  private arcs(frame: FlowFrame): NetworkArc[] {
    const { draft, trace, flow, path, stage } = frame;
    const { chosen } = this;
    const widest = Math.max(...draft.arcs.map(([, , capacity]) => capacity).filter(Number.isFinite), 0) || 1;
    return networkOf(draft).arcs.flatMap(([from, to, capacity], arc): NetworkArc[] => {
      const [used, spare] = [flow.flows[arc], flow.spare[arc]];
      const hop = path?.hops.find((own) => own.arc === arc);
      const shared = {
        from,
        to,
        tip: `${arcName(frame, arc)}: carries ${decimal(used)} of ${decimal(capacity)}`,
        selected: chosen !== undefined && 'arc' in chosen && chosen.arc === arc,
        press: (byKey: boolean) => this.press({ arc }, byKey),
      };
      const width = (amount: number): number => Math.min(1, amount / widest);
      const letters = decimal(capacity).length;
      if (this.settings.view === 'flow') {
        const text = `${decimal(used)}/${decimal(capacity)}`;
        const filled = used > 0 ? Math.min(1, used / (Number.isFinite(capacity) ? capacity : 2 * widest)) : 0;
        const severed = stage === 'cut' && trace.cutArcs.includes(arc);
        return [
          {
            ...shared,
            text,
            letters: 2 * letters + 1,
            width: width(capacity),
            filled,
            severed,
            onPath: !!hop,
          },
        ];
      }
      const residual = (room: number, backward: boolean): NetworkArc => ({
        ...shared,
        ...(backward && { from: to, to: from, dashed: true }),
        text: decimal(room),
        letters,
        width: width(room),
        // An arc that has no capacity stays, or it could never be given one.
        hidden: room === 0 && (backward || capacity > 0),
        onPath: hop?.backward === backward,
      });
      return [residual(spare, false), residual(used, true)];
    });
  }

  protected draw(frame: FlowFrame): Drawing {
    const { view } = this.settings;
    const label = view === 'flow' ? 'The network and its flows' : 'The residual network';
    const editor = flowEditor(frame, {
      chosen: this.chosen,
      choose: (chosen) => this.select(chosen, '.node.selected'),
      edit: (draft, chosen) => this.edit(draft, chosen),
      addNode: () => this.addNode(frame),
    });
    return {
      stage: html`<div class="panel">
          ${network({ label, nodes: this.nodes(frame), arcs: this.arcs(frame) })} ${editor}
        </div>
        <div class="working"><div class="columns">${stepWorking(frame)}${totalWorking(frame)}</div></div>`,
      description: frame.description,
      legend: [...kKeys[view], ...(frame.path ? kPathKeys : []), ...(frame.stage === 'cut' ? kCutKeys : [])],
      question: questionOn(frame),
    };
  }
}
