import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';
import { chain, noisyPictures } from '../support/samples.js';

const arcut = await load();

function forms(edges) {
  const values = Float64Array.from(edges.flat());
  return [values, Float32Array.from(values), { rows: edges.length, columns: edges[0].length, values }];
}

test('games take their edges as a typed array or a matrix', () => {
  const unary = chain.unary.map((term) => [0, term, term / 2]);
  for (const edges of forms(chain.edges)) {
    assert.deepEqual(arcut.solveGame({ ...chain, edges }), arcut.solveGame(chain));
    assert.deepEqual(arcut.solveGame({ unary, edges }), arcut.solveGame({ ...chain, unary }));
  }
});

test('a game of two Int32Arrays is cut as the same plain one is', () => {
  const game = { unary: Int32Array.of(5, -1, -3, 1), edges: Int32Array.of(0, 1, 2, 1, 2, 0, 2, 3, 1) };
  assert.deepEqual(arcut.bestLabelling(game), Int8Array.of(1, 1, 0, 0));
  for (const known of [[], [null, 0, 1, -1]]) {
    const plain = { ...game, unary: [...game.unary], known };
    assert.deepEqual(arcut.bestLabelling({ ...game, known }), arcut.bestLabelling(plain));
  }
  for (const [edges, message] of [
    [Int32Array.of(0, 4, 1), /edge 0 names node 4/],
    [Int32Array.of(0, 1), /must have 3 numbers/],
  ]) {
    assert.throws(() => arcut.bestLabelling({ ...game, edges }), { name: 'ArcutError', message });
  }
});

test('networks take typed edges too', () => {
  for (const arcs of forms(chain.edges)) {
    assert.equal(arcut.maxFlow({ nodes: 4, source: 0, sink: 3, arcs }).flow, 0.25);
  }
  const edges = Int32Array.of(0, 1, 2, 0);
  assert.equal(arcut.traceMaxFlow({ fromSource: [5, 0], toSink: [0, 4], edges }).flow, 2);
});

test('so do graphs to learn from', async () => {
  const [picture] = noisyPictures(arcut, [1]);
  const flat = { ...picture, edges: picture.edges.values };
  assert.deepEqual(await arcut.trainGraphs([flat]), await arcut.trainGraphs([picture]));
});

test('a fault in typed edges is named', () => {
  for (const [edges, message] of [
    [Float64Array.of(0, 1, 1, 1, 2.5, 1), /^game\.edges\[1\]\[1\] must be a whole number/],
    [Float64Array.of(0, 1, NaN), /^game\.edges\[0\]\[2\] must be a number/],
    [Int32Array.of(0, 1, 1, 2), /^game\.edges must have 3 numbers for each entry/],
    [{ rows: 3, columns: 2, values: new Int32Array(6) }, /^game\.edges must have 3 numbers a row/],
  ]) {
    assert.throws(() => arcut.solveGame({ ...chain, edges }), { name: 'ArcutError', message });
  }
});
