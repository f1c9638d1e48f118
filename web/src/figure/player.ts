// A figure is a list of frames that the core fills and the reader moves through.

export const kSpeeds = [0.25, 0.5, 1, 2, 4] as const;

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
    return this.target ?? this.index;
  }

  /** The frames up to the one on show. */
  get past(): Frame[] {
    return this.frames.slice(0, this.index + 1);
  }

  /** Starts a new list that heads for frame `target`. The old one stays on show until a frame replaces it. */
  restart(target: number, playing: boolean): void {
    this.incoming = [];
    this.target = target;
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
    this.target = undefined;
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
