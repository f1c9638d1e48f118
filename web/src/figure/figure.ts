// What every lesson's figure shares: its properties and events, its frame, and its life on and off screen.
import {
  html,
  LitElement,
  nothing,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
} from 'lit';

import { join, leave } from '../engine/client';
import { messageOf } from '../engine/protocol';
import { prefersStillness } from '../views/view';
import { viewStyles } from '../views/view-styles';
import type { Attempt } from './answer';
import { frameStyles } from './frame-styles';
import { palette } from './palette';
import { action, legend, type Key } from './parts';
import { Player } from './player';
import { playerBar } from './player-bar';
import { Presence } from './presence';
import { readSettings, writeSettings, type Table } from './settings';
import { Tooltip } from './tooltip';
import { Work } from './work';

export type Control = 'player' | 'settings' | 'legend' | 'export';

/** A figure as its page sees it. */
export interface Figure extends HTMLElement {
  /** A query string of settings and a step. What is missing or damaged takes its default. */
  state: string;
  /** Where the reader has got to. Setting it leaves `state` as the place that Reset returns to. */
  currentState: string;
  theme: 'auto' | 'light' | 'dark';
  autoplay: boolean;
  controls: readonly Control[];
  /** An address, or a game's JSON. */
  data: string | undefined;
  /** A model's address. */
  model: string | undefined;
}

/** What a lesson makes of one frame. */
export interface Drawing {
  stage: unknown;
  /** Shown under the figure, and spoken. */
  description: string;
  legend: readonly Key[];
}

export abstract class Lesson<Settings extends object, Frame> extends LitElement implements Figure {
  static override styles: CSSResultGroup = [palette, frameStyles, viewStyles];
  static override properties: PropertyDeclarations = {
    state: {},
    theme: { reflect: true },
    autoplay: { type: Boolean },
    controls: { attribute: false },
    data: {},
    model: {},
  };

  state = '';
  theme: Figure['theme'] = 'auto';
  autoplay = false;
  controls: readonly Control[] = ['player', 'settings', 'legend', 'export'];
  data: string | undefined;
  model: string | undefined;

  protected abstract readonly table: Table<Settings>;
  /** The settings that change the view of the frames, and not the frames. */
  protected readonly viewOnly: readonly (keyof Settings)[] = [];
  /** Where the figure stands when it does not play: a derivation at its start, training at its result. */
  protected readonly rest: 'start' | 'end' = 'end';
  protected settings!: Settings;
  protected error = '';

  protected readonly player = new Player<Frame>({
    pace: () => this.pace(),
    changed: () => this.redraw(),
    ended: () => this.ended(),
  });

  private readonly presence = new Presence(this, (visible) => {
    this.toggleAttribute('active', visible);
    this.player.suspend(!visible);
  });

  private readonly tooltip = new Tooltip(this);
  private readonly works = new Set<Work>();
  private pendingState: string | undefined;
  private description = '';
  private announced = '';
  private nextPaint = 0;

  /** Fills the player with frames. */
  protected abstract compute(work: Work): Promise<void>;
  protected abstract draw(frame: Frame): Drawing;
  /** Milliseconds that the current frame stays. */
  protected abstract pace(): number;

  protected ended(): void {}

  /** The settings whose controls apply just now. */
  protected offered(): readonly (keyof Settings)[] {
    return Object.keys(this.table) as (keyof Settings)[];
  }

  /** Whether there are steps to play just now. */
  protected get stepped(): boolean {
    return true;
  }

  get currentState(): string {
    if (!this.hasUpdated) return this.pendingState ?? this.state;
    const query = writeSettings(this.table, this.settings);
    const { playing, atEnd, index } = this.player;
    if (!playing && !(this.rest === 'end' ? atEnd : index === 0)) query.set('step', String(index));
    return query.toString();
  }

  set currentState(state: string) {
    this.pendingState = state;
    this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    join(this);
    if (this.hasUpdated) this.restart(this.player.index, this.player.playing);
  }

  override disconnectedCallback(): void {
    this.cancel();
    super.disconnectedCallback();
    leave(this);
  }

  /** Applies what the reader did. Unless only the view changes, the frames are computed again. */
  protected change(changes: Partial<Settings>, target = this.restingStep, playing = false): void {
    this.settings = { ...this.settings, ...changes };
    const viewOnly = Object.keys(changes).every((key) => this.viewOnly.includes(key as keyof Settings));
    if (!viewOnly) this.restart(target, playing);
    this.requestUpdate();
    this.reportChange();
  }

  /** A control was used. */
  protected choose(changes: Partial<Settings>): void {
    const { playing } = this.player;
    this.change(changes, playing ? 0 : this.restingStep, playing);
  }

