// The caption of the lesson on the hinge, over its sliders.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { load } from 'arcut';

import { importWeb } from '../support/web.js';

const arcut = await load();
const web = await importWeb('jobs/denoising', 'lessons/hinge');
const finalContest = (settings) =>
  [...web.trainOnWrongLabels(arcut, { ...settings, seed: 1 })].findLast(Boolean);

for (const slips of ['specks', 'outlines']) {
  test(`the caption blames ${slips} only where they cost the hinge its lead`, (t) => {
    let blamed = 0;
    for (const noise of [0.3, 0.6, 0.9, 1.2]) {
      const fromTruth = finalContest({ noise, flipped: 0 }).learned.hinge.wrong;
      for (let percent = 0; percent <= 30; percent += 2) {
        const contest = finalContest({ noise, slips, flipped: percent / 100 });
        const { hinge, mending } = contest.learned;
        const caption = web.verdict(contest);
        const where = `${percent}% at noise ${noise}: ${caption}`;
        const lead = hinge.wrong - mending.wrong;
        assert.equal(caption.includes('level'), Math.abs(lead) < 0.01, where);
        assert.equal(caption.includes('ARC beats the hinge'), lead >= 0.01, where);
        if (caption.includes('No label is wrong')) assert.equal(percent, 0, where);
        const isTheCause = lead >= 0.01 && hinge.wrong - fromTruth >= lead / 2;
        assert.equal(caption.includes('The wrong labels are why'), isTheCause, where);
        blamed += Number(isTheCause);
      }
    }
    t.diagnostic(`blamed at ${blamed} of 64 positions`);
    assert.ok(blamed > 0);
  });
}

test('mending does not let the edge weights run away on very noisy pictures', () => {
  const { plain, mending } = finalContest({ noise: 1.1, flipped: 0.02 }).learned;
  assert.ok(mending.wrong < plain.wrong + 0.02, `${mending.wrong} against ${plain.wrong}`);
});
