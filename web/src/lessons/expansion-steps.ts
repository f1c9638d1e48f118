// Turns alpha-expansion's moves into frames: each move's cut, and then the switch that it makes.
import { kLetters } from '../figure/classes';
import { count, exact } from '../figure/format';
import type { ClassGame, Move, TracedMoves } from '../jobs/classes';
import type { Tally } from '../jobs/core';

export interface Moves {
  trace: TracedMoves;
  description: string;
  /** The labelling on show. */
  tally: Tally;
  /** The move whose cut is on show, and the labelling that it began from. */
  move?: Move & { before: Tally };
  /** How many moves have been made. */
  made: number;
}

/** The moves on the reader's painting. */
export interface MoveFrame extends Moves {
  view: 'moves';
  game: ClassGame;
  weight: number;
  /** For the reader to work out. */
  puzzle: Tally;
}

/** The nodes that a move's cut picks to switch. */
export const switchedBy = (move?: Move): number[] =>
  Array.from(move?.nodes ?? []).filter((_, place) => move?.cut.labels[place] === 1);

// The bound comes from a solver that stops a little short of its limit.
const kRounding = 1e-6;

function describeEnd({ potential }: Tally, bound: number): string {
  const stopped = 'Every class has had a turn and none gained, so the moves stop.';
  return bound - potential < kRounding
    ? `${stopped} The potential has reached the bound, ${exact(potential)}, which proves that no labelling is better.`
    : `${stopped} The potential is ${exact(potential)} and the bound is ${exact(bound)}. The best potential lies between them, so a better labelling may exist.`;
}

/** `noun` is what a node is called, and `opening` describes the start. */
export function moveFrames(trace: TracedMoves, noun: string, opening: string): Moves[] {
  let tally = trace.first;
  const frames: Moves[] = [{ trace, tally, made: 0, description: opening }];
  for (const [m, own] of trace.moves.entries()) {
    const move = { ...own, before: tally };
    const letter = kLetters[move.alpha];
    const cells = count(move.changed, noun);
    const gain = exact(move.cut.potential);
    const offer = `Move ${m + 1}. Each ${noun} may keep its class or switch to ${letter}.`;
    if (move.changed === 0) {
      const description = `${offer} No switch gains anything, so the minimum cut changes nothing.`;
      frames.push({ trace, tally, move, made: m + 1, description });
      continue;
    }
    const description = `${offer} The minimum cut picks ${cells} to switch, for a gain of ${gain}.`;
    frames.push({ trace, tally, move, made: m, description });
    tally = move.after;
    const rise = `The potential rises to ${exact(move.before.potential)} + ${gain} = ${exact(tally.potential)}.`;
    const switched = `Move ${m + 1} has switched ${cells} to ${letter}. ${rise}`;
    frames.push({ trace, tally, move, made: m + 1, description: switched });
  }
  return [
    ...frames,
    { trace, tally, made: trace.moves.length, description: describeEnd(tally, trace.bound) },
  ];
}
