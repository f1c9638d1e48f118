// A figure is a list of frames that the core fills and the reader moves through.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

const kSpeeds = [0.25, 0.5, 1, 2, 4] as const;

interface Listener {
  /** Milliseconds that a frame stays at normal speed. */
  pace(): number;
  changed(): void;
  ended(): void;
}

export class Player<Frame> {
  frames: Frame[] = [];
  index = 0;
  playing = false;
  speed = 1;
  /** No more frames will come. */
  complete = false;

  private incoming: Frame[] = [];
  private target: number | undefined;
  private suspended = true;
  /** While playing is suspended, the last frame shows, ready for printing. Playing then goes on from here. */
  private parkedAt: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly listener: Listener) {}

  get frame(): Frame | undefined {
    return this.frames[this.index];
  }

  get atEnd(): boolean {
    return this.complete && this.index >= this.frames.length - 1;
  }

  /** The frame on show or, while frames are coming, the one that it is heading for. */
  get goal(): number {
    return this.target ?? this.parkedAt ?? this.index;
  }

  /** An edit keeps a figure at its last step, even while the last edit is being computed. Otherwise it starts again. */
  get stepAfterEdit(): number {
    return this.atEnd || this.target === Infinity ? Infinity : 0;
  }

  /** The frames up to the one on show. */
  get past(): Frame[] {
    return this.frames.slice(0, this.index + 1);
  }

  /** Starts a new list that heads for frame `target`. The old one stays on show until a frame replaces it. */
  restart(target: number, playing: boolean): void {
    this.incoming = [];
    this.target = target;
    this.parkedAt = undefined;
    this.playing = playing;
    this.complete = false;
    this.refresh();
  }

  /** Whether the new list has yet to get a frame. */
  get empty(): boolean {
    return this.incoming.length === 0;
  }

  /** Shows a frame that is no part of the list, until the list begins. */
  preview(frame: Frame): void {
    this.frames = [frame];
    this.index = 0;
    this.refresh();
  }

  push(...frames: Frame[]): void {
    this.incoming.push(...frames);
    this.frames = this.incoming;
    if (this.target !== undefined) this.index = Math.min(this.target, this.frames.length - 1);
    if (this.index === this.target) this.target = undefined;
    this.refresh();
  }

  finish(): void {
    this.frames = this.incoming;
    this.complete = true;
    this.target = undefined;
    this.refresh();
  }

  seek(index: number): void {
    this.index = Math.max(0, Math.min(index, this.frames.length - 1));
    this.target = this.parkedAt = undefined;
    this.playing = false;
    this.refresh();
  }

  toggle(): void {
    const playing = !this.playing;
    this.seek(playing && this.atEnd ? 0 : this.index);
    this.playing = playing;
    this.refresh();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.refresh();
  }

  suspend(suspended: boolean): void {
    this.suspended = suspended;
    this.refresh();
  }

  private refresh(): void {
    const step = this.parkedAt ?? this.index;
    const parks = this.playing && this.suspended && this.complete;
    this.parkedAt = parks ? step : undefined;
    this.index = parks ? this.frames.length - 1 : step;
    const canAdvance = this.target === undefined && (this.complete || this.index < this.frames.length - 1);
    if (this.playing && !this.suspended && canAdvance) {
      this.timer ??= setTimeout(() => this.advance(), this.listener.pace() / this.speed);
    } else {
      clearTimeout(this.timer);
      this.timer = undefined;
    }
    this.listener.changed();
  }

  private advance(): void {
    this.timer = undefined;
    if (this.atEnd) {
      this.playing = false;
      this.listener.ended();
    } else {
      this.index += 1;
    }
    this.refresh();
  }
}

// The player's part of a figure's state: `step` is a number or "end", and `play` is the speed while it plays.

/** The last step is Infinity, however many there prove to be. */
export function readPlayback(query: URLSearchParams): { step?: number; speed?: number } {
  const step = query.get('step') ?? '';
  return {
    step: step === 'end' ? Infinity : /^\d+$/.test(step) ? Number(step) : undefined,
    speed: kSpeeds.find((speed) => String(speed) === query.get('play')),
  };
}

/** Writes the step that the player shows or is heading for, unless that is where the figure rests. */
export function writePlayback(query: URLSearchParams, player: Player<unknown>, restingStep: number): void {
  const { goal, playing, atEnd, speed } = player;
  const resting = !playing && (goal === restingStep || (atEnd && restingStep === Infinity));
  if (!resting) query.set('step', goal === Infinity ? 'end' : String(goal));
  if (playing) query.set('play', String(speed));
}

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
