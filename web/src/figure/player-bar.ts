import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { kSpeeds, type Player } from './player';

const kIcons = {
  play: 'M8 5v14l11-7z',
  pause: 'M7 5h4v14H7zM13 5h4v14h-4z',
  back: 'M6 6h2v12H6zM18 6v12l-9-6z',
  forward: 'M16 6h2v12h-2zM6 6v12l9-6z',
  reset: 'M12 5V2L7 6l5 4V7a5.5 5.5 0 1 1-5.5 5.5h-2A7.5 7.5 0 1 0 12 5z',
};

function iconButton(
  icon: keyof typeof kIcons,
  label: string,
  act: () => void,
  spent = false,
): TemplateResult {
  return html`<button
    class="icon ${icon}"
    aria-label=${label}
    title=${label}
    aria-disabled=${spent}
    @click=${act}
  >
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${kIcons[icon]} /></svg>
  </button>`;
}

export function playerBar(player: Player<unknown>, reset: () => void, used: () => void): TemplateResult {
  const last = Math.max(0, player.frames.length - 1);
  const { index, playing } = player;
  return html`<div class="player" role="group" aria-label="Player" @click=${used} @change=${used}>
    ${iconButton(playing ? 'pause' : 'play', playing ? 'Pause' : 'Play', () => player.toggle())}
    ${iconButton('back', 'Step back', () => player.seek(player.index - 1), index === 0)}
    ${iconButton('forward', 'Step forward', () => player.seek(player.index + 1), index === last)}
    ${iconButton('reset', 'Reset', reset)}
    <input
      type="range"
      aria-label="Step"
      min="0"
      max=${last}
      .value=${live(String(index))}
      @input=${(event: Event) => player.seek((event.target as HTMLInputElement).valueAsNumber)}
    />
    <select
      aria-label="Speed"
      title="Speed"
      @change=${(event: Event) => player.setSpeed(Number((event.target as HTMLSelectElement).value))}
    >
      ${kSpeeds.map((speed) => html`<option value=${speed} ?selected=${speed === player.speed}>${speed}×</option>`)}
    </select>
  </div>`;
}
