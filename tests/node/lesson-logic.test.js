// The lessons' jobs and geometry, run without a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { load } from 'arcut';

import { inProject } from '../support/programs.js';
import { importWeb, valueOf } from '../support/web.js';

const arcut = await load();
const web = await importWeb(
  'jobs/points',
  'jobs/games',
  'lessons/cut-steps',
  'lessons/own-data',
  'lessons/expansion',
  'figure/loading',
  'views/layout',
  'figure/format',
  'figure/numerals',
  'views/arrange',
  'views/badge',
  'views/cut-curve',
  'views/geometry',
);
const kSeed = 7;

function errorsWith(cloud, given) {
  const known = new Int8Array(cloud.places.length).fill(-1);
  for (const point of cloud.order.slice(0, given)) known[point] = cloud.truth[point];
  return valueOf(web.fillCloud(arcut, cloud, known)).errors;
}

for (const shape of ['moons', 'rings', 'spirals', 'arms']) {
  test(`a few labels on ${shape} beat a linear classifier`, () => {
    const { cut, linear } = errorsWith(web.makeCloud(arcut, shape, kSeed), 20);
    assert.ok(cut < linear / 2, `${cut} against ${linear}`);
  });
}

for (const [name, most] of Object.entries({ pima: 0.4, wisconsin: 0.1 })) {
  test(`${name} is filled from 40 labels`, () => {
    const content = readFileSync(inProject(`datasets/bundled/${name}.csv`));
    assert.ok(errorsWith(web.readCloud(arcut, content, kSeed), 40).cut < most);
  });
}

/** The first lesson's graph at its first push, as the figure arranges it in a column of `width`. */
function arrangeHarbour(edits, width) {
  const scenario = web.edited(web.kHarbour, edits);
  const cut = web.traceCut(arcut, scenario.game, [1, 1, 0, 0, 0, 0]);
  const edges = web.pipesOf(web.cutFrames(scenario, cut)[2], { base: web.kHarbour });
  const nodes = scenario.places.map((at, node) => ({ at, name: scenario.names[node] }));
  const terminals = ['source', 'sink'].map((text, x) => ({ at: [x, 0.5], text, square: true }));
  return {
    edges,
    ...web.arrangeAsGiven({ nodes: [...nodes, ...terminals], edges, shape: [0.5, 400] }, width),
  };
}

const piecesOfPath = (path) =>
  path.split('M').flatMap((ring) => {
    const points = ring
      .replace('Z', '')
      .split('L')
      .map((point) => point.split(' ').map(Number));
    // The tiny shift keeps an edge from passing exactly through a corner of the curve.
    const corners = points.map(([x, y]) => [x + 1e-4, y + 2e-4]);
    return corners.slice(1).map((corner, i) => [corners[i], corner]);
  });

// A curve that is made only once is never animated.
globalThis.cancelAnimationFrame = () => {};

for (const column of [310, 740]) {
  test(`in ${column} px the drawn cut crosses just the edges cut`, () => {
    const { edges, places, width, height } = arrangeHarbour('', column);
    const links = edges.map(({ a, b }) => [a, b]);
    for (let bits = 0; bits < 64; bits++) {
      const labels = [...Array.from({ length: 6 }, (_, node) => (bits >> node) & 1), 1, 0];
      const curve = piecesOfPath(new web.CutCurve().around({ points: places, labels, links }, width, height));
      for (const [a, b] of links) {
        const crossings = curve.filter((piece) => web.cross(piece, [places[a], places[b]])).length;
        assert.ok(labels[a] === labels[b] ? crossings === 0 : crossings % 2 === 1, `${labels}: ${a}–${b}`);
      }
    }
  });

  test(`in ${column} px no weight hides another`, () => {
    const { edges, badges } = arrangeHarbour('0_5_1*1_4_1', column);
    const boxes = edges.map(({ badge }, e) => ({ at: badges[e], ...web.badgeSize(badge) }));
    const overlap = (one, other) =>
      Math.abs(one.at[0] - other.at[0]) < (one.width + other.width) / 2 &&
      Math.abs(one.at[1] - other.at[1]) < one.height;
    assert.equal(boxes.length, 14);
    assert.ok(!boxes.some((box, i) => boxes.slice(0, i).some((other) => overlap(box, other))));
  });
}

test('arrows bend apart, and round a node in their way', () => {
  const nodes = [0, 0.5, 1].map((x) => ({ at: [x, 0.5] }));
  const edges = ['01', '10', '02'].map(([a, b]) => ({ a: Number(a), b: Number(b), arrow: true }));
  const { courses, places, radius } = web.arrangeAsGiven({ nodes, edges, shape: [0, 320] }, 600);
  const [there, back, past] = courses.map((course) => web.blossom(course, 0.5)[1] - places[1][1]);
  assert.ok(there * back < 0);
  assert.ok(Math.abs(past) > radius);
});

