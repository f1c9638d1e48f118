// What every lesson's figure shares: its properties and events, the shell around it, and its life on and off screen.
import {
  html,
  LitElement,
  nothing,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
} from 'lit';

import { join, leave, Work, type Attempt } from '../engine/work';
import { prefersStillness } from '../views/view';
import { viewStyles } from '../views/view-styles';
import { Alert } from './alert';
import { controlStyles } from './control-styles';
import { messageOf } from './format';
import { isPrintKey, kUnprinted } from './loading';
import { palette } from './palette';
import { action, legend, type Key } from './parts';
import { Player, playerBar, readPlayback, writePlayback } from './player';
import { Presence } from './presence';
import { Quiz, type Question } from './question';
import { directionOf, History, readSettings, writeSettings, type Direction, type Specs } from './settings';
import { shellStyles } from './shell-styles';
import { Tooltip } from './tooltip';

const kControls = ['player', 'settings', 'legend', 'question', 'export'] as const;
type Control = (typeof kControls)[number];

/** What a lesson makes of one frame. */
export interface Drawing {
  stage: unknown;
  /** Shown beside the stage, and spoken. */
  description?: string;
  legend: readonly Key[];
  question?: Question;
}

/** Which of the shell's controls apply just now. */
export interface Offer<Settings> {
  /** By default, every setting that has a control. */
  settings?: readonly (keyof Settings)[];
  /** Whether there are steps to play. By default there are. */
  steps?: boolean;
  /** Whether Undo can reach the reader's work. By default it can, if a setting records that work. */
  undo?: boolean;
}

/** Any lesson's figure, as its page sees it. */
export type Figure = HTMLElement & Omit<Lesson<object, unknown>, keyof LitElement>;

export abstract class Lesson<Settings extends object, Frame> extends LitElement {
  static override styles: CSSResultGroup = [shellStyles, controlStyles, palette, viewStyles];
  static override properties: PropertyDeclarations = {
    state: {},
    theme: { reflect: true },
    autoplay: { type: Boolean },
    eager: { type: Boolean },
    controls: { attribute: false },
    data: {},
    model: {},
  };

  /** A query string of settings, a step and whether it plays. What is missing or damaged takes its default. */
  state = '';
  theme: 'auto' | 'light' | 'dark' = 'auto';
  autoplay = false;
  /** Whether it computes while off screen too. */
  eager = false;
  controls: readonly Control[] = kControls;
  /** An author's own data, or its address. */
  data: string | undefined;
  /** A model's address. */
  model: string | undefined;

  /** Milliseconds that the current frame stays. */
  protected abstract readonly pace: number;
  protected abstract readonly specs: Specs<Settings>;
  /** The settings that change the view of the frames, and not the frames. Tools never need listing. */
  protected readonly viewOnly: readonly (keyof Settings)[] = [];
  /** Where the figure stands when it does not play: a derivation at its start, training at its result. */
  protected readonly rest: 'start' | 'end' = 'end';
  protected settings!: Settings;
  protected readonly alert = new Alert(this);

  protected readonly player = new Player<Frame>({
    pace: () => this.pace,
    changed: () => this.redraw(),
    ended: () => this.ended(),
  });

  private readonly presence = new Presence(this, this.player);
  private readonly tooltip = new Tooltip(this);
  private readonly history = new History<Settings>(() => this.specs);
  private readonly quiz = new Quiz(this);
  private readonly works = new Set<Work>();
  private pendingState: string | undefined;
  private description = '';
  private announced = '';
  private nextPaint = 0;

  /** Fills the player with frames. */
  protected abstract compute(work: Work): Promise<void>;
  protected abstract draw(frame: Frame): Drawing;

  protected ended(): void {}

  /** Drops what the reader had half done, such as the first end of an edge, on Reset or a change of setting. */
  protected abandon(): void {}

  protected get offer(): Offer<Settings> {
    return {};
  }

  /** Whether the reader has asked for work that must go on while the figure is off screen. */
  protected get unattended(): boolean {
    return false;
  }

  /** What is on show that no state can hold, such as "your photo". Empty if there is nothing. */
  get omitted(): string {
    return '';
  }

  /** Where the reader has got to. Setting it leaves `state` as the place that Reset returns to. */
  get currentState(): string {
    if (this.pendingState !== undefined || !this.hasUpdated) return this.pendingState ?? this.state;
    const query = writeSettings(this.specs, this.settings);
    writePlayback(query, this.player, this.restingStep);
    return query.toString();
  }

