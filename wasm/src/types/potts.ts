import type { EdgesInput, Labelling, Matrix, MatrixInput, Numbers } from './arrays.js';
import type { Edge, Game, GameInput, MatrixSolution, Pivot } from './game.js';

/** A class from 0 for each node. */
export type ClassLabelling = Int32Array;

/** A game of many classes. The potential of a labelling y is Σ unary[i][y[i]] − Σ weight [y[a] ≠ y[b]]. */
export interface PottsGameInput {
  /** A row a node, a column a class. */
  unary: MatrixInput;
  edges?: EdgesInput<Edge>;
  /** Empty, or for each node a class, or else `null` or -1. */
  known?: Numbers;
  /**
   * The distance between each two classes, which must be a metric. An edge then costs its weight times the
   * distance between its ends' classes. Only best labellings and potentials take it.
   */
  pairwise?: MatrixInput;
}

export interface PottsGame extends PottsGameInput {
  unary: Matrix<Float64Array>;
  edges: Edge[];
  known: ClassLabelling;
  pairwise: Matrix<Float64Array>;
}

/** A game, and how to show it. */
export interface GameFile {
  game: Game | PottsGame;
  /** Empty, or one a node. */
  names: string[];
  /** Empty, or one a node. y runs down. */
  positions: [x: number, y: number][];
}

export type AnyGameInput = GameInput | PottsGameInput;

/** `Two` for a game with one unary term a node, and `Many` for one with a row of them. */
export type ForGame<G extends AnyGameInput, Two, Many> = G extends GameInput ? Two : Many;

export interface ExpansionOptions {
  /** Begins with a few cuts that settle nodes for good. They are not among the moves. True by default. */
  settle?: boolean;
  /** Of one move a class; 100 by default. */
  maxSweeps?: number;
  /** The labels to start from; by default each node's own best class. */
  start?: Numbers;
}

export interface ExpansionMove {
  /** The class that nodes may take. */
  alpha: number;
  /** The nodes that could gain by taking it. */
  nodes: Int32Array;
  /** The two-class game on those nodes, in that order. Label 1 takes the class. */
  game: Game;
  /** Its best labelling. */
  cut: Labelling;
  changed: number;
  /** Of all nodes, after the move. */
  labels: ClassLabelling;
  /** Never less than before the move. */
  potential: number;
}

export interface TracedExpansion {
  firstLabels: ClassLabelling;
  firstPotential: number;
  moves: ExpansionMove[];
  labels: ClassLabelling;
  /** No move can gain any more. False if the sweeps ran out first. */
  converged: boolean;
}

export interface RelaxationOptions {
  /** 20,000 by default. */
  maxRounds?: number;
  /** On upper − lower. By default 1e-9, or past 100 nodes 1e-4 a node. */
  tolerance?: number;
}

export interface PottsSolution {
  lower: number;
  upper: number;
  /** The bounds met. On a graph with cycles they need not, however long the solver runs. */
  converged: boolean;
  /** The solver met its limit, so more rounds might narrow the bounds. */
  outOfRounds: boolean;
  /** A row of chances a node. It pays at most `upper` against any labelling. */
  predictor: Matrix<Float64Array>;
  /** The marginals of a mix of labellings that earns at least `lower`. */
  adversary: Matrix<Float64Array>;
  /** That mix, from double oracle and for two classes. */
  adversaryPlays: { labels: ClassLabelling; probability: number }[];
  /** What `bestLabelling` gives. */
  prediction: ClassLabelling;
  rounds: number;
}

export interface PottsReply {
  labels: ClassLabelling;
  payoff: number;
}

export interface PottsRound {
  /** The predictions of the restricted game that this round solved. */
  rows: ClassLabelling[];
  /** The adversary's labellings in that game. */
  columns: ClassLabelling[];
  payoffs: Float64Array[];
  pivots: Pivot[];
  mix: MatrixSolution;
  predictor: Matrix<Float64Array>;
  adversary: Matrix<Float64Array>;
  /** By alpha-expansion, so its payoff is no bound. */
  adversaryReply: PottsReply;
  predictorReply: PottsReply;
  /** The best so far. */
  lower: number;
  /** The relaxed game's, in every round. */
  upper: number;
}
