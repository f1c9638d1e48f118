export type * from './arrays.js';
export type * from './files.js';
export type * from './flow.js';
export type * from './game.js';
export type * from './graphs.js';
export type * from './multi-label.js';
export type * from './training.js';
