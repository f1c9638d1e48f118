import type { Key } from './parts';
import type { Question } from './question';

export const kControls = ['player', 'settings', 'legend', 'question', 'export'] as const;
export type Control = (typeof kControls)[number];

/** A figure as its page sees it. */
export interface Figure extends HTMLElement {
  /** A query string of settings, a step and whether it plays. What is missing or damaged takes its default. */
  state: string;
  /** Where the reader has got to. Setting it leaves `state` as the place that Reset returns to. */
  currentState: string;
  /** What is on show that no state can hold, such as "your photo". Empty if there is nothing. */
  readonly omitted: string;
  theme: 'auto' | 'light' | 'dark';
  autoplay: boolean;
  /** Whether it computes while off screen too. */
  eager: boolean;
  controls: readonly Control[];
  /** An address, or a game's JSON. */
  data: string | undefined;
  /** A model's address. */
  model: string | undefined;
}

/** What a lesson makes of one frame. */
export interface Drawing {
  stage: unknown;
  /** Shown beside the stage, and spoken. */
  description: string;
  legend: readonly Key[];
  question?: Question;
}
