// The arithmetic behind a score or a payoff, written out in the numbers that the graph shows.
import { addUp, chance, count, exact } from '../figure/format';
import type { Sum } from '../figure/parts';
import type { Duel } from '../jobs/games';
import type { Score } from '../jobs/scores';
import { costsOf, countsErrors, errorsName } from './costs';
import { nameOf, type Edges, type Scenario } from './scenario';

export const kMostTerms = 20;

/** Too many terms to read are only counted. */
export const terms = (values: readonly number[], noun: string): string =>
  values.length > kMostTerms ? count(values.length, noun) : addUp(values);

export const severedWeights = ({ game }: Edges, labels: ArrayLike<number>): number[] =>
  game.edges.filter(([a, b, weight]) => labels[a] !== labels[b] && weight > 0).map(([, , weight]) => weight);

export function scoreSums(
  scenario: Scenario,
  score: Score,
  name = 'Score Ψ',
  unary = scenario.game.unary,
): Sum[] {
  const { labels, evidence, severed, potential } = score;
  const ofOnes = Array.from(unary).filter((_, node) => labels[node] === 1);
  return [
    ['Evidence of the 1s', terms(ofOnes, 'node'), evidence],
    ['Edges cut', terms(severedWeights(scenario, labels), 'edge'), severed],
    [name, `${exact(evidence)} − ${exact(severed)}`, potential],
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
  const firm = wrong.every((node) => risks[node] === 1);
  if (!firm)
    return terms(
      wrong.map((node) => risks[node]),
      'node',
    );
  return scenario.names.length > 0 && wrong.length <= 6
    ? wrong.map((node) => nameOf(scenario, node)).join(', ')
    : '';
}

export const payoffTerms = ({ errors, cut }: Duel): string => addUp([errors, cut.potential]);

export const duelSums = (scenario: Scenario, duel: Duel): Sum[] => [
  ...scoreSums(scenario, duel.cut),
  [countsErrors(costsOf(scenario)) ? 'Errors' : 'Misses, false 1s', errorTerms(scenario, duel), duel.errors],
  [`Payoff: ${errorsName(costsOf(scenario))} + Ψ`, payoffTerms(duel), duel.payoff],
];

/** The average of a row's or a column's payoffs under the other side's mix. */
export const averageTerms = (mix: ArrayLike<number>, payoffs: readonly number[]): string =>
  Array.from(mix)
    .flatMap((share, i) => (share > 1e-9 ? [`${chance(share)}\u00a0×\u00a0${exact(payoffs[i])}`] : []))
    .join(' + ');
