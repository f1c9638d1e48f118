// The controls under the network, for the node or the arc that the reader chose.
import { html, nothing } from 'lit';

import { nameField, numberField } from '../figure/fields';
import { action } from '../figure/parts';
import { kMostArcs, kMostNodes, nameOf, withoutNode, type Arc, type Draft } from './flow-network';
import { arcName, type Solved } from './flow-steps';

/** A node by its id, or an arc by its place in the list. */
export type Chosen = { node?: number; joining?: boolean; arc?: number } | undefined;

interface Editing {
  chosen: Chosen;
  choose(chosen: Chosen): void;
  /** Changes the newest network, which a frame can lag behind, and says what is chosen in the new one. */
  edit(change: (draft: Draft) => Draft, chosen: Chosen): void;
  rename(node: number, name: string): void;
  addNode(): void;
}

/** A button that says why, when it cannot act. */
const unless = (obstacle: string | false, label: string, act: () => void): unknown =>
  html`<span data-tip=${obstacle || nothing}>${action(label, () => obstacle || act(), !!obstacle)}</span>`;

function arcControls(solved: Solved, arc: number, editing: Editing): unknown {
  const replace = (by: (old: Arc) => Arc[], chosen?: Chosen): void =>
    editing.edit(
      (draft) => ({ ...draft, arcs: draft.arcs.flatMap((own, i) => (i === arc ? by(own) : [own])) }),
      chosen,
    );
  const resize = (capacity: number): void => replace(([from, to]) => [[from, to, capacity]], { arc });
  const reverse = (): void => replace(([from, to, capacity]) => [[to, from, capacity]], { arc });
  const name = `Capacity of ${arcName(solved, arc)}`;
  return html`<label>${name} ${numberField(name, solved.draft.arcs[arc][2], resize, 0)}</label>
    ${action('Reverse', reverse)} ${action('Remove arc', () => replace(() => []))}`;
}

function nodeControls({ original, draft }: Solved, node: number, editing: Editing): unknown {
  const { source, sink } = draft;
  const name = nameOf(original, node);
  const role = (node === source && 'It is the source') || (node === sink && 'It is the sink');
  const full = draft.arcs.length >= kMostArcs && `A figure draws at most ${kMostArcs} arcs`;
  return html`<label
      >Node ${nameField('Name of the node', name, (typed) => editing.rename(node, typed))}</label
    >
    ${unless(full, 'Add arc from here', () => editing.choose({ node, joining: true }))}
    ${unless(role, 'Make source', () => editing.edit((own) => ({ ...own, source: node }), { node }))}
    ${unless(role, 'Make sink', () => editing.edit((own) => ({ ...own, sink: node }), { node }))}
    ${unless(role, 'Remove node', () => editing.edit((own) => withoutNode(own, node), undefined))}`;
}

function controls(solved: Solved, editing: Editing): unknown {
  const { node, joining, arc = Infinity } = editing.chosen ?? {};
  if (arc < solved.draft.arcs.length) return arcControls(solved, arc, editing);
  if (node === undefined || !solved.draft.ids.includes(node)) {
    return html`<span class="note">
      Press a node, or an arc’s number, to change it. Drag a node, or use the arrow keys, to move it.
    </span>`;
  }
  if (!joining) return nodeControls(solved, node, editing);
  return html`<b role="status">Press the node that the arc leads to.</b>
    ${action('Cancel', () => editing.choose({ node }))}`;
}

export function flowEditor(solved: Solved, editing: Editing): unknown {
  const full = solved.draft.ids.length >= kMostNodes && `A figure draws at most ${kMostNodes} nodes`;
  return html`<div class="editor unexported" role="group" aria-label="Edit the network">
    <div class="actions chosen">${controls(solved, editing)}</div>
    ${unless(full, 'Add node', () => editing.addNode())}
  </div>`;
}
