import { percent } from '../figure/format';
import type { Contest } from '../jobs/denoising';

// A difference below this is a few pixels of one picture.
const kTie = 0.01;

/** Who won, and why. Wrong labels get the blame only if they cost the hinge half its lag. */
export function verdict({ learned: { hinge, plain, mending }, flipped, hingeFromTruth }: Contest): string {
  const errors = [hinge.wrong, plain.wrong, mending.wrong];
  if (Math.max(...errors) - Math.min(...errors) < kTie) return 'The three are level.';
  const lead = hinge.wrong - mending.wrong;
  if (Math.abs(lead) < kTie) return 'The hinge and mending ARC are level.';
  const winner = lead > 0 ? 'Mending ARC beats the hinge.' : 'Here the hinge beats mending ARC.';
  if (flipped === 0) return `${winner} No label is wrong: the two bounds just favour different weights.`;
  if (lead < 0) return winner;
  const control = `from the true labels the hinge gets ${percent(hingeFromTruth)} wrong`;
  return hinge.wrong - hingeFromTruth >= lead / 2
    ? `${winner} The wrong labels are why: ${control}.`
    : `${winner} The wrong labels are not the main reason: even ${control}.`;
}
