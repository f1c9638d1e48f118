import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';

const arcut = await load();

const noise = (count, seed, range) =>
  Int32Array.from({ length: count }, (_, i) => Math.floor(range * Math.abs(Math.sin(seed * 1000 + i * i))));
const evidence = (count) => noise(count, 1, 41).map((value) => value - 26);

/** `steps` and `weights` go by direction. */
function edgesOf([depth, height, width], steps, weights) {
  const edges = [];
  for (let cell = 0; cell < depth * height * width; cell++) {
    const place = [Math.floor(cell / width / height), Math.floor(cell / width) % height, cell % width];
    for (const [direction, step] of steps.entries()) {
      const [z, y, x] = place.map((position, axis) => position + step[axis]);
      if (z === depth || y === height || x === width || x < 0) continue;
      edges.push([cell, (z * height + y) * width + x, weights[direction][cell]]);
    }
  }
  return edges;
}

const [deeper, down, right] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const layouts = {
  'a picture': { shape: [9, 14], steps: [down, right] },
  'a picture with diagonals': {
    shape: [9, 14],
    steps: [down, right, [0, 1, 1], [0, 1, -1]],
    diagonals: true,
  },
  'a volume': { shape: [3, 6, 7], steps: [deeper, down, right] },
};

for (const [name, { steps, ...layout }] of Object.entries(layouts)) {
  const weights = steps.map((_, direction) => noise(126, direction + 2, 5));
  const edges = edgesOf([1, ...layout.shape].slice(-3), steps, weights);

  test(`${name} is cut as its list of edges is, in whole and in real numbers`, () => {
    const unary = evidence(126);
    const expected = arcut.bestLabelling({ unary, edges });
    assert.notDeepEqual(expected, arcut.bestLabelling({ unary }));
    assert.deepEqual(arcut.bestGridLabelling({ ...layout, unary, weights }), expected);
    const eighth = (values) => Float32Array.from(values, (value) => value / 8);
    const real = { ...layout, unary: eighth(unary), weights: weights.map(eighth) };
    assert.deepEqual(arcut.bestGridLabelling(real), expected);
  });

  test(`${name} of four classes is labelled as its list of edges is`, () => {
    const values = evidence(4 * 126);
    const expected = arcut.bestLabelling({ unary: { rows: 126, columns: 4, values }, edges });
    assert.deepEqual(arcut.bestGridClasses({ ...layout, unary: values, weights }), expected);
  });
}

test('a weight that is not whole is not rounded, beside whole evidence', () => {
  const labels = (weights) => arcut.bestGridLabelling({ shape: [2], unary: Int32Array.of(5, -1), weights });
  assert.deepEqual([...labels(1)], [1, 0]);
  assert.deepEqual([...labels(1.25)], [1, 1]);
});

test('a faulty grid is refused with its cause', () => {
  const grid = { shape: [2, 2], unary: [1, 2, 3, 4], weights: 1 };
  for (const [fault, message] of [
    [{ shape: [2, 3] }, /unary terms/],
    [{ shape: [2, -2] }, /grid\.shape\[1\]/],
    [{ shape: [1e5, 1e5] }, /from 1 to 250000000 cells/],
    [{ weights: -1 }, /needs a weight from 0/],
    [{ weights: undefined }, /grid\.weights/],
    [{ weights: [1, 1, 1, 1] }, /2 directions, but weights for 4/],
    [{ unary: [1, NaN, 3, 4] }, /cell 1 is not a number/],
    [{ weight: 1 }, /has no "weight"/],
  ]) {
    assert.throws(() => arcut.bestGridLabelling({ ...grid, ...fault }), { name: 'ArcutError', message });
  }
});

test('grids and graphs take distances between classes, and known labels', () => {
  const rows = [
    [18, 0, 0],
    [0, 1, 0],
    [0, 0, 18],
  ];
  const pairwise = [
    [0, 1, 2],
    [1, 0, 1],
    [2, 1, 0],
  ];
  const game = {
    unary: rows,
    edges: [
      [0, 1, 2],
      [1, 2, 2],
    ],
  };
  assert.equal(arcut.potential(game, arcut.bestLabelling(game)), 34);
  assert.deepEqual([...arcut.bestLabelling({ ...game, pairwise })], [0, 1, 2]);
  assert.throws(() => arcut.solveGame({ ...game, pairwise }), /only for best labellings/);
  for (const unary of [rows.flat(), Int32Array.from(rows.flat())]) {
    const grid = { shape: [3], unary, weights: 2, pairwise };
    assert.deepEqual([...arcut.bestGridClasses(grid)], [0, 1, 2]);
    assert.equal(arcut.gridPotential(grid, [0, 1, 2]), 33);
    assert.deepEqual([...arcut.bestGridClasses({ ...grid, known: [null, 2, null] })], [0, 2, 2]);
    const halved = pairwise.map((row) => row.map((distance) => distance / 2));
    assert.deepEqual([...arcut.bestGridClasses({ ...grid, pairwise: halved })], [0, 1, 2]);
    const squared = pairwise.map((row) => row.map((distance) => distance ** 2));
    assert.throws(() => arcut.bestGridClasses({ ...grid, pairwise: squared }), /way through class 1/);
  }
});

test('a cut that is made again after each stroke equals a fresh one', () => {
  for (const Numbers of [Int32Array, Float64Array]) {
    const unary = Numbers.from({ length: 120 }, (_, cell) => ((cell * 37) % 41) - 20);
    const grid = { shape: [4, 5, 6], unary, weights: 1, diagonals: true };
    const cut = arcut.gridCut(grid);
    const seen = new Set();
    for (let first = 0; first < 100; first += 9) {
      const evidence = first % 2 ? 40 : -40;
      cut.addEvidence([first, first + 1], evidence);
      unary[first] += evidence;
      unary[first + 1] += evidence;
      assert.deepEqual(cut.labels(), arcut.bestGridLabelling(grid));
      seen.add(cut.labels().join());
    }
    assert.ok(seen.size > 2);
    cut.addEvidence([3, 4], [Infinity, -Infinity]);
    assert.deepEqual([...cut.labels().slice(3, 5)], [1, 0]);
    assert.throws(() => cut.addEvidence([120], 1), /not among the 120 cells/);
    cut.close();
    assert.throws(() => cut.labels(), { name: 'ArcutError' });
  }
});
