import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';
import { load as loadLite } from 'arcut/lite';
import { assertNear, chain } from '../support/samples.js';

const arcut = await load();

test('max-flow finds the flow and the smallest source side', () => {
  const network = arcut.readDimacs('p max 4 4\nn 1 s\nn 4 t\na 1 2 5\na 2 4 1.5\na 1 3 2\na 3 4 2\n');
  assert.deepEqual(arcut.maxFlow(network), { flow: 3.5, sourceSide: Int32Array.of(0, 1) });
});

test('a path of 100,000 nodes solves', () => {
  const nodes = 100_000;
  const arcs = Array.from({ length: nodes - 1 }, (_, i) => [i, i + 1, i === 70_000 ? 0.5 : 2]);
  const cut = arcut.maxFlow({ nodes, source: 0, sink: nodes - 1, arcs });
  assert.equal(cut.flow, 0.5);
  assert.equal(cut.sourceSide.length, 70_001);
});

test("a traced flow's paths add up to its value", () => {
  const edges = [
    [0, 1, 2, 0],
    [1, 2, 3, 0],
  ];
  const traced = arcut.traceMaxFlow({ fromSource: [5, 0, 0], toSink: [0, 0.5, 4], edges });
  const amounts = traced.trace.flatMap((phase) => phase.paths.map((path) => path.amount));
  assert.equal(traced.flow, 2);
  assert.equal(
    amounts.reduce((sum, amount) => sum + amount),
    2,
  );
  assert.deepEqual(traced.flows, Float64Array.of(2, 1.5));
  assert.deepEqual(traced.excess, Float64Array.of(3, 0, -2.5));
  assert.deepEqual(traced.sourceSide, Int32Array.of(0));
  assert.deepEqual(traced.trace[0].levels, Int32Array.of(0, -1, -1));
  assert.deepEqual(traced.trace[0].sinkLevels, Int32Array.of(-1, 0, 0));
});

test('both builds solve the worked example', async () => {
  for (const build of [arcut, await loadLite()]) {
    const solution = build.solveGame(chain);
    assert.equal(solution.value, 2.5);
    assert.deepEqual(solution.predictor, Float64Array.of(1, 0.375, 0.375, 0));
    assert.deepEqual(solution.prediction, Int8Array.of(1, 0, 0, 0));
  }
});

test('levels, payoffs and best replies agree with the solution', () => {
  const { predictor, adversary, adversaryPlays } = arcut.solveGame(chain);
  const expectedPotential = adversaryPlays.reduce(
    (sum, play) => sum + play.probability * arcut.potential(chain, play.labels),
    0,
  );
  const levels = arcut.levels(chain);
  for (const [node, level] of [1.75, -0.25, -0.25, -2.75].entries()) assertNear(levels[node], level);
  assert.equal(arcut.payoff(chain, [0, 0, 0, 0], [1, 0, 0, 0]), 2.75);
  assertNear(arcut.adversaryReply(chain, predictor).payoff, 2.5);
  assertNear(arcut.predictorReply(chain, adversary, expectedPotential).payoff, 2.5);
});

test('a known label, given with nulls around it, moves the cut', () => {
  const game = { ...chain, known: [null, null, 1, null] };
  assert.deepEqual(arcut.bestLabelling(game), Int8Array.of(1, 1, 1, 0));
  const { labels, trace } = arcut.traceBestLabelling(chain);
  assert.deepEqual(labels, Int8Array.of(1, 0, 0, 0));
  assert.deepEqual(trace.at(-1).paths, []);
});

test('double oracle gives the same rounds whole and step by step', () => {
  const { solution, rounds } = arcut.traceDoubleOracle(chain);
  assertNear(solution.value, 2.5);
  assert.deepEqual(arcut.solveByDoubleOracle(chain), solution);
  assert.deepEqual(
    Array.from(arcut.traceDoubleOracleSteps(chain), (step) => step.progress),
    rounds,
  );
  assert.deepEqual([...arcut.doubleOracleSteps(chain)].at(-1).result(), solution);
  const { rows, columns, payoffs } = rounds.at(-1);
  assert.equal(payoffs.at(-1).at(-1), arcut.payoff(chain, rows.at(-1), columns.at(-1)));
});

test('double oracle says when it met its round limit', () => {
  const { converged, lower, upper } = arcut.solveByDoubleOracle(chain, { maxRounds: 1 });
  assert.equal(converged, false);
  assert.ok(lower <= 2.5 && upper >= 2.5 && lower < upper);
});

test('the simplex solves a matrix game', () => {
  const { solution, pivots } = arcut.solveMatrixGame([
    [3, 0],
    [0, 1],
  ]);
  assertNear(solution.value, 0.75);
  assertNear(solution.rows[0], 0.25);
  assertNear(pivots.at(-1).after.value, 0.75);
});
