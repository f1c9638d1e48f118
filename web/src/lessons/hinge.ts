// The hinge, plain ARC and mending ARC train on the same pictures, some of whose labels are wrong.
import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';

import type { Work } from '../engine/work';
import { Lesson, type Drawing } from '../figure/figure';
import { count, fixed, percent } from '../figure/format';
import { panel, readout } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, counter, slider, type ValuesOf } from '../figure/settings';
import type { Contest, Learner } from '../jobs/denoising';
import { picture, type Picture } from '../views/picture';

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

const specs = {
  flipped: slider('Wrong training labels', 0.2, {
    min: 0,
    max: 0.3,
    step: 0.02,
    show: (share) => percent(share, 0),
  }),
  slips: choice('They are', { specks: 'specks', outlines: 'sloppy outlines' }),
  noise: slider('Noise', 0.6, { min: 0.3, max: 1.2, step: 0.1 }),
  seed: counter('Picture'),
};

const kNames: Record<Learner, string> = { hinge: 'Hinge', plain: 'Plain ARC', mending: 'Mending ARC' };
const kLeastEdge = 0.1;

const styles = css`
  .learners .readout {
    display: grid;
    align-content: space-between;
  }
  .learners > .panel {
    grid-row: span 5;
  }
`;

function questionOn({ plain, mending }: Contest['learned']): Question {
  const weight = fixed(plain.edgeWeight);
  const hasEdges = Number(weight) >= kLeastEdge;
  const suffers = plain.errors > 2 * mending.errors;
  const found = `Plain ARC’s edge weight is ${weight}, and it gets ${count(plain.errors, 'pixel')} wrong to mending ARC’s ${mending.errors}.`;
  const hint = hasEdges ? 'Try more wrong labels.' : 'Try fewer wrong labels.';
  const right = hasEdges && suffers;
  return {
    text: `Plain ARC does not lose its edges all at once. Find a share of wrong labels at which its edge weight is still ${kLeastEdge} or more, yet it makes over twice as many errors as mending ARC.`,
    right,
    reason: right ? found : `${found} ${hint}`,
  };
}

const view = ({ unseen: { grey } }: Contest, label: string, layers: Partial<Picture>): TemplateResult =>
  picture({ width: grey.columns, height: grey.rows, label, ...layers });

function trainingPictures(contest: Contest): TemplateResult {
  const strip = (kind: 'recorded' | 'mended') =>
    html`<div class="strip">
      ${contest.training.map((labels, i) =>
        view(contest, `The ${kind} labels of training picture ${i + 1}`, { labels: labels[kind] }),
      )}
    </div>`;
  return panel(
    'The labels of the four training pictures and, below, as ARC mends them',
    html`${strip('recorded')}${strip('mended')}`,
    html`<b data-readout="Wrong labels">${percent(contest.flipped)}</b> of them are wrong, and
      <b data-readout="Wrong after mending">${percent(contest.stillWrong)}</b> after mending. No learner is
      told which, or how many.`,
  );
}

function unseenPicture(contest: Contest): TemplateResult {
  const { grey, truth } = contest.unseen;
  const noisy = view(contest, 'An unseen noisy picture', { image: grey.values });
  const clean = view(contest, 'Its true labels', { labels: truth });
  const note = `Each learner below labels its ${count(truth.length, 'pixel')}.`;
  return panel('An unseen picture, and its truth', html`<div class="strip">${noisy}${clean}</div>`, note);
}

function learnerPanel(contest: Contest, learner: Learner): TemplateResult {
  const { labels, truth, wrong, edgeWeight, contrast } = contest.learned[learner];
  const name = kNames[learner];
  return html`<div class="panel" data-model=${learner}>
    <div class="title">${name}</div>
    ${view(contest, `${name}: its answer`, { labels, truth })} ${readout('Wrong pixels', percent(wrong))}
    ${readout('Edge weight w', fixed(edgeWeight))} ${readout('Unary u, white less black', fixed(contrast))}
  </div>`;
}

export default class HingeLesson extends Lesson<ValuesOf<typeof specs>, Contest> {
  static override styles: CSSResultGroup = [Lesson.styles, styles];

  protected readonly specs = specs;
  protected readonly pace = 400;

  protected async compute(work: Work): Promise<void> {
    for await (const contest of work.stream('trainOnWrongLabels', this.settings)) this.player.push(contest);
  }

  protected draw(contest: Contest): Drawing {
    const { atEnd, complete, index, frames } = this.player;
    const { hinge, plain, mending } = contest.learned;
    const learners = (Object.keys(kNames) as Learner[]).map((learner) => learnerPanel(contest, learner));
    const errors = `On the unseen picture the hinge gets ${percent(hinge.wrong)} wrong, plain ARC gets ${percent(plain.wrong)} and mending ARC ${percent(mending.wrong)}.`;
    const unfinished = { right: false, reason: 'Wait for training to end.' };
    const question = questionOn((frames.at(-1) ?? contest).learned);
    return {
      stage: html`<div class="columns wide">${trainingPictures(contest)}${unseenPicture(contest)}</div>
        <div class="pictures learners">${learners}</div>`,
      description: atEnd ? `${errors} ${verdict(contest)}` : `Training, step ${index + 1}. ${errors}`,
      legend: [
        ['box', 'on', 'shape'],
        ['box', 'off', 'background'],
        ['box', 'ink', 'a wrong pixel in an answer'],
      ],
      question: complete ? question : { ...question, ...unfinished },
    };
  }
}
