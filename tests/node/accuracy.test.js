// The command's accuracy on the bundled data. Each limit lies about 4% above the figure in
// docs/accuracy.md, or a few rows above it where errors are rare.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { arcutCommand, inProject, temporaryFolder } from '../support/programs.js';

const folder = temporaryFolder();
const bundled = (name) => inProject(`datasets/bundled/${name}`);
const assertBelow = (error, limit) => assert.ok(error < limit, `${error} is not below ${limit}`);

function yeastLoss(training = [], scoring = []) {
  const model = join(folder, 'yeast.json');
  arcutCommand('train', bundled('yeast-train.arff'), '-o', model, ...training);
  return JSON.parse(arcutCommand('eval', model, bundled('yeast-test.arff'), '--json', ...scoring)).hamming;
}

/** The share of wrong rows when only every tenth has its label, over all ten offsets. */
function fillError(name) {
  const [header, ...rows] = readFileSync(bundled(name), 'utf8').trim().split('\n');
  const table = join(folder, name);
  let wrong = 0;
  for (let offset = 0; offset < 10; offset++) {
    const blanked = rows.map((row, index) => (index % 10 === offset ? row : row.replace(/[^,]*$/, '')));
    writeFileSync(table, [header, ...blanked].join('\n'));
    const filled = arcutCommand('fill', table, '--labels', 'last').split('\n').slice(1);
    wrong += rows.filter((row, index) => row !== filled[index]).length;
  }
  return wrong / (9 * rows.length);
}

test('Yeast is learned better than by any linear peer', () => assertBelow(yeastLoss(), 0.193));

test("half of a row's labels help to find the rest", () => {
  // The settings that tuning chooses, which takes most of the time.
  const settings = ['--scaling', 'standard', '--gamma', '0.5', '--lambda', '0.000154'];
  const given = ['--given', '0.5'];
  assertBelow(yeastLoss([...settings, ...given], given), 0.15);
});

test('Pima is filled from a tenth of its labels', () => assertBelow(fillError('pima.csv'), 0.265));

test('Wisconsin is filled from a tenth of its labels', () => assertBelow(fillError('wisconsin.csv'), 0.04));
