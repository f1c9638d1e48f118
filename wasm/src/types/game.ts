import type { EdgesInput, Labelling, Numbers } from './arrays.js';
import type { FlowTrace } from './flow.js';

/** Two nodes, which count from 0, and what it costs if their labels differ. */
export type Edge = [a: number, b: number, weight: number];

/** What the predictor pays for each kind of error. Both are 1 by default. */
export interface Costs {
  /** Of a true 1 predicted 0. */
  miss: number;
  /** Of a true 0 predicted 1. */
  falseAlarm: number;
}

/** The potential of a labelling y is Σ unary[i] y[i] − Σ weight [y[a] ≠ y[b]]. Weights are never negative. */
export interface GameInput {
  /** What each node gains from label 1, before its edges count. */
  unary: Numbers;
  edges?: EdgesInput<Edge>;
  /** Empty, or one entry a node. Both players keep to known labels. */
  known?: Numbers;
  costs?: Partial<Costs>;
}

/** A game of two classes, as the library returns it. */
export interface Game extends GameInput {
  unary: Float64Array;
  edges: Edge[];
  known: Labelling;
  costs: Costs;
}

/** One player's best labelling against the other's strategy. */
export interface Reply {
  labels: Labelling;
  payoff: number;
}

/** One labelling of a mixed strategy. */
export interface Play {
  labels: Labelling;
  probability: number;
}

/** The value of a game of two classes, and the strategies that earn it. */
export interface GameSolution {
  /** Halfway between the bounds. */
  value: number;
  lower: number;
  upper: number;
  /** False where double oracle met its round limit. */
  converged: boolean;
  /** The chance that the predictor says 1 at each node. */
  predictor: Float64Array;
  /** The chance that the adversary says 1 at each node. */
  adversary: Float64Array;
  adversaryPlays: Play[];
  /** The plain minimum cut, whichever solver ran. A tie goes to 0. */
  prediction: Labelling;
  /** How many minimum cuts the adversary took. */
  cuts: number;
}

/** When double oracle stops. */
export interface DoubleOracleOptions {
  /** 500 by default. */
  maxRounds?: number;
  /** On upper − lower; 1e-9 by default. */
  tolerance?: number;
}

/** The value of a matrix game, and both strategies. */
export interface MatrixSolution {
  value: number;
  /** The minimiser's probabilities. */
  rows: Float64Array;
  /** The maximiser's probabilities. */
  columns: Float64Array;
}

/** One half of a `Pivot`. */
export interface PivotMove {
  isRow: boolean;
  index: number;
  /** Joins the support, or leaves it. */
  joins: boolean;
}

/** One exchange in the simplex basis. Before a solve's last pivot, `after` can hold a negative weight. */
export interface Pivot {
  first: PivotMove;
  second: PivotMove;
  after: MatrixSolution;
}

/** The record of one round of double oracle. */
export interface OracleRound {
  /** The predictions of the restricted game that this round solved. */
  rows: Labelling[];
  /** The adversary's cuts in that game. */
  columns: Labelling[];
  payoffs: Float64Array[];
  pivots: Pivot[];
  mix: MatrixSolution;
  predictor: Float64Array;
  adversary: Float64Array;
  /** The flow that found the adversary's reply, continuing from the round before. */
  flow: FlowTrace;
  adversaryReply: Reply;
  predictorReply: Reply;
  /** The best bounds so far. */
  lower: number;
  upper: number;
}
