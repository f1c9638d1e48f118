import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';

const arcut = await load();
const [width, height] = [40, 30];
const byPixel = (value) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => value(x, y)));
const picture = (colour) => ({ width, height, data: Uint8ClampedArray.from(byPixel(colour).flat(2)) });

/** Yellow up to a column, and blue beyond it. */
function scene(border) {
  return {
    photo: picture((x) => (x < border ? [230, 200, 40, 255] : [30, 60, 190, 255])),
    strokes: byPixel((x) => ({ 3: 1, 36: 0 })[x] ?? null),
    mask: byPixel((x) => Number(x < border)),
  };
}

test('the cut follows each photo in turn', () => {
  for (const { photo, strokes, mask } of [scene(12), scene(28), scene(28), scene(12)]) {
    assert.deepEqual([...arcut.segment(photo, strokes).values], mask.flat());
  }
});

test('painted strokes are found', () => {
  const { photo, strokes } = scene(12);
  const painted = picture((x) => ({ 3: [0, 255, 0, 255], 36: [255, 0, 0, 255] })[x] ?? [0, 0, 0, 0]);
  const found = arcut.findStrokes(painted, photo, { foreground: [0, 255, 0] });
  assert.deepEqual(found.background, [255, 0, 0]);
  assert.deepEqual(found.warnings, []);
  assert.deepEqual(
    [...found.labels.values],
    strokes.flat().map((label) => label ?? -1),
  );
});

test('a trained model takes the place of the built-in one', async () => {
  const model = arcut.readSegmentModel(arcut.writeModel(await arcut.trainSegment([scene(10), scene(25)])));
  const { photo, strokes, mask } = scene(18);
  assert.deepEqual([...arcut.segment(photo, strokes, model).values], mask.flat());
  for (const pass of model.passes) pass.node = pass.node.map((weight) => -weight);
  assert.notDeepEqual([...arcut.segment(photo, strokes, model).values], mask.flat());
});

test('three colours cut out three regions', () => {
  const third = (x) => Math.floor((3 * x) / width);
  const colour = (x) => [0, 1, 2].map((channel) => (channel === 2 - third(x) ? 255 : 0));
  const photo = picture((x) => [...colour(x).map((value) => 40 + value / 2), 255]);
  const painted = picture((x) => [...colour(x), [6, 20, 33].includes(x) ? 255 : 0]);
  const found = arcut.findStrokes(painted, photo);
  assert.deepEqual(found.colours, [colour(6), colour(20), colour(33)]);
  assert.deepEqual([...arcut.segment(photo, found.labels).values], byPixel(third).flat());
});
