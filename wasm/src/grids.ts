import type { Grid } from './types/index.js';

function isWhole(values: unknown): boolean {
  return typeof values === 'number' ? values === (values | 0) : values instanceof Int32Array;
}

/** The core's function of this name for whole or for real numbers, and the GridArrays of wasm/bindings/grid.cpp. */
export function forGrid(name: string, grid: Grid): [string, object] {
  const { unary, weights } = Object(grid) as Record<string, unknown>;
  const directions: unknown[] = Array.isArray(weights) ? weights : [weights];
  const arrays = directions.map((entry) => (typeof entry === 'number' ? [entry] : entry));
  return [[unary, ...directions].every(isWhole) ? `whole.${name}` : name, { ...grid, weights: arrays }];
}
