import type { Core } from './core.js';
import { forGame } from './inputs.js';
import { run, steps, type RunOptions, type Steps } from './steps.js';
import type * as T from './types/index.js';

/** The solution of a game of two classes, or of many. */
export type Solution<G extends T.AnyGameInput> = T.ForGame<G, T.GameSolution, T.PottsSolution>;
/** The record of one round of double oracle, for two classes or for many. */
export type Round<G extends T.AnyGameInput> = T.ForGame<G, T.OracleRound, T.PottsRound>;

/**
 * Flows, games, and learning on graphs: what `load` of `arcut/lite` gives. More than two classes need `Arcut`.
 * Every method throws an `ArcutError` for bad input, or rejects with one if it returns a promise.
 */
export interface ArcutLite {
  /** @internal */
  readonly core: Core;

  /** The maximum flow and a minimum cut of a network. Throws if the flow is unbounded. */
  maxFlow(network: T.NetworkInput): T.NetworkCut;
  /** A maximum flow, with the flow on each edge and every phase and path of the search. For small networks. */
  traceMaxFlow(network: T.TerminalNetwork): T.TracedFlow;

  /** The potential of `labels`, which has one label a node: its unaries, less the weights of the cut edges. */
  potential(game: T.AnyGameInput, labels: T.Numbers): number;
  /** What the predictor pays: the cost of the errors of `prediction`, plus the potential of `truth`. */
  payoff(game: T.GameInput, prediction: T.Numbers, truth: T.Numbers): number;
  /**
   * The labelling of greatest potential. Two classes take one minimum cut, and a tie goes to 0. More classes take
   * a cut for each class in each sweep of alpha-expansion, whose answer need not be the best.
   */
  bestLabelling<G extends T.AnyGameInput>(game: G): T.ForGame<G, T.Labelling, T.ClassLabelling>;
  /** `bestLabelling` for two classes, with the trace of its flow. Nodes and edges keep their numbers. */
  traceBestLabelling(game: T.GameInput): { labels: T.Labelling; trace: T.FlowTrace };
  /** Each node's level: with t taken off every unary, the best labelling is 1 where the level is above t. */
  levels(game: T.GameInput): Float64Array;
  /** The best reply to the predictor's chance of a 1 at each node, by one cut. Its payoff is an upper bound. */
  adversaryReply(game: T.GameInput, predictor: T.Numbers): T.Reply;
  /** The best reply to the adversary's chance of a 1 at each node. Its payoff is a lower bound. */
  predictorReply(game: T.GameInput, adversary: T.Numbers, expectedPotential: number): T.Reply;

  /**
   * The game's value and both players' strategies. Two classes are exact: the value takes two minimum cuts, and
   * the predictor a few more. More classes get bounds, in rounds that each cost (nodes + edges) × classes.
   */
  solveGame<G extends T.AnyGameInput>(
    game: G,
    options?: T.ForGame<G, never, T.RelaxationOptions>,
  ): Solution<G>;
  /**
   * Solves the game by the paper's method. Each round takes a best labelling and a linear program, so it is far
   * slower than `solveGame`. If it meets its round limit, `converged` is false.
   */
  solveByDoubleOracle<G extends T.AnyGameInput>(game: G, options?: T.DoubleOracleOptions): Solution<G>;
  /** `solveByDoubleOracle` with a record of each round. The record grows with the cube of the rounds. */
  traceDoubleOracle<G extends T.AnyGameInput>(
    game: G,
    options?: T.DoubleOracleOptions,
  ): { solution: Solution<G>; rounds: Round<G>[] };
  /** `solveByDoubleOracle`, one round a step. A step's progress is the solution so far. */
  doubleOracleSteps<G extends T.AnyGameInput>(
    game: G,
    options?: T.DoubleOracleOptions,
  ): Steps<Solution<G>, Solution<G>>;
  /** `traceDoubleOracle`, one round a step. A step's progress is the record of its round. */
  traceDoubleOracleSteps<G extends T.AnyGameInput>(
    game: G,
    options?: T.DoubleOracleOptions,
  ): Steps<Round<G>, Solution<G>>;
  /** Solves a zero-sum game by the simplex method, and lists the pivots. The row player minimises. */
  solveMatrixGame(payoffs: T.MatrixInput): { solution: T.MatrixSolution; pivots: T.Pivot[] };

  /**
   * Learns one set of weights for the nodes and edges of all the graphs, which need `labels`. With two classes,
   * each iteration takes two minimum cuts a graph.
   */
  trainGraphs(
    examples: readonly T.GraphInput[],
    options?: T.GraphOptions & RunOptions,
  ): Promise<T.GraphModel>;
  /** `trainGraphs`, one iteration a step. A step's result is the best model so far. */
  trainGraphsSteps(
    examples: readonly T.GraphInput[],
    options?: T.GraphOptions,
  ): Steps<T.Progress, T.GraphModel>;
  /** Each node's label, scores and level. It keeps to the example's `known` labels, and ignores its `labels`. */
  predictGraph(model: T.GraphModel, example: T.GraphInput): T.GraphPrediction;
  /** The labels of `predictGraph` alone, at the cost of one `bestLabelling`. */
  predictGraphLabels(model: T.GraphModel, example: T.GraphInput): T.Labelling;
  /** The example's `labels`, changed wherever the model plainly disagrees with them. */
  mendLabels(model: T.GraphModel, example: T.GraphInput): T.Labelling;
  /** Compares the model's answers with the examples' `labels`, on the nodes that are not known. */
  evaluateGraphs(model: T.GraphModel, examples: readonly T.GraphInput[]): T.Evaluation;
  /** The unaries and edge weights that a model of two classes gives one graph. */
  gameForGraph(model: T.GraphModel, example: T.GraphInput): T.Game;

  /** Generates a picture of random discs and boxes, clean and with noise. `seed` is 1 by default. */
  noisyPicture(options?: T.NoiseOptions, seed?: number): T.NoisyPicture;
  /** Adds Gaussian noise, of the standard deviation `noise`, to a picture of 0s and 1s. */
  addNoise(clean: T.MatrixInput, noise: number, seed?: number): T.Matrix<Float32Array>;
  /** A picture as a graph: one node a pixel, row by row, joined to its four neighbours. `clean` is its labels. */
  denoisingExample(grey: T.MatrixInput, clean?: T.MatrixInput): T.GraphExample;
}

/** @internal Most methods are the core's functions of the same names. Those below do more than pass a call on. */
export function liteLibrary(core: Core): ArcutLite {
  const library: ArcutLite = {
    ...(core.methods() as ArcutLite),
    core,
    potential: (game, labels) => core.call(...forGame('potential', game), labels),
    bestLabelling: (game) => core.call(...forGame('bestLabelling', game)),
    solveGame: (game, options) => core.call(...forGame('solveGame', game), options),
    solveByDoubleOracle: (game, options = {}) => core.call(...forGame('solveByDoubleOracle', game), options),
    traceDoubleOracle: (game, options = {}) => core.call(...forGame('traceDoubleOracle', game), options),
    doubleOracleSteps: (game, options = {}) =>
      steps(core, ...forGame('startDoubleOracle', game), options, false),
    traceDoubleOracleSteps: (game, options = {}) =>
      steps(core, ...forGame('startDoubleOracle', game), options, true),
    trainGraphs: (examples, options) => run((own) => library.trainGraphsSteps(examples, own), options),
    trainGraphsSteps: (examples, options) => steps(core, 'startGraphTraining', examples, options),
  };
  return library;
}
