// A figure's specs describe each of its settings once, for its control, its links and the checking of both.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { clamp } from './format';
import { kLargestSeed, shortcutOf } from './loading';

export interface Setting<T> {
  readonly initial: T;
  /** Undo leaves it as it is. */
  readonly isTool?: boolean;
  /** It holds work that the reader did in the drawing. */
  readonly isRecord?: boolean;
  /** Undefined for text that is not one of this setting's values. */
  parse(text: string): T | undefined;
  control(value: T, set: (value: T) => void): TemplateResult;
}

export type Specs<S> = { readonly [K in keyof S]: Setting<S[K]> };
export type ValuesOf<T> = { [K in keyof T]: T[K] extends Setting<infer V> ? V : never };

interface Range {
  min: number;
  max: number;
  step: number;
  show?: (value: number) => string;
}

function parseNumber(text: string, min: number, max: number, step: number): number | undefined {
  const value = text.trim() === '' ? NaN : Number(text);
  const steps = (value - min) / step;
  return value >= min && value <= max && Math.abs(steps - Math.round(steps)) < 1e-6 ? value : undefined;
}

export function slider(
  label: string,
  initial: number,
  { min, max, step, show = String }: Range,
): Setting<number> {
  return {
    initial,
    parse: (text) => parseNumber(text, min, max, step),
    control: (value, set) =>
      html`<label class="field">
        <span>${label} <b>${show(value)}</b></span>
        <input
          type="range"
          aria-label=${label}
          aria-valuetext=${show(value)}
          min=${min}
          max=${max}
          step=${step}
          .value=${live(String(value))}
          @input=${(event: Event) => set((event.target as HTMLInputElement).valueAsNumber)}
        />
      </label>`,
  };
}

export function choice<const K extends string>(label: string, names: Record<K, string>): Setting<K> {
  const keys = Object.keys(names) as [K, ...K[]];
  return {
    initial: keys[0],
    parse: (text) => keys.find((key) => key === text),
    control: (value, set) =>
      html`<div class="field" role="group" aria-label=${label}>
        <span>${label}</span>
        <div class="segments">
          ${keys.map((key) => html`<button aria-pressed=${key === value} @click=${() => set(key)}>${names[key]}</button>`)}
        </div>
      </div>`,
  };
}

/** A seed or, given the number of `rows`, a row from 1 that wraps around. */
export function counter(label: string, initial = 1, rows?: number): Setting<number> {
  const [min, max] = rows ? [1, rows] : [0, kLargestSeed];
  const within = (value: number): number => (rows ? ((value + rows - 1) % rows) + 1 : clamp(value, min, max));
  return {
    initial,
    parse: (text) => parseNumber(text, min, max, 1),
    control: (value, set) =>
      html`<div class="field" role="group" aria-label=${label}>
        <span>${label}</span>
        <div class="segments">
          <button aria-label="Previous ${label.toLowerCase()}" @click=${() => set(within(value - 1))}>
            −
          </button>
          <b>${value}</b>
          <button aria-label="Next ${label.toLowerCase()}" @click=${() => set(within(value + 1))}>+</button>
        </div>
      </div>`,
  };
}

/** Marks a setting that edits nothing, such as the choice of brush. */
export const tool = <T>(setting: Setting<T>): Setting<T> => ({ ...setting, isTool: true });

const kLongestText = 100_000;

/** What the reader did in the figure itself, such as strokes or pins. It has no control of its own. */
export function record(pattern: RegExp): Setting<string> {
  return {
    initial: '',
    isRecord: true,
    parse: (text) => (text.length <= kLongestText && pattern.test(text) ? text : undefined),
    control: () => html``,
  };
}

const keysOf = <S>(specs: Specs<S>): (keyof S & string)[] => Object.keys(specs) as (keyof S & string)[];

/** A value that is missing or damaged takes its default, and leaves the others alone. */
export function readSettings<S>(specs: Specs<S>, query: URLSearchParams): S {
  const entries = keysOf(specs).map((key) => {
    const text = query.get(key);
    return [key, (text === null ? undefined : specs[key].parse(text)) ?? specs[key].initial];
  });
  return Object.fromEntries(entries) as S;
}

