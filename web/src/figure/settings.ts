// One table a figure drives its controls, its links and the checking of both.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { clamp } from './format';
import { kLargestSeed } from './seed';

export interface Setting<T> {
  readonly initial: T;
  /** Undo passes it by. */
  readonly isTool?: boolean;
  /** Undefined for text that is not one of this setting's values. */
  parse(text: string): T | undefined;
  control(value: T, set: (value: T) => void): TemplateResult;
}

export type Value = string | number;
export type Table<S> = { readonly [K in keyof S]: Setting<S[K]> };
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
    parse: (text) => (text.length <= kLongestText && pattern.test(text) ? text : undefined),
    control: () => html``,
  };
}

const keysOf = <S>(table: Table<S>): (keyof S & string)[] => Object.keys(table) as (keyof S & string)[];

/** A value that is missing or damaged takes its default, and leaves the others alone. */
export function readSettings<S>(table: Table<S>, query: URLSearchParams): S {
  const entries = keysOf(table).map((key) => {
    const text = query.get(key);
    return [key, (text === null ? undefined : table[key].parse(text)) ?? table[key].initial];
  });
  return Object.fromEntries(entries) as S;
}

/** The values of `to` that differ from those of `from`, tools aside. */
export function difference<S>(table: Table<S>, from: S, to: S): Partial<S> {
  const changed = keysOf(table).filter((key) => !table[key].isTool && from[key] !== to[key]);
  return Object.fromEntries(changed.map((key) => [key, to[key]])) as Partial<S>;
}

/** Only what differs from the defaults. */
export function writeSettings<S>(table: Table<S>, values: S): URLSearchParams {
  const changed = keysOf(table).filter((key) => values[key] !== table[key].initial);
  return new URLSearchParams(changed.map((key) => [key, String(values[key])]));
}