  set currentState(state: string) {
    this.pendingState = state;
    this.requestUpdate();
  }

  /** Renders at once whatever has changed. */
  drawNow(): void {
    this.requestUpdate();
    this.performUpdate();
  }

  override focus(): void {
    void this.updateComplete.then(() => this.renderRoot.querySelector<HTMLElement>('.shell')?.focus());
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
    this.history.record(this.settings, { ...this.settings, ...changes });
    this.apply(changes, target, playing);
  }

  /** Records a change that the figure made by itself, which Undo does not see. */
  protected follow(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
  }

  /** Applies a change from one of the settings' controls. A figure that was playing starts again. */
  protected choose(changes: Partial<Settings>): void {
    const { playing } = this.player;
    this.change(changes, playing ? 0 : this.restingStep, playing);
  }

  protected restart(target = this.restingStep, playing = false): void {
    this.cancel();
    this.alert.show('');
    this.player.restart(target, playing);
    void this.attempt(async (work) => {
      await this.compute(work).catch((error: unknown) => {
        // The old frames must not pass for those of the new settings.
        if (!work.cancelled && this.player.empty) this.player.finish();
        throw error;
      });
      await work.turn();
      this.player.finish();
      this.emit('arcut-done', {});
    });
  }

  protected cancel(): void {
    for (const work of this.works) work.cancel();
  }

  protected reset(): void {
    this.begin(this.state, this.autoplay);
    this.reportChange();
  }

