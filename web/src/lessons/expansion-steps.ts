// Turns alpha-expansion's moves into frames: each move's cut, and then the switch that it makes.
import { kLetters } from '../figure/classes';
import { count, exact } from '../figure/format';
import type { ClassGame, Move, TracedMoves } from '../jobs/classes';
import type { Score } from '../jobs/scores';

export interface Moves {
  trace: TracedMoves;
  description: string;
  /** The labelling on show. */
  score: Score;
  /** The move whose cut is on show, and the labelling that it began from. */
  move?: Move & { before: Score };
  /** How many moves have been made. */
  made: number;
}

/** The moves on the reader's painting. */
export interface MoveFrame extends Moves {
  view: 'moves';
  game: ClassGame;
  weight: number;
  /** For the reader to work out. */
  puzzle: Score;
}

/** The nodes that a move's cut picks to switch. */
export const switchedBy = (move?: Move): number[] =>
  Array.from(move?.nodes ?? []).filter((_, place) => move?.cut.labels[place] === 1);

// The bound comes from a solver that stops a little short of its limit.
const kRounding = 1e-6;

function describeEnd({ potential }: Score, bound: number): string {
  const stopped = 'Every class has had a turn and none gained, so the moves stop.';
  return bound - potential < kRounding
    ? `${stopped} The score has reached the bound, ${exact(potential)}, which proves that no labelling is better.`
    : `${stopped} The score is ${exact(potential)} and the bound is ${exact(bound)}. The best score lies between them, so a better labelling may exist.`;
}

/** `noun` is what a node is called, and `opening` describes the start. */
export function moveFrames(trace: TracedMoves, noun: string, opening: string): Moves[] {
  let score = trace.first;
  const frames: Moves[] = [{ trace, score, made: 0, description: opening }];
  for (const [m, own] of trace.moves.entries()) {
    const move = { ...own, before: score };
    const letter = kLetters[move.alpha];
    const cells = count(move.changed, noun);
    const gain = exact(move.cut.potential);
    const offer = `Move ${m + 1}. Each ${noun} may keep its class or switch to ${letter}.`;
    if (move.changed === 0) {
      const description = `${offer} No switch gains anything, so the minimum cut changes nothing.`;
      frames.push({ trace, score, move, made: m + 1, description });
      continue;
    }
    const description = `${offer} The minimum cut picks ${cells} to switch, for a gain of ${gain}.`;
    frames.push({ trace, score, move, made: m, description });
    score = move.after;
    const rise = `The score rises to ${exact(move.before.potential)} + ${gain} = ${exact(score.potential)}.`;
    const switched = `Move ${m + 1} has switched ${cells} to ${letter}. ${rise}`;
    frames.push({ trace, score, move, made: m + 1, description: switched });
  }
  return [
    ...frames,
    { trace, score, made: trace.moves.length, description: describeEnd(score, trace.bound) },
  ];
}
