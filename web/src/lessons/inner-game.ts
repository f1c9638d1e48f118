// The game figure, opened inside another lesson on one of that lesson's examples.
import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';

import type { Figure } from '../figure/figure';
import { define } from '../figure/loading';
import { record, tool } from '../figure/settings';
import type { Scenario } from './scenario';

/** Await this before drawing one. A lesson that never opens the game does not download it. */
export async function loadInnerGame(): Promise<void> {
  define('arcut-lesson-game', (await import('./game')).default);
}

/** Keeps the inner game's step in the outer lesson's link. While it plays, its speed follows an underscore. */
export const moveSetting = tool(record(/^\d+(_[\d.]+)?$/));

const stateOf = (move: string): string => move && `step=${move.replace('_', '&play=')}`;

function moveOf({ currentState }: Figure): string {
  const query = new URLSearchParams(currentState);
  return [query.get('step'), query.get('play')].filter(Boolean).join('_');
}

export function innerGame(
  outer: Figure,
  scenario: Scenario,
  move: string,
  moved: (move: string) => void,
): TemplateResult {
  const follow = (event: Event): void => moved(moveOf(event.currentTarget as Figure));
  // To the page these events come from the outer figure, so they carry its state.
  const changed = (event: CustomEvent<{ state: string }>): void => {
    follow(event);
    event.detail.state = outer.currentState;
  };
  const game = html`<arcut-lesson-game
    class="inner"
    .scenario=${scenario}
    .theme=${outer.theme}
    .eager=${outer.eager}
    .controls=${outer.controls.filter((control) => control !== 'settings' && control !== 'question')}
    .currentState=${guard([scenario], () => stateOf(move))}
    @arcut-change=${changed}
    @arcut-step=${follow}
    @arcut-done=${(event: Event) => event.stopPropagation()}
  ></arcut-lesson-game>`;
  // A new element for each scenario: Lit would not set the same move on the old one twice.
  return html`${keyed(scenario, game)}`;
}
