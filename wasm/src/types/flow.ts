import type { EdgesInput, Numbers } from './arrays.js';

/** Directed arcs between nodes that are numbered from 0. A capacity may be `Infinity`. */
export interface Network {
  nodes: number;
  source: number;
  sink: number;
  arcs: readonly (readonly [from: number, to: number, capacity: number])[];
}

/** A `Network` whose arcs may also be a typed array or a matrix. */
export interface NetworkInput extends Omit<Network, 'arcs'> {
  arcs: EdgesInput<Network['arcs'][number]>;
}

/** A maximum flow's value, and a minimum cut. */
export interface NetworkCut {
  flow: number;
  /** The smallest source side of a minimum cut, in rising order. Of a `Network`, it holds the source too. */
  sourceSide: Int32Array;
}

/** The solver's own form: the source and the sink are implicit, and each node has a capacity to both. */
export interface TerminalNetwork {
  fromSource: Numbers;
  toSink: Numbers;
  edges: EdgesInput<[from: number, to: number, capacity: number, reverseCapacity: number]>;
}

/** One augmenting path. */
export interface FlowPath {
  /** The first is fed by the source and the last drains to the sink. */
  nodes: Int32Array;
  /** The edges between consecutive nodes. */
  edges: Int32Array;
  /** The edges that this path filled. */
  saturated: Int32Array;
  amount: number;
  fillsSource: boolean;
  fillsSink: boolean;
}

/**
 * A path climbs the source's levels, crosses over, and descends the sink's. Where a flow continues an earlier
 * one, a path may begin or end at any level.
 */
export interface FlowPhase {
  /** 0 for the nodes that the source feeds, -1 for those that its search has not reached. */
  levels: Int32Array;
  /** The same, of the search from the sink. */
  sinkLevels: Int32Array;
  paths: FlowPath[];
}

/** The phases of a flow's search. The last has no path: the nodes that the source reached in it are its side. */
export type FlowTrace = FlowPhase[];

/** The result of `traceMaxFlow`. */
export interface TracedFlow extends NetworkCut {
  /** The net flow on each edge, from its first node to its second. */
  flows: Float64Array;
  /** Each node's unused terminal capacity: positive from the source, negative to the sink. */
  excess: Float64Array;
  trace: FlowTrace;
}