  protected restart(target = this.restingStep, playing = false): void {
    this.cancel();
    this.error = '';
    this.player.restart(target, playing);
    void this.attempt(async (work) => {
      await this.compute(work);
      await work.turn();
      this.player.finish();
      this.emit('arcut-done', {});
    });
  }

  protected cancel(): void {
    for (const work of this.works) work.cancel();
  }

  protected reset(): void {
    this.begin(this.state);
    this.reportChange();
  }

  protected readonly attempt: Attempt = async (task) => {
    const work = new Work(this.presence.wait);
    if (!this.isConnected) work.cancel();
    this.works.add(work);
    this.setAttribute('aria-busy', 'true');
    try {
      await task(work);
    } catch (error) {
      if (!work.cancelled) this.fail(messageOf(error));
    }
    this.works.delete(work);
    if (this.isConnected) this.requestUpdate();
  };

  private get restingStep(): number {
    return this.rest === 'end' ? Infinity : 0;
  }

  private begin(state: string): void {
    const query = new URLSearchParams(state);
    this.settings = readSettings(this.table, query);
    const step = /^\d+$/.exec(query.get('step') ?? '')?.[0];
    const playing = this.autoplay && step === undefined && !prefersStillness();
    this.restart(playing ? 0 : Number(step ?? this.restingStep), playing);
  }

  /** Frames can arrive faster than the screen shows them. */
  private redraw(): void {
    cancelAnimationFrame(this.nextPaint);
    if (this.player.complete) this.requestUpdate();
    else this.nextPaint = requestAnimationFrame(() => this.requestUpdate());
  }

  private fail(message: string): void {
    this.error = message;
    this.player.seek(this.player.index);
    this.emit('arcut-error', { message });
  }

  private emit(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  private readonly reportChange = (): void => this.emit('arcut-change', { state: this.currentState });

  private save(format: 'svg' | 'png'): void {
    void this.attempt(async () => {
      const stage = this.renderRoot.querySelector('.stage');
      if (!stage?.parentElement) return;
      const { exportFigure } = await import('./export');
      await exportFigure(
        stage,
        getComputedStyle(stage.parentElement).backgroundColor,
        this.localName,
        format,
      );
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const renewed = ['state', 'data', 'model', 'autoplay', 'scenario'].some((name) => changed.has(name));
    if (renewed || this.pendingState !== undefined) this.begin(this.pendingState ?? this.state);
    this.pendingState = undefined;
  }

  protected override updated(): void {
    this.setAttribute('aria-busy', String(this.works.size > 0));
    if (this.description === this.announced) return;
    this.announced = this.description;
    this.emit('arcut-step', { step: this.player.index, description: this.description });
  }

  private control<Name extends keyof Settings>(name: Name): unknown {
    return this.table[name].control(this.settings[name], (value) => {
      if (value !== this.settings[name]) this.choose({ [name]: value } as unknown as Partial<Settings>);
    });
  }

  protected override render(): unknown {
    const { player, tooltip } = this;
    const drawing = player.frame === undefined ? undefined : this.draw(player.frame);
    const shows = (control: Control): boolean => this.controls.includes(control);
    const offered = shows('settings') ? this.offered() : [];
    // Keys pressed in a figure are not the host page's shortcuts.
    const keep = (event: Event): void => event.stopPropagation();
    this.description = drawing?.description ?? '';

    return html`<div
      class="frame"
      @pointermove=${tooltip.point}
      @pointerdown=${tooltip.point}
      @focusin=${tooltip.point}
      @pointerleave=${tooltip.leave}
      @pointercancel=${tooltip.hide}
      @focusout=${tooltip.hide}
      @keydown=${keep}
      @keyup=${keep}
      @keypress=${keep}
    >
      ${offered.length > 0 ? html`<div class="settings">${offered.map((name) => this.control(name))}</div>` : nothing}
      ${this.error ? html`<p class="error" role="alert">${this.error}</p>` : nothing}
      <div class="stage">
        ${drawing?.stage ?? (this.error ? nothing : html`<div class="waiting">Starting the solver…</div>`)}
        ${drawing?.legend.length && shows('legend') ? legend(drawing.legend) : nothing}
      </div>
      <p
        class="say ${this.rest === 'start' ? 'leading' : ''}"
        aria-live=${player.playing || !player.complete ? 'off' : 'polite'}
        ?hidden=${!this.description}
        .textContent=${this.description}
      ></p>
      <div class="bar">
        ${shows('player') && this.stepped ? playerBar(player, () => this.reset(), this.reportChange) : nothing}
        ${
          shows('export') && this.description
            ? html`<div class="actions">
                ${action('Save SVG', () => this.save('svg'))}${action('Save PNG', () => this.save('png'))}
              </div>`
            : nothing
        }
      </div>
      <div class="tip" aria-hidden="true" hidden></div>
    </div>`;
  }
}
