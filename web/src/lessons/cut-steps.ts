// Turns Dinic's trace into frames: the flow on every edge after each levelling and each path.
import type { FlowPhase } from 'arcut/lite';

import { count, list, short } from '../figure/format';
import type { TracedCut } from '../jobs/games';
import { nameOf, type Scenario } from './scenario';

export interface CutFrame {
  scenario: Scenario;
  cut: TracedCut;
  stage: 'try' | 'levels' | 'path' | 'cut';
  description: string;
  total: number;
  /** Between each node and its terminal. */
  terminalFlows: number[];
  /** From an edge's first node to its second. */
  edgeFlows: number[];
  /** The phase whose levels are shown. */
  phase?: FlowPhase;
  path?: number[];
}

export function cutFrames(scenario: Scenario, cut: TracedCut): CutFrame[] {
  const { unary, edges } = scenario.game;
  const name = (node: number): string => nameOf(scenario, node);
  const best = cut.tried - cut.least < 1e-9;
  let frame: CutFrame = {
    scenario,
    cut,
    stage: 'try',
    description: `Your cut costs ${short(cut.tried)}. ${
      best
        ? 'None is cheaper: step forward to see the proof.'
        : 'There is a cheaper one: flip some tags, or step forward.'
    }`,
    total: 0,
    terminalFlows: Array.from(unary, () => 0),
    edgeFlows: edges.map(() => 0),
  };
  const frames = [frame];
  const add = (changes: Partial<CutFrame>): void =>
    void frames.push((frame = { ...frame, path: undefined, ...changes }));

  for (const [index, phase] of cut.trace.entries()) {
    const outcome =
      index === cut.trace.length - 1
        ? 'They no longer meet, so no more flow fits.'
        : 'Where they meet is a shortest path.';
    const description = `Phase ${index + 1}. Two searches number the tags by their distance, one from the source and one from the sink, along edges with room left. ${outcome}`;
    add({ stage: 'levels', phase, description });
    for (const { nodes, edges: crossed, saturated, amount, fillsSource, fillsSink } of phase.paths) {
      const [terminalFlows, edgeFlows] = [[...frame.terminalFlows], [...frame.edgeFlows]];
      const [first, last] = [nodes[0], nodes[nodes.length - 1]];
      terminalFlows[first] += amount;
      terminalFlows[last] += amount;
      crossed.forEach((edge, i) => (edgeFlows[edge] += edges[edge][0] === nodes[i] ? amount : -amount));
      const filled = [
        ...(fillsSource ? [`source–${name(first)}`] : []),
        ...Array.from(saturated, (edge) => `${name(edges[edge][0])}–${name(edges[edge][1])}`),
        ...(fillsSink ? [`${name(last)}–sink`] : []),
      ];
      const route = ['source', ...Array.from(nodes, name), 'sink'].join(' → ');
      const description = `Push ${short(amount)} along ${route}. That saturates ${list(filled)}.`;
      add({
        stage: 'path',
        path: [...nodes],
        total: frame.total + amount,
        terminalFlows,
        edgeFlows,
        description,
      });
    }
  }
  const ones = [...cut.labels].flatMap((label, node) => (label === 1 ? [name(node)] : []));
  add({
    stage: 'cut',
    description:
      `The source still reaches ${count(ones.length, 'tag')}${ones.length > 0 ? `: ${list(ones)}` : ''}. The edges around them are ` +
      `all full, so this cut costs ${short(cut.least)}, the same as the flow, and no cut can cost less.`,
  });
  return frames;
}
