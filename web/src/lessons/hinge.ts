// The hinge, plain ARC and corrected ARC train on the same pictures, some of whose labels are wrong.
import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';

import { Lesson, type Drawing } from '../figure/figure';
import { count, fixed, percent } from '../figure/format';
import { panel, readout } from '../figure/parts';
import type { Question } from '../figure/question';
import { counter, slider, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { Contest, Learner } from '../jobs/denoising';
import { picture, type Picture } from '../views/picture';

const specs = {
  flipped: slider('Wrong training labels', 0.2, {
    min: 0,
    max: 0.3,
    step: 0.02,
    show: (share) => percent(share, 0),
  }),
  noise: slider('Noise', 0.6, { min: 0.3, max: 1.2, step: 0.1 }),
  seed: counter('Picture'),
};

const kNames: Record<Learner, string> = { hinge: 'Hinge', plain: 'Plain ARC', corrected: 'Corrected ARC' };
// A difference below this is a few pixels of one picture.
const kTie = 0.01;
const kLeastEdge = 0.1;

const styles = css`
  .learners .readout {
    display: grid;
    align-content: space-between;
  }
  .learners > .panel {
    grid-row: span 6;
  }
`;

function verdict({ hinge, plain, corrected }: Contest['learned']): string {
  const errors = [hinge.wrong, plain.wrong, corrected.wrong];
  if (Math.max(...errors) - Math.min(...errors) < kTie) return 'The three are level.';
  const lead = hinge.wrong - corrected.wrong;
  if (Math.abs(lead) < kTie) return 'The hinge and corrected ARC are level.';
  return lead > 0
    ? 'That is why not the hinge: it cannot be corrected for wrong labels.'
    : 'Here the hinge beats corrected ARC.';
}

function questionOn({ plain, corrected }: Contest['learned']): Question {
  const weight = fixed(plain.edgeWeight);
  const hasEdges = Number(weight) >= kLeastEdge;
  const suffers = plain.errors > 2 * corrected.errors;
  const found = `Plain ARC’s edge weight is ${weight}, and it gets ${count(plain.errors, 'pixel')} wrong to corrected ARC’s ${corrected.errors}.`;
  const hint = hasEdges ? 'Try more wrong labels.' : 'Try fewer wrong labels.';
  const right = hasEdges && suffers;
  return {
    text: `Plain ARC does not lose its edges all at once. Find a share of wrong labels at which its edge weight is still ${kLeastEdge} or more, yet it makes over twice as many errors as corrected ARC.`,
    check: () => ({ right, reason: right ? found : `${found} ${hint}` }),
  };
}

const view = ({ unseen: { grey } }: Contest, label: string, layers: Partial<Picture>): TemplateResult =>
  picture({ width: grey.columns, height: grey.rows, label, ...layers });

function trainingPictures(contest: Contest): TemplateResult {
  const pictures = contest.training.map(({ recorded }, i) =>
    view(contest, `The labels of training picture ${i + 1}`, { labels: recorded }),
  );
  return panel(
    'The labels of the four training pictures',
    html`<div class="strip">${pictures}</div>`,
    html`<b data-readout="Wrong labels">${percent(contest.flipped)}</b> of them are wrong: those are the
      specks. No learner is told which, or how many.`,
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
  const { prediction, wrong, edgeWeight, contrast, rate } = contest.learned[learner];
  const name = kNames[learner];
  return html`<div class="panel" data-model=${learner}>
    <div class="title">${name}</div>
    ${view(contest, `${name}: its answer`, { labels: prediction, truth: contest.unseen.truth })}
    ${readout('Wrong pixels', percent(wrong))} ${readout('Edge weight w', fixed(edgeWeight))}
    ${readout('Evidence u, white less black', fixed(contrast))}
    ${readout('Wrong labels it allows for', learner === 'corrected' ? percent(rate) : 'none')}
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
    const { hinge, plain, corrected } = contest.learned;
    const learners = (Object.keys(kNames) as Learner[]).map((learner) => learnerPanel(contest, learner));
    const errors = `On the unseen picture the hinge gets ${percent(hinge.wrong)} wrong, plain ARC gets ${percent(plain.wrong)} and corrected ARC ${percent(corrected.wrong)}.`;
    const unfinished = { right: false, reason: 'Wait for training to end.' };
    const question = questionOn((frames.at(-1) ?? contest).learned);
    return {
      stage: html`<div class="columns wide">${trainingPictures(contest)}${unseenPicture(contest)}</div>
        <div class="pictures learners">${learners}</div>`,
      description: atEnd ? `${errors} ${verdict(contest.learned)}` : `Training, step ${index + 1}. ${errors}`,
      legend: [
        ['box', 'on', 'shape'],
        ['box', 'off', 'background'],
        ['box', 'ink', 'a wrong pixel in an answer'],
      ],
      question: complete ? question : { ...question, check: () => unfinished },
    };
  }
}
