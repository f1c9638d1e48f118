// Turns Dinic's trace into frames, each with its words and its sums: one for each search and one for each path.
import type { FlowPhase } from 'arcut/lite';
import { html, type TemplateResult } from 'lit';

import { count, exact, list } from '../figure/format';
import { panel, sums } from '../figure/parts';
import type { TracedCut } from '../jobs/games';
import { knownAt, nameOf, type Scenario } from './scenario';
import { potentialSums, severedWeights, terms } from './working';

export interface CutFrame {
  scenario: Scenario;
  cut: TracedCut;
  stage: 'try' | 'levels' | 'path' | 'cut';
  description: string;
  /** Along each path so far, and in all. */
  pushed: number[];
  total: number;
  /** Between each node and its terminal. */
  terminalFlows: number[];
  /** From an edge's first node to its second. */
  edgeFlows: number[];
  /** The phase whose levels are shown. */
  phase?: FlowPhase;
  path?: number[];
}

/** The lesson's own nodes are a picture's tags. */
export const nounOf = ({ view }: Scenario): string => (view ? 'node' : 'tag');

export function cutFrames(scenario: Scenario, cut: TracedCut): CutFrame[] {
  const { unary, edges } = scenario.game;
  const name = (node: number): string => nameOf(scenario, node);
  const noun = nounOf(scenario);
  let frame: CutFrame = {
    scenario,
    cut,
    stage: 'try',
    description: `Your cut costs ${exact(cut.tried.cost)}, so your labelling’s potential is ${exact(cut.tried.potential)}. Press a ${noun} to flip it, or step forward to let water find the cheapest cut.`,
    pushed: [],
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
        ? 'The two counts no longer meet, so no more water fits.'
        : 'Where the two counts meet is a shortest path.';
    const description = `Search ${index + 1}. Along pipes with room left, count the steps to each ${noun} from the source and from the sink. ${outcome}`;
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
      const description = `Push ${exact(amount)} along ${route}. That fills ${list(filled)}.`;
      add({
        stage: 'path',
        path: [...nodes],
        pushed: [...frame.pushed, amount],
        total: frame.total + amount,
        terminalFlows,
        edgeFlows,
        description,
      });
    }
  }
  const ones = Array.from(cut.least.labels).flatMap((label, node) => (label === 1 ? [name(node)] : []));
  add({
    stage: 'cut',
    description:
      `The source still reaches ${count(ones.length, noun)}${ones.length > 0 ? `: ${list(ones)}` : ''}. The pipes that lead away from them are ` +
      `all full, so this cut costs ${exact(cut.least.cost)}, the same as the flow, and no cut can cost less.`,
  });
  return frames;
}

/** A labelling's potential, its cut's cost, and how the one gives the other. With no labelling on show, the flow. */
export function cutWorking({ scenario, stage, pushed, total, cut: traced }: CutFrame): TemplateResult {
  const { least, tried, ideal } = traced;
  if (stage === 'levels' || stage === 'path') {
    return panel('The flow so far', sums(['Pushed along each path', terms(pushed, 'path'), total]));
  }
  const cut = stage === 'cut' ? least : tried;
  const unary = Array.from(scenario.game.unary);
  const known = unary.map((_, node) => knownAt(scenario.game, node));
  const overruled = unary
    .filter((u, node) => known[node] < 0 && u !== 0 && Number(u > 0) !== cut.labels[node])
    .map(Math.abs);
  const tied = unary.filter((u, node) => (known[node] < 0 ? u > 0 : known[node] === 1));
  const all = known.some((label) => label >= 0) ? 'All unaries tied to the source' : 'All positive unaries';
  const cost = sums(
    [all, terms(tied, nounOf(scenario)), ideal],
    ['Ties and edges cut', terms([...overruled, ...severedWeights(scenario, cut.labels)], 'pipe'), cut.cost],
    ['What is left is Ψ', `${exact(ideal)} − ${exact(cut.cost)}`, cut.potential],
  );
  const whose = stage === 'cut' ? 'The best' : 'Your';
  return html`${panel(`${whose} labelling’s potential`, sums(...potentialSums(scenario, cut)))}
  ${panel('The same potential, from its cut', cost)}`;
}
