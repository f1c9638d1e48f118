import assert from 'node:assert/strict';

/** Its value is 2.5, and the predictor's strategy is (1, 0.375, 0.375, 0). */
export const chain = {
  unary: [2, 0.5, -1, -3],
  edges: [
    [0, 1, 0.25],
    [1, 2, 1],
    [2, 3, 0.25],
  ],
};

/** Points on a grid, labelled by which side of each axis they lie on. */
export function quadrants(side = 8) {
  const features = Array.from({ length: side * side }, (_, i) =>
    [i % side, Math.floor(i / side)].map((place) => place - (side - 1) / 2),
  );
  return { features, labels: features.map((point) => point.map((x) => x > 0)) };
}

export function noisyPictures(arcut, seeds, side = 16) {
  return seeds.map((seed) => {
    const { grey, clean } = arcut.noisyPicture({ width: side, height: side }, seed);
    return arcut.denoisingExample(grey, clean);
  });
}

export function assertNear(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