  protected readonly attempt: Attempt = async (task) => {
    const work = new Work(async () => (this.unattended ? undefined : this.presence.wait()));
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

  private get offered(): Required<Offer<Settings>> {
    const all = Object.keys(this.specs) as (keyof Settings)[];
    const settings = all.filter((name) => !this.specs[name].isRecord);
    return { settings, steps: true, undo: settings.length < all.length, ...this.offer };
  }

  private get restingStep(): number {
    return this.rest === 'end' ? Infinity : 0;
  }

  private apply(changes: Partial<Settings>, target = this.restingStep, playing = false): void {
    this.follow(changes);
    const names = Object.keys(changes) as (keyof Settings)[];
    if (!names.every((name) => this.specs[name].isTool || this.viewOnly.includes(name)))
      this.restart(target, playing);
    this.requestUpdate();
    this.reportChange();
  }

  private travel(direction: Direction): void {
    const changes = this.history.travel(direction, this.settings);
    if (changes) this.apply(changes);
  }

  private begin(state: string, autoplay: boolean): void {
    const query = new URLSearchParams(state);
    const settings = readSettings(this.specs, query);
    // Reset and a pasted link can be undone too.
    this.history.endGesture();
    if (this.hasUpdated) this.history.record(this.settings, settings);
    this.settings = settings;
    this.abandon();
    const { step, speed } = readPlayback(query);
    const playing = (autoplay || speed !== undefined) && !prefersStillness();
    if (speed) this.player.speed = speed;
    this.presence.keepsStep = step !== undefined || this.pendingState !== undefined;
    this.restart(step ?? (playing ? 0 : this.restingStep), playing);
  }

  /** Frames can arrive faster than the screen shows them. */
  private redraw(): void {
    cancelAnimationFrame(this.nextPaint);
    if (this.player.complete) this.requestUpdate();
    else this.nextPaint = requestAnimationFrame(() => this.requestUpdate());
  }

  private fail(message: string): void {
    this.alert.show(message);
    this.player.seek(this.player.index);
    this.emit('arcut-error', { message });
  }

  private emit(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  private readonly reportChange = (): void => {
    this.presence.keepsStep = true;
    this.emit('arcut-change', { state: this.currentState, omitted: this.omitted });
  };

  private save(format: 'svg' | 'png'): void {
    void this.attempt(async () => {
      const { exportFigure } = await import('./export');
      const stage = this.renderRoot.querySelector<HTMLElement>('.stage');
      if (stage) await exportFigure(stage, this.localName, format);
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const renewed = ['state', 'data', 'model', 'autoplay', 'scenario'].some((name) => changed.has(name));
    // A state that was restored says for itself whether it plays.
    if (this.pendingState !== undefined) this.begin(this.pendingState, false);
    else if (renewed) this.begin(this.state, this.autoplay);
    this.pendingState = undefined;
  }

  protected override firstUpdated(): void {
    for (const part of [this.history, this.tooltip, this.alert]) part.watch(this.renderRoot);
  }

  protected override updated(): void {
    this.setAttribute('aria-busy', String(this.works.size > 0));
    // The room that the page reserved is given back once the figure has its own height.
    if (this.works.size === 0) this.removeAttribute('pending');
    const { description, player } = this;
    const shown = `${player.index} ${description}`;
    if (shown === this.announced) return;
    this.announced = shown;
    if (description) this.emit('arcut-step', { step: player.index, description });
  }

  private control<Name extends keyof Settings>(name: Name): unknown {
    return this.specs[name].control(this.settings[name], (value) => {
      this.abandon();
      if (value !== this.settings[name]) this.choose({ [name]: value } as unknown as Partial<Settings>);
      else if (this.alert.message) this.restart();
    });
  }

  /** Keys pressed in a figure are not the host page's shortcuts. */
  private onKey(event: KeyboardEvent): void {
    if (!isPrintKey(event)) event.stopPropagation();
    if (event.type !== 'keydown') return;
    if (event.key === 'Escape') this.tooltip.hide();
    const direction = this.offered.undo && directionOf(event);
    if (!direction) return;
    event.preventDefault();
    this.travel(direction);
  }

  protected retryButton(): unknown {
    return html`<div>${action('Try again', () => this.restart())}</div>`;
  }

  private toolbar(): unknown {
    const button = (label: string, direction: Direction): unknown =>
      action(label, () => this.travel(direction), !this.history.can(direction));
    return html`<div class="bar">
      ${this.offered.steps ? playerBar(this.player, () => this.reset(), this.reportChange) : nothing}
      ${this.offered.undo ? html`<div class="actions">${button('Undo', 'undo')}${button('Redo', 'redo')}</div>` : nothing}
    </div>`;
  }

  /** The parts stand in one order at every width, which is the order that Tab follows. */
  private parts(drawing: Drawing | undefined): unknown {
    const { player, description } = this;
    const shows = (control: Control): boolean => this.controls.includes(control);
    const offered = shows('settings') ? this.offered.settings : [];
    // A figure that derives something step by step shows its description above the drawing.
    const leading = this.rest === 'start';
    const say = html`<p
      class="say ${leading ? 'leading' : ''}"
      aria-live=${player.playing || !player.complete ? 'off' : 'polite'}
      ?hidden=${!description}
      .textContent=${description}
    ></p>`;
    const saving = html`<div class="actions saving">
      ${action('Save SVG', () => this.save('svg'))}${action('Save PNG', () => this.save('png'))}
    </div>`;
    const state = writeSettings(this.specs, this.settings).toString();
    return html`
      ${offered.length > 0 ? html`<div class="settings">${offered.map((name) => this.control(name))}</div>` : nothing}
      ${shows('player') ? this.toolbar() : nothing} ${leading ? say : nothing}
      <div class="stage">
        ${drawing?.stage ?? (this.alert.message ? this.retryButton() : html`<div class="waiting">Starting the solver…<span class="unprinted">${kUnprinted}</span></div>`)}
        ${drawing?.legend.length && shows('legend') ? legend(drawing.legend) : nothing}
      </div>
      ${leading ? nothing : say}
      ${drawing?.question && shows('question') ? this.quiz.render(drawing.question, state) : nothing}
      ${shows('export') && description ? saving : nothing}
    `;
  }

  protected override render(): unknown {
    const { player, tooltip } = this;
    const drawing = player.frame === undefined ? undefined : this.draw(player.frame);
    this.description = drawing?.description ?? '';
    // The shell takes the focus when a press lands on nothing else that does, so that the keys for Undo work.
    return html`<div
      class="shell ${window.parent === window ? '' : 'framed'}"
      lang="en"
      tabindex="-1"
      @pointermove=${tooltip.point}
      @pointerdown=${tooltip.point}
      @focusin=${tooltip.point}
      @pointerleave=${tooltip.leave}
      @pointercancel=${tooltip.hide}
      @focusout=${tooltip.hide}
      @keydown=${this.onKey}
      @keyup=${this.onKey}
      @keypress=${this.onKey}
      @refuse=${({ detail }: CustomEvent<string>) => this.alert.show(detail)}
    >
      ${this.parts(drawing)}
      <div class="tip" aria-hidden="true" hidden></div>
    </div>`;
  }
}
