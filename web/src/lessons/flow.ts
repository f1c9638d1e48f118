// Maximum flow on any directed network, path by path, ending with the cut that proves it.
import { html, nothing } from 'lit';

import type { Work } from '../engine/work';
import { Lesson, type Drawing } from '../figure/figure';
import { decimal } from '../figure/numerals';
import { action, note, type Key } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, record, tool, type Specs, type ValuesOf } from '../figure/settings';
import { editorStyles, nameField, numberField } from '../views/editing';
import { graph, type Graph, type GraphEdge, type GraphNode } from '../views/graph';
import {
  arcName,
  flowFrames,
  freePlace,
  homesOf,
  kMostArcs,
  kMostNodes,
  kNetworks,
  movedPlace,
  nameOf,
  networkOf,
  nodeName,
  readDraft,
  stepWorking,
  totalWorking,
  withoutNode,
  withPlace,
  writeDraft,
  type Arc,
  type Draft,
  type FlowFrame,
  type Original,
} from './flow-steps';
import { kRowsPattern, nextId, ownData, renamed, writeNames } from './own-data';

const specs = {
  example: choice('Network', { detour: 'A detour', matching: 'A matching', blank: 'Blank' }),
  view: tool(choice('Show', { flow: 'Flows', residual: 'The residual network' })),
  network: record(kRowsPattern),
  places: record(/^[\d_*]+$/),
  names: record(/./),
};

/** An author's network takes the place of the examples. */
const ownSpecs = { ...specs, example: choice('Network', { detour: 'As given', blank: 'Blank' }) };

type Settings = ValuesOf<typeof specs>;

/** A node by its id, or an arc by its place in the list. */
type Chosen = { node?: number; joining?: boolean; arc?: number } | undefined;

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

const kAdvice = note(
  'Press a node, or an arc’s number, to change it. Drag a node, or use the arrow keys, to move it.',
);

// Longer names stand beside their nodes.
const kLongestInside = 5;
const fitsInside = ({ names }: Original): boolean =>
  names.every((name) => [...name].length <= kLongestInside);

const readNetwork = async (work: Work, file: File) => (await import('./own-network')).readNetwork(work, file);

function questionOn({ trace }: FlowFrame): Question {
  return {
    text: 'What is the maximum flow? Look for the cheapest cut before you step to the end.',
    field: 'Flow',
    hint: 'Part the source from the sink, and add up the capacities of the arcs that cross towards the sink. Try several ways.',
    working: `Some cut has the capacity ${decimal(trace.cut.flow)}, and a flow fills it. Step forward to see both.`,
    answer: trace.cut.flow,
  };
}

/** A button that says why, when it cannot act. */
const unless = (obstacle: string | false, label: string, act: () => void): unknown =>
  html`<span data-tip=${obstacle || nothing}>${action(label, () => obstacle || act(), !!obstacle)}</span>`;

export default class FlowLesson extends Lesson<Settings, FlowFrame> {
  static override styles = [Lesson.styles, editorStyles];
  protected readonly pace = 2600;
  protected override readonly viewOnly = ['places'] as const;
  protected override readonly rest = 'start';
  private chosen: Chosen;
  /** What takes the focus once it is drawn, since choosing and editing replace the controls. */
  private wanted: string | undefined;

  protected get specs(): Specs<Settings> {
    return this.data ? ownSpecs : specs;
  }

  private async load(work: Work): Promise<Original> {
    const { example, names } = this.settings;
    const own = example === 'blank' ? undefined : await ownData(this, work, 'network', readNetwork);
    const given: Original = own ?? kNetworks[example];
    const original = { ...given, names: renamed(given.names, names) };
    if (original.view || fitsInside(original)) return original;
    // Long names need wrapping and room, as an author's do.
    return { ...original, view: (await import('./own-network')).viewOf(original, true) };
  }

  protected async compute(work: Work): Promise<void> {
    const original = await this.load(work);
    const draft = readDraft(original, this.settings.network);
    const trace = await work.ask('traceNetwork', networkOf(draft));
    this.player.push(...flowFrames({ original, draft, trace }));
  }

  protected override choose(changes: Partial<Settings>): void {
    super.choose(changes.example ? { ...changes, network: '', places: '', names: '' } : changes);
  }

