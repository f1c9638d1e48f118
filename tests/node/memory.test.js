import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { load } from 'arcut';
import { chain, noisyPictures, quadrants } from '../support/samples.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const arcut = await load();
const wasmHeap = () => arcut.core.call('heap.inUse');

function javascriptHeap() {
  collectGarbage();
  return getHeapStatistics().used_heap_size;
}

// The first rounds fill caches. The allocator may then round a live block up, which a leak would dwarf.
async function assertFlat(rounds, round) {
  for (let i = 0; i < 50; i++) await round();
  const before = { wasm: wasmHeap(), javascript: javascriptHeap() };
  for (let i = 0; i < rounds; i++) await round();
  assert.ok(wasmHeap() - before.wasm < 1000, `wasm grew by ${wasmHeap() - before.wasm} bytes`);
  assert.ok(javascriptHeap() - before.javascript < 2e6, 'JavaScript grew');
}

test('the heap is flat over 1,000 rounds of training', async () => {
  const data = quadrants(4);
  const pictures = noisyPictures(arcut, [1], 8);
  await assertFlat(1000, async () => {
    const model = await arcut.train(data, { features: 'linear', scaling: 'standard', lambda: 0.01 });
    arcut.evaluate(arcut.readModel(arcut.writeModel(model)), data);
    await arcut.trainGraphs(pictures, { gap: 0.1 });
  });
});

test('the heap is flat over 100,000 errors', async () => {
  await assertFlat(50_000, () => {
    assert.throws(() => arcut.solveGame({ ...chain, edges: [[0, 1, -1]] }), /edge/);
    assert.throws(() => arcut.solveGame({ ...chain, known: ['yes'] }), /known/);
  });
});

test('training that is left, aborted or broken by its callback frees its memory', async () => {
  const pictures = noisyPictures(arcut, [1], 8);
  await assertFlat(100, async () => {
    for (const step of arcut.trainGraphsSteps(pictures)) if (!step.done) break;
    const controller = new AbortController();
    await assert.rejects(
      arcut.trainGraphs(pictures, { onProgress: () => controller.abort(), signal: controller.signal }),
    );
    await assert.rejects(arcut.trainGraphs(pictures, { onProgress: () => assert.fail() }));
  });
});

test('steps that are dropped half way are freed by the garbage collector', async () => {
  const pictures = noisyPictures(arcut, [1], 64);
  const limit = wasmHeap() + 10_000;
  arcut.trainGraphsSteps(pictures).next();
  assert.ok(wasmHeap() > limit);
  for (let tries = 0; tries < 100 && wasmHeap() > limit; tries++) {
    collectGarbage();
    await setTimeout(10);
  }
  assert.ok(wasmHeap() <= limit);
});

test('results stay valid when memory grows', async () => {
  const fresh = await load();
  const solution = fresh.solveGame(chain);
  const unary = new Float64Array(4e6).fill(1); // more than the first 16 MB of memory
  assert.equal(fresh.potential({ unary }, new Int8Array(unary.length).fill(1)), unary.length);
  assert.deepEqual(solution.predictor, Float64Array.of(1, 0.375, 0.375, 0));
});

test('a model does not depend on where the heap puts its numbers', async () => {
  const pictures = noisyPictures(arcut, [1, 2], 15);
  const first = await arcut.trainGraphs(pictures);
  const unfinished = [];
  for (let nodes = 1; nodes < 36; nodes += 3) {
    unfinished.push(arcut.doubleOracleSteps({ unary: Array(nodes).fill(0.1) }));
    unfinished.at(-1).next();
    assert.deepEqual(await arcut.trainGraphs(pictures), first);
  }
  for (const steps of unfinished) steps.return();
});
