// The player's part of a figure's state: `step` is a number or "end", and `play` is the speed while it plays.
import { kSpeeds, type Player } from './player';

export interface Playback {
  /** Infinity for the last, however many there prove to be. */
  step: number | undefined;
  speed: number | undefined;
}

export function readPlayback(query: URLSearchParams): Playback {
  const step = query.get('step') ?? '';
  return {
    step: step === 'end' ? Infinity : /^\d+$/.test(step) ? Number(step) : undefined,
    speed: kSpeeds.find((speed) => String(speed) === query.get('play')),
  };
}

/** Of a player that is heading for a step, it writes that step. It leaves out the step where the figure rests. */
export function writePlayback(query: URLSearchParams, player: Player<unknown>, restingStep: number): void {
  const { goal, playing, atEnd, speed } = player;
  const resting = !playing && (goal === restingStep || (atEnd && restingStep === Infinity));
  if (!resting) query.set('step', goal === Infinity ? 'end' : String(goal));
  if (playing) query.set('play', String(speed));
}
