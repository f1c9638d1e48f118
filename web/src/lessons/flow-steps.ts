// Turns the solver's augmenting paths into frames, each with its words and its sums.
import { count, list } from '../figure/format';
import { decimal } from '../figure/numerals';
import { panel, sums, type Sum } from '../figure/parts';
import type { AugmentingPath, NetworkFlow, NetworkTrace } from '../jobs/textbook';
import { nameOf, type Draft, type Original } from './flow-network';

export interface Solved {
  original: Original;
  draft: Draft;
  trace: NetworkTrace;
}

export interface FlowFrame extends Solved {
  stage: 'start' | 'path' | 'push' | 'cut';
  flow: NetworkFlow;
  /** The paths whose flow is in `flow`. */
  pushed: readonly AugmentingPath[];
  /** The path just found, or just used. */
  path?: AugmentingPath;
  description: string;
}

export const nodeName = ({ original, draft }: Solved, node: number): string =>
  nameOf(original, draft.ids[node]);

export function arcName({ original, draft }: Solved, arc: number): string {
  const [from, to] = draft.arcs[arc];
  return `${nameOf(original, from)} → ${nameOf(original, to)}`;
}

const arcNames = (solved: Solved, hops: AugmentingPath['hops']): string =>
  list(hops.map(({ arc }) => arcName(solved, arc)));

function describePath(solved: Solved, { nodes, hops, amount }: AugmentingPath, number: number): string {
  const route = Array.from(nodes, (node) => nodeName(solved, node)).join(' → ');
  const backward = hops.filter((hop) => hop.backward);
  const against = ` It runs against ${arcNames(solved, backward)}, where the room is the flow that can be taken back.`;
  return (
    `Path ${number}. A shortest path with room on every step is ${route}.${backward.length > 0 ? against : ''} ` +
    `The least room on it, its bottleneck, is ${decimal(amount)}.`
  );
}

function describePush(solved: Solved, { hops, amount, after }: AugmentingPath, before: NetworkFlow): string {
  const backward = hops.filter((hop) => hop.backward);
  const filled = hops.filter((hop) => !hop.backward && after.spare[hop.arc] === 0);
  const effects = [
    ...(backward.length > 0 ? [`takes ${decimal(amount)} off ${arcNames(solved, backward)}`] : []),
    ...(filled.length > 0 ? [`fills ${arcNames(solved, filled)}`] : []),
  ];
  return (
    `Push ${decimal(amount)} along the path. That ${effects.join(', and ')}. ` +
    `The flow is now ${decimal(before.value)} + ${decimal(amount)} = ${decimal(after.value)}.`
  );
}

function describeCut(solved: Solved): string {
  const { cut, cutArcs, paths } = solved.trace;
  const reached = list(Array.from(cut.sourceSide, (node) => nodeName(solved, node)));
  const search = `No path ${paths.length > 0 ? 'is left' : 'has room'}: a search from the source reaches only ${reached}.`;
  if (cutArcs.length === 0) return `${search} No arc leads out of there, so the maximum flow is 0.`;
  return (
    `${search} Every arc out of there is full, so this cut of ${count(cutArcs.length, 'arc')} has the capacity ` +
    `${decimal(cut.flow)}, the same as the flow. No flow exceeds any cut, so ${decimal(cut.flow)} is the maximum.`
  );
}

export function flowFrames(solved: Solved): FlowFrame[] {
  const { original, draft, trace } = solved;
  const [source, sink] = [draft.source, draft.sink].map((id) => nameOf(original, id));
  const description = `How much can flow from ${source} to ${sink}? No arc may carry more than its capacity, and what enters any other node must leave it. Nothing flows yet: step forward to find a path.`;
  const frames: FlowFrame[] = [{ ...solved, stage: 'start', flow: trace.start, pushed: [], description }];
  for (const [index, path] of trace.paths.entries()) {
    const before = frames[frames.length - 1];
    frames.push(
      { ...before, stage: 'path', path, description: describePath(solved, path, index + 1) },
      {
        ...solved,
        stage: 'push',
        flow: path.after,
        pushed: [...before.pushed, path],
        path,
        description: describePush(solved, path, before.flow),
      },
    );
  }
  const last = frames[frames.length - 1];
  return [...frames, { ...last, stage: 'cut', path: undefined, description: describeCut(solved) }];
}

function roomSums(frame: FlowFrame, { nodes, hops, amount }: AugmentingPath): Sum[] {
  const rooms = hops.map(({ arc, backward, residual }, i): Sum => {
    const name = `${nodeName(frame, nodes[i])} → ${nodeName(frame, nodes[i + 1])}`;
    const spare = `${decimal(frame.draft.arcs[arc][2])} − ${decimal(frame.flow.flows[arc])}`;
    return [name, backward ? `the flow on ${arcName(frame, arc)}` : spare, residual, decimal];
  });
  return [...rooms, ['Bottleneck', 'the least of these', amount, decimal]];
}

function pushSums(frame: FlowFrame, { hops, amount }: AugmentingPath): Sum[] {
  const before = frame.pushed.at(-2)?.after ?? frame.trace.start;
  return hops.map(({ arc, backward }) => [
    arcName(frame, arc),
    `${decimal(before.flows[arc])} ${backward ? '−' : '+'} ${decimal(amount)}`,
    frame.flow.flows[arc],
    decimal,
  ]);
}

function cutSums(frame: FlowFrame): Sum[] {
  const { cut, cutArcs } = frame.trace;
  const capacityOf = (arc: number): number => frame.draft.arcs[arc][2];
  const arcs = Array.from(cutArcs, (arc): Sum => [arcName(frame, arc), '', capacityOf(arc), decimal]);
  return [...arcs, ['Cut', arcs.map(([, , capacity]) => decimal(capacity)).join(' + '), cut.flow, decimal]];
}

/** The arithmetic of this step. */
export function stepWorking(frame: FlowFrame): unknown {
  const { stage, path } = frame;
  if (stage === 'cut') {
    const note = 'An arc that leads back into the source’s side does not count.';
    return panel('The capacity of the cut', sums(...cutSums(frame)), note);
  }
  if (!path) return panel('The room on a path', '', 'An arc’s room is its capacity less its flow.');
  return stage === 'path'
    ? panel('The room on this path', sums(...roomSums(frame, path)))
    : panel('The new flows', sums(...pushSums(frame, path)));
}

export function totalWorking(frame: FlowFrame): unknown {
  const amounts = frame.pushed.map(({ amount }) => decimal(amount)).join(' + ');
  return panel('The paths so far', sums(['Flow', amounts, frame.flow.value, decimal]));
}