/** The values of `to` that differ from those of `from`, tools aside. */
export function difference<S>(specs: Specs<S>, from: S, to: S): Partial<S> {
  const changed = keysOf(specs).filter((key) => !specs[key].isTool && from[key] !== to[key]);
  return Object.fromEntries(changed.map((key) => [key, to[key]])) as Partial<S>;
}

/** Only what differs from the defaults. */
export function writeSettings<S>(specs: Specs<S>, values: S): URLSearchParams {
  const changed = keysOf(specs).filter((key) => values[key] !== specs[key].initial);
  return new URLSearchParams(changed.map((key) => [key, String(values[key])]));
}

// The reader's work on one subject, such as strokes on a photo, waits on a shelf while another is on show.

/** Subjects and their work alternate, with stars between. A figure with a shelf calls this setting `kept`. */
export const shelf = record(/^[\w.-]+\*[\w.-]+(\*[\w.-]+\*[\w.-]+)*$/);

/** Adds to `changes` the swap of the work in the setting `name`, if they change its subject. */
export function swapWork<Name extends string, Settings extends Record<Name | 'kept', string>>(
  specs: NoInfer<Record<Name, Setting<string>>>,
  name: Name,
  subjectOf: (settings: Settings) => string,
  settings: Settings,
  changes: Partial<Settings>,
): Partial<Settings> {
  const [leaving, coming] = [subjectOf(settings), subjectOf({ ...settings, ...changes })];
  if (leaving === coming) return changes;
  const pairs = settings.kept.matchAll(/([^*]+)\*([^*]+)/g);
  const shelved = new Map(Array.from(pairs, ([, subject, work]) => [subject, work]));
  const work = specs[name].parse(shelved.get(coming) ?? '') ?? '';
  shelved.delete(coming);
  if (settings[name]) shelved.set(leaving, settings[name]);
  return { ...changes, [name]: work, kept: [...shelved].flat().join('*') };
}

// Undo and Redo. All that changes in one gesture, such as a drag or a held key, is undone together.

export type Direction = 'undo' | 'redo';

/** Ctrl+Z or ⌘Z undoes. With Shift it redoes, and so does Ctrl+Y. A field of text keeps its own. */
export function directionOf(event: KeyboardEvent): Direction | undefined {
  const typing = (event.target as Element).matches('input[type=text]');
  if (typing || event.altKey || !(event.ctrlKey || event.metaKey)) return undefined;
  const key = shortcutOf(event);
  if (key === 'z') return event.shiftKey ? 'redo' : 'undo';
  return key === 'y' && event.ctrlKey ? 'redo' : undefined;
}

export class History<Settings extends object> {
  private readonly stacks: Record<Direction, Settings[]> = { undo: [], redo: [] };
  private inGesture = false;

  constructor(private readonly specs: () => Specs<Settings>) {}

  can(direction: Direction): boolean {
    return this.stacks[direction].length > 0;
  }

  /** Tells gestures apart by the events that begin them. */
  watch(root: EventTarget): void {
    const begin = (event: Event): void => {
      if (!(event instanceof KeyboardEvent && event.repeat)) this.endGesture();
    };
    for (const type of ['pointerdown', 'keydown', 'click', 'change', 'drop']) {
      root.addEventListener(type, begin, { capture: true });
    }
  }

  endGesture(): void {
    this.inGesture = false;
  }

  record(before: Settings, after: Settings): void {
    if (this.same(before, after)) return;
    const { undo } = this.stacks;
    if (!this.inGesture) undo.push(before);
    this.stacks.redo = [];
    // A drag that comes back to its start has changed nothing.
    this.inGesture = !this.same(undo[undo.length - 1], after);
    if (!this.inGesture) undo.pop();
  }

  /** The changes that take `now` one edit back or forward, if there is one. */
  travel(direction: Direction, now: Settings): Partial<Settings> | undefined {
    const goal = this.stacks[direction].pop();
    if (!goal) return undefined;
    this.stacks[direction === 'undo' ? 'redo' : 'undo'].push(now);
    this.endGesture();
    return difference(this.specs(), now, goal);
  }

  private same(one: Settings, other: Settings): boolean {
    return Object.keys(difference(this.specs(), one, other)).length === 0;
  }
}
