import { html, type TemplateResult } from 'lit';

import { exact } from '../figure/format';
import { panel, sums } from '../figure/parts';
import { nounOf, type CutFrame } from './cut-steps';
import { knownAt } from './scenario';
import { scoreSums, severedWeights, terms } from './working';

/** A labelling's score, its cut's cost, and how the one gives the other. With no labelling on show, the flow. */
export function cutWorking({
  scenario,
  stage,
  pushed,
  total,
  cut: { least, tried, ideal },
}: CutFrame): TemplateResult {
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
  const all = known.some((label) => label >= 0) ? 'All evidence tied to the source' : 'All positive evidence';
  const cost = sums(
    [all, terms(tied, nounOf(scenario)), ideal],
    ['Ties and edges cut', terms([...overruled, ...severedWeights(scenario, cut.labels)], 'pipe'), cut.cost],
    ['What is left is Ψ', `${exact(ideal)} − ${exact(cut.cost)}`, cut.potential],
  );
  const whose = stage === 'cut' ? 'The best' : 'Your';
  return html`${panel(`${whose} labelling’s score`, sums(...scoreSums(scenario, cut)))}
  ${panel('The same score, from its cut', cost)}`;
}
