import type { AnyGameInput, PottsGameInput } from './types/index.js';

function hasRows(game: AnyGameInput): game is PottsGameInput {
  const { unary } = Object(game) as Record<string, unknown>;
  if (Array.isArray(unary)) return typeof unary[0] === 'object' && unary[0] !== null;
  return 'rows' in Object(unary);
}

/** As the core takes it: -1 where a class is not known. */
export function pottsGame(game: PottsGameInput): PottsGameInput {
  const { known } = Object(game) as Record<string, unknown>;
  return Array.isArray(known) ? { ...game, known: known.map((label: number | null) => label ?? -1) } : game;
}

/** The core's function of this name for a game of two classes or of many, and its first argument. */
export function forGame(name: string, game: AnyGameInput): [string, AnyGameInput] {
  return hasRows(game) ? [`potts.${name}`, pottsGame(game)] : [name, game];
}
