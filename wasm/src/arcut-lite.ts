import type { Core } from './core.js';
import { forGame } from './inputs.js';
import { run, steps, type RunOptions, type Steps } from './steps.js';
import type * as T from './types/index.js';

type Solution<G extends T.AnyGameInput> = T.ForGame<G, T.GameSolution, T.PottsSolution>;
type Round<G extends T.AnyGameInput> = T.ForGame<G, T.OracleRound, T.PottsRound>;

/** Flows, games, and learning on graphs and pictures. More than two classes need `Arcut`. */
export class ArcutLite {
  /** @internal */
  readonly core: Core;

  /** @internal */
  constructor(core: Core) {
    this.core = core;
  }

  /** The maximum flow and a minimum cut. Throws where the flow is unbounded. */
  maxFlow(network: T.NetworkInput): T.NetworkCut {
    return this.core.call('maxFlow', network);
  }

  /** A maximum flow with each edge's share, and every phase and path that Dinic's algorithm took. */
  traceMaxFlow(network: T.TerminalNetwork): T.TracedFlow {
    return this.core.call('traceMaxFlow', network);
  }

  potential(game: T.AnyGameInput, labels: T.Numbers): number {
    return this.core.call(...forGame('potential', game), labels);
  }

  /** The cost of the prediction's errors plus the potential of the truth. */
  payoff(game: T.GameInput, prediction: T.Numbers, truth: T.Numbers): number {
    return this.core.call('payoff', game, prediction, truth);
  }

  /**
   * The smallest labelling of greatest potential: one minimum cut, with label 1 on the source side. With
   * three classes or more it is what alpha-expansion ends on, which need not be the best.
   */
  bestLabelling<G extends T.AnyGameInput>(game: G): T.ForGame<G, T.Labelling, T.ClassLabelling> {
    return this.core.call(...forGame('bestLabelling', game));
  }

  /** The same with Dinic's trace, which numbers nodes and edges as the game does. */
  traceBestLabelling(game: T.GameInput): { labels: T.Labelling; trace: T.FlowTrace } {
    return this.core.call('traceBestLabelling', game);
  }

  /** The nodes whose level is above t are the best labelling once t is taken off every unary term. */
  levels(game: T.GameInput): Float64Array {
    return this.core.call('levels', game);
  }

  /** The best reply to the predictor's marginals. Its payoff bounds the value from above. */
  adversaryReply(game: T.GameInput, predictor: T.Numbers): T.Reply {
    return this.core.call('adversaryReply', game, predictor);
  }

  /** The best reply to the adversary's marginals. Its payoff bounds the value from below. */
  predictorReply(game: T.GameInput, adversary: T.Numbers, expectedPotential: number): T.Reply {
    return this.core.call('predictorReply', game, adversary, expectedPotential);
  }

  /** Solves the game exactly, by two minimum cuts. With three classes or more, bounds it by a relaxation. */
  solveGame<G extends T.AnyGameInput>(
    game: G,
    options?: T.ForGame<G, never, T.RelaxationOptions>,
  ): Solution<G> {
    return this.core.call(...forGame('solveGame', game), options);
  }

  /** Solves the game by the paper's method, which can meet its round limit: see `converged`. */
  solveByDoubleOracle<G extends T.AnyGameInput>(game: G, options: T.DoubleOracleOptions = {}): Solution<G> {
    return this.core.call(...forGame('solveByDoubleOracle', game), options);
  }

  /** The same with all that happened in each round. The trace grows with the cube of the rounds. */
  traceDoubleOracle<G extends T.AnyGameInput>(
    game: G,
    options: T.DoubleOracleOptions = {},
  ): { solution: Solution<G>; rounds: Round<G>[] } {
    return this.core.call(...forGame('traceDoubleOracle', game), options);
  }

  /** One round a step. Each step's progress is the solution so far, with its bounds. */
  doubleOracleSteps<G extends T.AnyGameInput>(
    game: G,
    options: T.DoubleOracleOptions = {},
  ): Steps<Solution<G>, Solution<G>> {
    return steps(this.core, ...forGame('startDoubleOracle', game), options, false);
  }

  /** One round a step, with all that happened in it. */
  traceDoubleOracleSteps<G extends T.AnyGameInput>(
    game: G,
    options: T.DoubleOracleOptions = {},
  ): Steps<Round<G>, Solution<G>> {
    return steps(this.core, ...forGame('startDoubleOracle', game), options, true);
  }

  /** A zero-sum game by the simplex method. The row player minimises. */
  solveMatrixGame(payoffs: T.MatrixInput): { solution: T.MatrixSolution; pivots: T.Pivot[] } {
    return this.core.call('solveMatrixGame', payoffs);
  }

  /** Learns one set of weights for the nodes and edges of all the graphs. */
  trainGraphs(
    examples: readonly T.GraphInput[],
    { onProgress, signal, ...options }: T.GraphOptions & RunOptions<T.Progress> = {},
  ): Promise<T.GraphModel> {
    return run(this.trainGraphsSteps(examples, options), { onProgress, signal });
  }

  /** One iteration a step. Each step's result is the best model so far. */
  trainGraphsSteps(
    examples: readonly T.GraphInput[],
    options: T.GraphOptions = {},
  ): Steps<T.Progress, T.GraphModel> {
    return steps(this.core, 'startGraphTraining', examples, options);
  }

  /** Reads the example's `known` labels and never its answers. */
  predictGraph(model: T.GraphModel, example: T.GraphInput): T.GraphPrediction {
    return this.core.call('predictGraph', model, example);
  }

  /** The labels alone, which take a single cut. */
  predictGraphLabels(model: T.GraphModel, example: T.GraphInput): T.Labelling {
    return this.core.call('predictGraphLabels', model, example);
  }

  /** The example's labels, changed wherever the model plainly disagrees with them. */
  mendLabels(model: T.GraphModel, example: T.GraphInput): T.Labelling {
    return this.core.call('mendLabels', model, example);
  }

  evaluateGraphs(model: T.GraphModel, examples: readonly T.GraphInput[]): T.Evaluation {
    return this.core.call('evaluateGraphs', model, examples);
  }

  /** The game that the model plays on one graph. */
  gameForGraph(model: T.GraphModel, example: T.GraphInput): T.Game {
    return this.core.call('gameForGraph', model, example);
  }

  /** A few random discs and boxes, clean and with noise. */
  noisyPicture(options: T.NoiseOptions = {}, seed = 1): T.NoisyPicture {
    return this.core.call('noisyPicture', options, seed);
  }

  addNoise(clean: T.MatrixInput, noise: number, seed = 1): T.Matrix<Float32Array> {
    return this.core.call('addNoise', clean, noise, seed);
  }

  /** A picture as a graph: one node a pixel, along its lines, joined to its four neighbours. */
  denoisingExample(grey: T.MatrixInput, clean?: T.MatrixInput): T.GraphExample {
    return this.core.call('denoisingExample', grey, clean);
  }
}
