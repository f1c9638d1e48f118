import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { load } from 'arcut';
import { arcutCommand, temporaryFolder } from '../support/programs.js';

const arcut = await load();

// Two clusters of twenty points, with three labels in each.
const truth = Array.from({ length: 40 }, (_, i) => i % 2);
const points = truth.map((cluster, i) => [10 * cluster + Math.sin(i), Math.cos(3 * i)]);
const known = truth.map((cluster, i) => (i < 6 ? cluster : null));

test('a few labels spread to all rows, by a cut of the game', async () => {
  const { column, game } = await arcut.fill(points, known, { gameOfClass: 1 });
  assert.deepEqual([...column.ofRow], truth);
  assert.equal(column.filled, 34);
  assert.deepEqual([...arcut.bestLabelling(game)], truth);
});

test('a table is filled as the command fills it', async () => {
  const table = (classes) =>
    `x,y,kind\n${points.map((point, i) => `${point},${['ant', 'bee'][classes[i]] ?? ''}\n`).join('')}`;
  const { csv, model } = await arcut.fillTable(table(known), { labels: ['kind'], withModel: true });
  assert.equal(csv, table(truth));
  const { features } = arcut.readFeatures('x,y\n10,0\n0,0\n', model.schema);
  const [column] = arcut.predictClasses(arcut.readFillModel(arcut.writeModel(model)), features);
  assert.deepEqual([...column.ofRow], [1, 0]);

  const folder = temporaryFolder();
  writeFileSync(join(folder, 'in.csv'), table(known));
  arcutCommand('fill', join(folder, 'in.csv'), '--labels', 'kind', '-o', join(folder, 'out.csv'));
  assert.equal(readFileSync(join(folder, 'out.csv'), 'utf8'), csv);
});

test('links decide where the features say nothing', async () => {
  const links = truth.slice(2).map((_, i) => [i, i + 2, 1]);
  const { column } = await arcut.fill(
    truth.map(() => [1]),
    known,
    { links },
  );
  assert.ok(column.usedLinks);
  assert.deepEqual([...column.ofRow], truth);

  const options = { labels: ['side'], id: 'id', links: 'a,c\nb,d\n' };
  const { csv } = await arcut.fillTable('id,side\na,red\nb,blue\nc,\nd,\n', options);
  assert.equal(csv, 'id,side\na,red\nb,blue\nc,red\nd,blue\n');
});

test('probabilities favour the right class', async () => {
  const half = truth.map((cluster, i) => (i < 20 ? cluster : null));
  const { probabilities } = (await arcut.fill(points, half, { probabilities: true })).column;
  assert.ok(truth.every((cluster, i) => probabilities.values[2 * i + cluster] > 0.8));
});
