// The game figure, opened inside another lesson on one of that lesson's examples.
import { html, type TemplateResult } from 'lit';

import { define } from '../figure/define';
import type { Figure } from '../figure/figure';
import GameLesson from './game';
import type { Scenario } from './scenario';

define('arcut-lesson-game', GameLesson);

export function innerGame(outer: Figure, scenario: Scenario): TemplateResult {
  // The page listens for the outer figure's state, and would mistake this one's for it.
  const keep = (event: Event): void => event.stopPropagation();
  return html`<arcut-lesson-game
    class="inner"
    ?autoplay=${outer.autoplay}
    .scenario=${scenario}
    .theme=${outer.theme}
    .controls=${outer.controls.filter((control) => control !== 'settings')}
    @arcut-change=${keep}
    @arcut-step=${keep}
    @arcut-done=${keep}
  ></arcut-lesson-game>`;
}
