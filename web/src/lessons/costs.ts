// What errors cost, in words.
import type { Costs } from 'arcut/lite';
import { html, nothing } from 'lit';

import { exact } from '../figure/format';
import type { Scenario } from './scenario';

export const costsOf = ({ game }: Scenario): Costs => ({ miss: 1, falseAlarm: 1, ...game.costs });

/** Whether the errors' cost is their number. */
export const countsErrors = ({ miss, falseAlarm }: Costs): boolean => miss === 1 && falseAlarm === 1;

export const describeCosts = ({ miss, falseAlarm }: Costs): string =>
  miss === falseAlarm
    ? `Each error costs ${exact(miss)}.`
    : `A missed 1 costs ${exact(miss)}, and a false 1 costs ${exact(falseAlarm)}.`;

/** The lessons' own games count errors, as their text says. An author's says what it charges. */
export const costsNote = (scenario: Scenario): unknown =>
  scenario.view ? html`<div class="note costs">${describeCosts(costsOf(scenario))}</div>` : nothing;

/** What the first term of a payoff is called. */
export const errorsName = (costs: Costs): string => (countsErrors(costs) ? 'errors' : 'cost');
