// What errors cost, and the arithmetic behind a potential or a payoff, written in the numbers that the graph shows.
import type { Costs } from 'arcut/lite';
import { html, nothing } from 'lit';

import { addUp, chance, count, exact } from '../figure/format';
import type { Sum } from '../figure/parts';
import type { Tally } from '../jobs/core';
import type { Duel } from '../jobs/games';
import { nameOf, type Edges, type Scenario } from './scenario';

export const costsOf = ({ game }: Scenario): Costs => ({ miss: 1, falseAlarm: 1, ...game.costs });

/** Whether the errors' cost is their number. */
export const countsErrors = ({ miss, falseAlarm }: Costs): boolean => miss === 1 && falseAlarm === 1;

export const describeCosts = ({ miss, falseAlarm }: Costs): string =>
  miss === falseAlarm
    ? `Each error costs ${exact(miss)}.`
    : `A missed 1 costs ${exact(miss)}, and a false 1 costs ${exact(falseAlarm)}.`;

/** An author's game may have any costs, so its figure states them. The lessons' own games count errors. */
export const costsNote = (scenario: Scenario): unknown =>
  scenario.view ? html`<div class="note costs">${describeCosts(costsOf(scenario))}</div>` : nothing;

/** What the first term of a payoff is called. */
export const errorsName = (costs: Costs): string => (countsErrors(costs) ? 'errors' : 'cost');

export const kMostTerms = 20;

/** Too many terms to read are only counted. */
export const terms = (values: readonly number[], noun: string): string =>
  values.length > kMostTerms ? count(values.length, noun) : addUp(values);

export const severedWeights = ({ game }: Edges, labels: ArrayLike<number>): number[] =>
  game.edges.filter(([a, b, weight]) => labels[a] !== labels[b] && weight > 0).map(([, , weight]) => weight);

export function potentialSums(
  scenario: Scenario,
  tally: Tally,
  name = 'Potential Ψ',
  unary = scenario.game.unary,
): Sum[] {
  const { labels, unaries, severed, potential } = tally;
  const ofOnes = Array.from(unary).filter((_, node) => labels[node] === 1);
  return [
    ['Unaries of the 1s', terms(ofOnes, 'node'), unaries],
    ['Edges cut', terms(severedWeights(scenario, labels), 'edge'), severed],
    [name, `${exact(unaries)} − ${exact(severed)}`, potential],
  ];
}

/** A firm prediction's errors are named. A hedged one has a chance of an error at each node. */
function errorTerms(scenario: Scenario, { prediction, cut }: Duel): string {
  const risks = Array.from(prediction, (p, node) => Math.abs(p - cut.labels[node]));
  const wrong = [...risks.keys()].filter((node) => risks[node] > 0);
  const costs = costsOf(scenario);
  if (!countsErrors(costs)) {
    const [falseOnes, missed] = [0, 1].map((truth) =>
      wrong.filter((node) => cut.labels[node] === truth).reduce((sum, node) => sum + risks[node], 0),
    );
    return `${exact(missed)} × ${exact(costs.miss)} + ${exact(falseOnes)} × ${exact(costs.falseAlarm)}`;
  }
  const hedged = wrong.map((node) => risks[node]);
  if (hedged.some((risk) => risk !== 1)) return terms(hedged, 'node');
  return scenario.names.length > 0 && wrong.length <= 6
    ? wrong.map((node) => nameOf(scenario, node)).join(', ')
    : '';
}

export const payoffTerms = ({ errors, cut }: Duel): string => addUp([errors, cut.potential]);

export const duelSums = (scenario: Scenario, duel: Duel): Sum[] => [
  ...potentialSums(scenario, duel.cut),
  [countsErrors(costsOf(scenario)) ? 'Errors' : 'Misses, false 1s', errorTerms(scenario, duel), duel.errors],
  [`Payoff: ${errorsName(costsOf(scenario))} + Ψ`, payoffTerms(duel), duel.payoff],
];

/** The average of a row's or a column's payoffs under the other side's mix. */
export const averageTerms = (mix: ArrayLike<number>, payoffs: readonly number[]): string =>
  Array.from(mix)
    .flatMap((share, i) => (share > 1e-9 ? [`${chance(share)}\u00a0×\u00a0${exact(payoffs[i])}`] : []))
    .join(' + ');
