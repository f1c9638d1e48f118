// The game figure, opened inside another lesson on one of that lesson's examples.
import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';

import { define } from '../figure/define';
import type { Figure } from '../figure/contract';
import { record, tool } from '../figure/settings';
import type { Scenario } from './scenario';

/** Await this before drawing one. A lesson that never opens the game does not download it. */
export async function loadInnerGame(): Promise<void> {
  define('arcut-lesson-game', (await import('./game')).default);
}

/** Keeps the inner game's step in the outer lesson's link. */
export const moveSetting = tool(record(/^\d+$/));

export function innerGame(
  outer: Figure,
  scenario: Scenario,
  move: string,
  moved: (move: string) => void,
): TemplateResult {
  // The page listens for the outer figure's state, and would mistake this one's for it.
  const keep = (event: Event): void => event.stopPropagation();
  const changed = (event: CustomEvent<{ state: string }>): void => {
    keep(event);
    moved(new URLSearchParams(event.detail.state).get('step') ?? '');
  };
  const game = html`<arcut-lesson-game
    class="inner"
    .scenario=${scenario}
    .theme=${outer.theme}
    .controls=${outer.controls.filter((control) => control !== 'settings' && control !== 'question')}
    .currentState=${guard([scenario], () => move && `step=${move}`)}
    @arcut-change=${changed}
    @arcut-step=${keep}
    @arcut-done=${keep}
  ></arcut-lesson-game>`;
  // A new element for each scenario: Lit would not set the same move on the old one twice.
  return html`${keyed(scenario, game)}`;
}
