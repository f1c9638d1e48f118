// The jobs of wasm/bindings/textbook.cpp. The core's network_trace.hpp and simplex_trace.hpp explain the fields.
import type { ArcutLite, Matrix, Network, NetworkCut } from 'arcut/lite';

type Library = Pick<ArcutLite, 'core'>;

export interface NetworkFlow {
  value: number;
  flows: Float64Array;
  spare: Float64Array;
}

export interface AugmentingPath {
  nodes: Int32Array;
  hops: { arc: number; backward: boolean; residual: number }[];
  amount: number;
  after: NetworkFlow;
}

export interface NetworkTrace {
  start: NetworkFlow;
  paths: AugmentingPath[];
  cut: NetworkCut;
  cutArcs: Int32Array;
}

export interface SimplexVariable {
  isSlack: boolean;
  index: number;
}

export interface RatioTest {
  entering: number;
  leaving: number;
  ratios: Float64Array;
}

export interface SimplexStep {
  basic: SimplexVariable[];
  nonbasic: SimplexVariable[];
  tableau: Matrix<Float64Array>;
  rowMix: Float64Array;
  columnPayoffs: Float64Array;
  pivot: RatioTest | undefined;
}

export interface SimplexTrace {
  steps: SimplexStep[];
  value: number;
  columnMix: Float64Array;
  rowPayoffs: Float64Array;
}

export const readDimacs = ({ core }: Library, text: string, name: string): Network =>
  core.call('readDimacs', text, name);

export const traceNetwork = ({ core }: Library, network: Network): NetworkTrace =>
  core.call('traceNetwork', network);

export const traceSimplex = ({ core }: Library, payoffs: unknown): SimplexTrace =>
  core.call('traceSimplex', payoffs);
