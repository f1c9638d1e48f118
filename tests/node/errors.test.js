import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ArcutError, load } from 'arcut';
import { load as loadLite } from 'arcut/lite';
import { chain, noisyPictures, quadrants } from '../support/samples.js';

const arcut = await load();
const data = quadrants();
const model = await arcut.train(data, { features: 'linear', lambda: 1e-3 });
const [picture] = noisyPictures(arcut, [1]);
const graphModel = await arcut.trainGraphs([picture]);
const terminals = { fromSource: [1, 0], toSink: [0, 1] };

const mistakes = [
  [() => arcut.solveGame(), /game must be an object/],
  [() => arcut.solveGame({ unary: [1, '2'] }), /game\.unary\[1\] must be a number/],
  [() => arcut.solveGame({ ...chain, edge: [] }), /game has no "edge"/],
  [() => arcut.solveGame({ ...chain, edges: [[0, 1]] }), /game\.edges\[0\] must have 3 entries/],
  [() => arcut.solveGame({ ...chain, edges: [[0, 1.5, 1]] }), /game\.edges\[0\]\[1\] must be a whole number/],
  [() => arcut.solveGame({ ...chain, edges: [[0, 4, 1]] }), /edge/],
  [() => arcut.solveGame({ ...chain, known: [0, 257, 0, 0] }), /game\.known\[1\] must be 0, 1/],
  [() => arcut.solveGame({ ...chain, known: [0, 2, 0, 0] }), /known label of node 1 must be 0 or 1/],
  [() => arcut.potential(chain, [0, 2, 0, 0]), /must be 0 or 1/],
  [() => arcut.predict(model, [[1, 2]], [[2, -1]]), /must be 0, 1/],
  [() => arcut.potential({ unary: [1, 2], edges: [[0, 7, 1]] }, [1, 0]), /node 7/],
  [() => arcut.payoff({ unary: [1, 2], edges: [[0, 7, 1]] }, [1, 0], [1, 0]), /node 7/],
  [() => arcut.predictorReply({ unary: [1, 2], known: [1] }, [0.5, 0.5], 0), /known/],
  [() => arcut.potential(chain, [1]), /4/],
  [() => arcut.payoff(chain, [1], [1, 0, 0, 0]), /4/],
  [() => arcut.adversaryReply(chain, [0.5]), /4/],
  [() => arcut.predictorReply(chain, [0.5], 0), /4/],
  [() => arcut.maxFlow({ nodes: 2, source: 0, sink: 1, arcs: [[0, 7, 1]] }), /outside the network/],
  [() => arcut.traceMaxFlow({ ...terminals, edges: [[0, 7, 1, 0]] }), /node/],
  [() => arcut.traceMaxFlow({ ...terminals, edges: [[0, 1, -1, 0]] }), /capacit/],
  [() => arcut.solveMatrixGame([[1, 2], [3]]), /payoffs\[1\] has 1 values, and the first row has 2/],
  [() => arcut.train(data, { lamda: 1 }), /options has no "lamda"/],
  [() => arcut.train(data, { loss: 'log' }), /options\.loss must be one of: arc, hinge/],
  [() => arcut.train({ ...data, labels: [[1, 0]] }), /rows/],
  [() => arcut.predict(Promise.resolve(model), data.features), /model is a promise/],
  [() => arcut.predict(model, { rows: 2, columns: 2, values: [1] }), /features has 1 values for 2 rows/],
  [() => arcut.predict(model, [[1, 2, 3]]), /features/],
  [() => arcut.predict(model, [[1, 2]], [[1]]), /labels must have/],
  [() => arcut.predict({ ...model, intercepts: [] }, [[1, 2]]), /model/],
  [() => arcut.gameFor(model, [[1, 2]], 1), /row/],
  [() => arcut.selectRows(data, [64]), /no row 64/],
  [() => arcut.predictGraph(graphModel, { nodeFeatures: [[1, 2, 3, 4, 5]] }), /features/],
  [() => arcut.readModel(arcut.writeModel(graphModel), 'm.json'), /m\.json: .* for readGraphModel/],
  [() => arcut.readTrainingData('a,b\n1,0\n2,1,1\n', { name: 'my.csv', labels: ['b'] }), /^my\.csv:3:/],
];

for (const [mistake, message] of mistakes) {
  test(`refuses ${String(mistake).replace('() => arcut.', '')}`, async () => {
    await assert.rejects(
      async () => mistake(),
      (error) => {
        assert.ok(error instanceof ArcutError, error);
        assert.match(error.message, message);
        return true;
      },
    );
    assert.equal(arcut.solveGame(chain).value, 2.5);
  });
}

test('a missing or damaged wasm file rejects the load', async () => {
  await assert.rejects(load({ wasm: 'absent.wasm' }), /absent\.wasm/);
  await assert.rejects(load({ wasm: Uint8Array.of(1, 2, 3) }), WebAssembly.CompileError);
});

test('the smaller build words the range of an option as the whole one does', async () => {
  const example = { nodeFeatures: [[1], [-1]], labels: [1, 0] };
  const lite = await loadLite();
  for (const options of [{ lambda: 0 }, { missCost: 0 }, { classes: 1000 }]) {
    const { message } = await arcut.trainGraphs([example], options).catch((error) => error);
    assert.match(message, /takes a number from/);
    await assert.rejects(lite.trainGraphs([example], options), { message });
  }
});