  protected override abandon(): void {
    this.select(undefined);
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

  /** The newest network, which the frame on show can lag behind. */
  private newest({ original }: FlowFrame): Draft {
    return readDraft(original, this.settings.network);
  }

  /** `chosen` is what is chosen in the new network. */
  private edit(draft: Draft, chosen?: Chosen, places = this.settings.places): void {
    const names = writeNames(this.settings.names, draft.ids);
    this.select(chosen, chosen ? undefined : '.editor > :last-child button');
    this.change({ network: writeDraft(draft), places, names }, this.player.stepAfterEdit);
  }

  private addNode(frame: FlowFrame): void {
    const { places } = this.settings;
    const draft = this.newest(frame);
    const node = nextId(draft.ids, frame.original.nodes);
    const at = freePlace(
      homesOf(frame.original, draft).map((home, i) => movedPlace(places, draft.ids[i]) ?? home),
    );
    this.edit({ ...draft, ids: [...draft.ids, node] }, { node }, withPlace(places, node, at));
  }

  /** A key press moves the focus to the controls. A tap does not, since that would raise the on-screen keyboard. */
  private press(chosen: Chosen, byKey: boolean): void {
    this.select(chosen, byKey ? '.chosen :is(input, button)' : undefined);
  }

  private pressNode(frame: FlowFrame, node: number, byKey: boolean): void {
    const draft = this.newest(frame);
    const from = (this.chosen?.joining ? this.chosen.node : undefined) ?? node;
    if (from === node || !draft.ids.includes(from)) return this.press({ node }, byKey);
    const arc = { arc: draft.arcs.length };
    this.edit({ ...draft, arcs: [...draft.arcs, [from, node, 1]] }, arc);
    this.press(arc, byKey);
  }

  private nodes(frame: FlowFrame): GraphNode[] {
    const { original, draft, trace, stage } = frame;
    const [inside, homes] = [fitsInside(original), homesOf(original, draft)];
    return draft.ids.map((id, node) => {
      const name = nodeName(frame, node);
      const role = id === draft.source ? 'source' : id === draft.sink ? 'sink' : undefined;
      const reached = trace.cut.sourceSide.includes(node);
      const side = stage === 'cut' ? `, on the ${reached ? 'source' : 'sink'}’s side` : '';
      return {
        ...(inside ? { text: name, name: role } : { name: role ? `${name} (${role})` : name }),
        at: homes[node],
        movedTo: movedPlace(this.settings.places, id),
        label: stage === 'cut' ? Number(reached) : undefined,
        tip: `${role ? `The ${role}` : 'Node'} ${name}${side}`,
        selected: this.chosen?.node === id,
        press: (byKey) => this.pressNode(frame, id, byKey),
        move: (to) => this.change({ places: withPlace(this.settings.places, id, to) }),
      };
    });
  }

  private arcs(frame: FlowFrame): GraphEdge[] {
    const { draft, trace, flow, path, stage } = frame;
    const showsCut = stage === 'cut' && this.settings.view === 'flow';
    const widest = Math.max(...draft.arcs.map(([, , capacity]) => capacity).filter(Number.isFinite), 0) || 1;
    return networkOf(draft).arcs.flatMap(([from, to, capacity], arc): GraphEdge[] => {
      const [used, spare] = [flow.flows[arc], flow.spare[arc]];
      const hop = path?.hops.find((own) => own.arc === arc);
      const tone = showsCut && trace.cutArcs.includes(arc) ? 'adversary' : undefined;
      const arrow = (amount: number, text: string, letters: number, onPath: boolean): GraphEdge => ({
        a: from,
        b: to,
        arrow: true,
        strength: Math.min(1, amount / widest),
        tip: `${arcName(frame, arc)}: carries ${decimal(used)} of ${decimal(capacity)}`,
        tone,
        onPath,
        badge: {
          text,
          letters,
          tone: tone ?? (onPath ? 'on' : undefined),
          selected: this.chosen?.arc === arc,
          press: (byKey) => this.press({ arc }, byKey),
        },
      });
      const letters = decimal(capacity).length;
      if (this.settings.view === 'flow') {
        const filled = used > 0 ? Math.min(1, used / (Number.isFinite(capacity) ? capacity : 2 * widest)) : 0;
        const text = `${decimal(used)}/${decimal(capacity)}`;
        return [{ ...arrow(capacity, text, 2 * letters + 1, !!hop), filled }];
      }
      const forward = arrow(spare, decimal(spare), letters, hop?.backward === false);
      const backward = arrow(used, decimal(used), letters, hop?.backward === true);
      return [
        // An arc that has no capacity stays, or it could never be given one.
        { ...forward, hidden: spare === 0 && capacity > 0 },
        { ...backward, a: to, b: from, dashed: true, hidden: used === 0 },
      ];
    });
  }

  private arcControls(frame: FlowFrame, arc: number): unknown {
    const replace = (by: (old: Arc) => Arc[], chosen?: Chosen): void => {
      const draft = this.newest(frame);
      this.edit({ ...draft, arcs: draft.arcs.flatMap((own, i) => (i === arc ? by(own) : [own])) }, chosen);
    };
    const resize = (capacity: number): void => replace(([from, to]) => [[from, to, capacity]], { arc });
    const reverse = (): void => replace(([from, to, capacity]) => [[to, from, capacity]], { arc });
    const name = `Capacity of ${arcName(frame, arc)}`;
    return html`<label>${name} ${numberField(name, frame.draft.arcs[arc][2], resize, 0)}</label>
      ${action('Reverse', reverse)} ${action('Remove arc', () => replace(() => []))}`;
  }

  private nodeControls(frame: FlowFrame, node: number, joining?: boolean): unknown {
    const { ids, arcs, source, sink } = frame.draft;
    const join = (): void => this.select({ node, joining: !joining }, '.node[aria-pressed=true]');
    if (joining)
      return html`<b role="status">Press the node that the arc leads to.</b> ${action('Cancel', join)}`;
    const rename = (name: string): void =>
      this.change({ names: writeNames(this.settings.names, ids, { [node]: name }) }, this.player.goal);
    const make = (end: 'source' | 'sink') => () =>
      this.edit({ ...this.newest(frame), [end]: node }, { node });
    const role = (node === source && 'It is the source') || (node === sink && 'It is the sink');
    const full = arcs.length >= kMostArcs && `A figure draws at most ${kMostArcs} arcs`;
    return html`<label>Node ${nameField('Name of the node', nameOf(frame.original, node), rename)}</label>
      ${unless(full, 'Add arc from here', join)} ${unless(role, 'Make source', make('source'))}
      ${unless(role, 'Make sink', make('sink'))}
      ${unless(role, 'Remove node', () => this.edit(withoutNode(this.newest(frame), node)))}`;
  }

  /** The controls under the network, for the node or the arc that the reader chose. */
  private editor(frame: FlowFrame): unknown {
    const { ids, arcs } = frame.draft;
    const { node = -1, joining, arc = Infinity } = this.chosen ?? {};
    const ofNode = ids.includes(node) ? this.nodeControls(frame, node, joining) : kAdvice;
    const full = ids.length >= kMostNodes && `A figure draws at most ${kMostNodes} nodes`;
    return html`<div class="editor unexported" role="group" aria-label="Edit the network">
      <div class="actions chosen">${arc < arcs.length ? this.arcControls(frame, arc) : ofNode}</div>
      ${unless(full, 'Add node', () => this.addNode(frame))}
    </div>`;
  }

  protected draw(frame: FlowFrame): Drawing {
    const { view } = this.settings;
    const label = view === 'flow' ? 'The network and its flows' : 'The residual network';
    const [nodes, edges] = [this.nodes(frame), this.arcs(frame)];
    const area = 70_000 + 6000 * nodes.length + 3000 * edges.length;
    const scene: Graph = { label, nodes, edges, shape: [0, 320], area, turns: true };
    return {
      stage: html`<div class="panel">
          ${frame.original.view?.(scene, frame.draft) ?? graph(scene)} ${this.editor(frame)}
        </div>
        <div class="panel working">
          <div class="columns">${stepWorking(frame)}${totalWorking(frame)}</div>
        </div>`,
      description: frame.description,
      legend: [...kKeys[view], ...(frame.path ? kPathKeys : []), ...(frame.stage === 'cut' ? kCutKeys : [])],
      question: questionOn(frame),
    };
  }
}