test('a number says when it has been rounded', () => {
  assert.deepEqual([0.1 + 0.2, -1 / 3, 4e-4, -1e-12, Infinity].map(web.exact), [
    '0.3',
    '≈−0.333',
    '0.0004',
    '0',
    '∞',
  ]);
  assert.deepEqual([1234.56789, 1 / 70, -(2 ** 40)].map(web.decimal), [
    '1234.56789',
    '≈0.01429',
    '−1099511627776',
  ]);
  assert.deepEqual([-5 / 12, 3, Math.PI].map(web.fraction), ['−5/12', '3', '≈3.142']);
});

test('edits go through a link and come back the same', () => {
  const rows = [[0, 1, -2.5e-7], [3], [1e21, Infinity]];
  const text = web.writeRows(rows);
  assert.equal(new URLSearchParams({ text }).toString(), `text=${text}`);
  assert.deepEqual(web.readRows(text), rows);
});

test('a typed number is read as it was meant, or not at all', () => {
  const meant = {
    '1/2': 0.5,
    '1,5': 1.5,
    '−3': -3,
    ' -1 / 4 ': -0.25,
    '0,125': 0.125,
    '≈.5': 0.5,
    '２e3': 2000,
    '½': 0.5,
  };
  for (const [text, number] of Object.entries(meant)) assert.equal(web.readNumber(text), number, text);
  for (const text of [
    '',
    '-',
    '1,500',
    '1.000,5',
    '1 1/2',
    '1½',
    '1/0',
    '1/2/3',
    '0x10',
    '3 apples',
    '1e999',
  ]) {
    assert.equal(web.readNumber(text), NaN, text);
  }
});

test('a shortcut is the same with Caps Lock and in another alphabet, and follows a Latin layout', () => {
  const pressed = [
    ['Z', 'KeyZ'],
    ['я', 'KeyZ'],
    ['z', 'KeyW'],
    [';', 'KeyZ'],
    ['۰', 'Digit0'],
  ];
  assert.deepEqual(
    pressed.map(([key, code]) => web.shortcutOf({ key, code })),
    ['z', 'z', 'z', ';', '0'],
  );
  assert.ok(web.isPrintKey({ key: 'з', code: 'KeyP', ctrlKey: true }));
});

test('a painting has four classes, in its game and in a link', () => {
  assert.deepEqual(web.paintingGame([0, 3], 1).unary, [
    [1, 0, 0, 0],
    [0, 0, 0, 1],
  ]);
  assert.equal(web.paintingSetting.parse('E'.repeat(30)), undefined);
});

test('no edge joins two drawn strokes across a clear gap, whichever way they run', () => {
  const along = Array.from({ length: 30 }, (_, i) => 0.02 * i + (i < 15 ? 0 : 0.3));
  const wobble = (i) => 0.5 + 0.015 * Math.sin(7 * i);
  const level = along.map((x, i) => [x, wobble(i)]);
  for (const places of [level, level.map(([x, y]) => [y, x]), level.map(([x, y]) => [x, x + y - 0.5])]) {
    const known = new Int8Array(30).fill(-1).with(0, 0).with(29, 1);
    const { edges } = valueOf(web.fillCloud(arcut, web.drawnCloud(arcut, places), known));
    assert.ok(edges.length > 30);
    assert.deepEqual(
      edges.filter(([a, b]) => a < 15 !== b < 15),
      [],
    );
  }
});

test('a matching stands in columns, with no arcs crossing that need not', () => {
  const arcs = [
    [0, 1],
    [0, 2],
    [1, 4],
    [2, 3],
    [3, 5],
    [4, 5],
  ];
  const places = web.inLayers(6, arcs, [0, 5]);
  assert.deepEqual(
    places.map(([x]) => 3 * x),
    [0, 1, 1, 2, 2, 3],
  );
  assert.ok(!web.cross([places[1], places[4]], [places[2], places[3]]));
  assert.equal(web.inLayers(6, [...arcs, [1, 2]], [0, 5]), undefined);
});

test('any name goes through a link, and leaves with its id', () => {
  const given = web.writeNames('', [0, 2], { 0: 'A&B = 5%', 2: 'Zürich' });
  assert.deepEqual(web.renamed(['s', 'a', 't'], given), ['A&B = 5%', 'a', 'Zürich']);
  assert.deepEqual(web.renamed(['s', 'a', 't'], web.writeNames(given, [0, 1])), ['A&B = 5%', 'a', 't']);
  assert.deepEqual(web.renamed(['s'], 'length=0&1e9=x&0='), ['s']);
});
