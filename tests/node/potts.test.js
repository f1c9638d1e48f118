import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';

const arcut = await load();

const chain = {
  unary: [
    [1, 0.6, 0],
    [0, 0.5, 0.2],
    [0, 0, 1.5],
  ],
  edges: [
    [0, 1, 0.5],
    [1, 2, 0.25],
  ],
};

function assertClose(actual, expected) {
  assert.ok(Math.abs(actual - expected) < 1e-8, `${actual} is not ${expected}`);
}

test('expansion raises the potential to its bound, move by move', () => {
  const { firstPotential, moves, labels } = arcut.traceExpansion(chain, { settle: false, start: [0, 0, 0] });
  assert.equal(firstPotential, 1);
  let before = firstPotential;
  for (const move of moves) {
    assertClose(move.potential - before, arcut.potential(move.game, move.cut));
    assertClose(move.potential, arcut.potential(chain, move.labels));
    before = move.potential;
  }
  assertClose(before, arcut.potentialBound(chain));
  assert.deepEqual(labels, Int32Array.of(1, 1, 2));
  assert.deepEqual(arcut.bestLabelling(chain), labels);
  assert.deepEqual([...arcut.expansionSteps(chain)].at(-1).result(), labels);
});

test('known classes are kept', () => {
  assert.deepEqual(arcut.bestLabelling({ ...chain, known: [null, 0, -1] }), Int32Array.of(0, 0, 2));
  const [only] = arcut.expansionSteps({ ...chain, known: [2, 1, 0] });
  assert.deepEqual(only.progress.labels, Int32Array.of(2, 1, 0));
  assert.throws(() => arcut.bestLabelling({ ...chain, known: [3, 0, 0] }), /a class from 0 to 2/);
});

test('both solvers bound a game of many classes', () => {
  const game = arcut.readGame(JSON.stringify(chain));
  const { solution, rounds } = arcut.traceDoubleOracle(game);
  const stepped = [...arcut.traceDoubleOracleSteps(game)];
  assert.deepEqual(
    stepped.map((step) => step.progress),
    rounds,
  );
  for (const { lower, upper, predictor } of [
    solution,
    arcut.solveGame(game),
    arcut.solveByDoubleOracle(chain),
  ]) {
    assertClose(lower, 103 / 30);
    assertClose(upper, 103 / 30);
    assert.equal(predictor.columns, 3);
  }
  assert.equal(arcut.solveGame(chain, { maxRounds: 1 }).outOfRounds, true);
});

test('graphs of three classes train, predict and survive a file', async () => {
  const labels = [0, 0, 0, 1, 1, 1, 2, 2, null];
  const graph = {
    nodeFeatures: labels.map((label) => [0, 1, 2].map((k) => Number(k === (label ?? 2)))),
    edges: labels.slice(1).map((_, node) => [node, node + 1]),
    edgeFeatures: labels.slice(1).map(() => [1]),
    labels,
  };
  for (const example of [graph, { ...graph, featureClasses: 3 }]) {
    const [read] = arcut.readGraphs(arcut.writeGraphs([example]));
    const model = arcut.readGraphModel(arcut.writeModel(await arcut.trainGraphs([read], { lambda: 0.01 })));
    assert.equal(model.classes.shared, 'featureClasses' in example);
    const expected = [0, 0, 0, 1, 1, 1, 2, 2, 2];
    assert.deepEqual([...arcut.predictGraphLabels(model, example)], expected);
    assert.deepEqual([...arcut.bestLabelling(arcut.pottsGameForGraph(model, example))], expected);
    assert.equal(arcut.predictGraph(model, example).scores.length, 27);
    assert.equal(arcut.evaluateGraphs(model, [example]).error, 0);
  }
  const wrong = { ...graph, labels: labels.map(() => 1.5) };
  await assert.rejects(arcut.trainGraphs([wrong]), /labels\[0\] must be 0, 1 or another class/);
  await assert.rejects(arcut.trainGraphs([{ ...graph, labels: labels.map(() => 100) }]), /from 0 to 99/);
});
