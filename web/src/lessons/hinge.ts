// ARC and the structured SVM train on the same pictures.
import { html, type TemplateResult } from 'lit';

import { Lesson, type Drawing } from '../figure/figure';
import { percent } from '../figure/format';
import { panel } from '../figure/parts';
import type { Question } from '../figure/question';
import { counter, slider, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { DenoiserStep } from '../jobs/denoising';
import { chart } from '../views/chart';
import { picture } from '../views/picture';
import { kCurveKeys, lossAndBound, percentTick } from './learning-curves';

const table = {
  flipped: slider('Wrong training labels', 0, {
    min: 0,
    max: 0.2,
    step: 0.02,
    show: (share) => percent(share, 0),
  }),
  noise: slider('Noise', 0.6, { min: 0.3, max: 1.2, step: 0.1 }),
  seed: counter('Picture'),
};

const kNames = { arc: 'ARC', hinge: 'Structured SVM' };
// A difference below this is a few pixels of one picture.
const kTie = 0.005;

type Frame = Record<keyof typeof kNames, DenoiserStep>;

function verdict({ arc, hinge }: Frame): string {
  const lead = hinge.wrong - arc.wrong;
  const winner = Math.abs(lead) < kTie ? 'they are level' : lead > 0 ? 'ARC wins' : 'the SVM wins';
  return `On the unseen picture ${winner}: ARC gets ${percent(arc.wrong)} wrong and the SVM ${percent(hinge.wrong)}.`;
}

function questionOn(trained: Frame): Question {
  const right = trained.arc.wrong - trained.hinge.wrong >= kTie;
  return {
    text: 'Does the tighter bound always give the better model? Find settings at which the SVM clearly wins.',
    check: () => ({
      right,
      reason: `${verdict(trained)}${right ? '' : ' Try making some of the training labels wrong.'}`,
    }),
  };
}

export default class HingeLesson extends Lesson<ValuesOf<typeof table>, Frame> {
  protected readonly table = table;

  protected async compute(work: Work): Promise<void> {
    const runs = (['arc', 'hinge'] as const).map((loss) =>
      work.stream('trainDenoiser', { ...this.settings, loss }),
    );
    const latest: DenoiserStep[] = [];
    try {
      for (;;) {
        const steps = await Promise.all(runs.map((run) => run.next()));
        if (steps.every(({ done }) => done)) return;
        steps.forEach((step, i) => (latest[i] = step.done ? latest[i] : step.value));
        this.player.push({ arc: latest[0], hinge: latest[1] });
      }
    } finally {
      for (const run of runs) void run.return(undefined);
    }
  }

  protected pace(): number {
    return 260;
  }

  private side(loss: keyof Frame, { grey, clean, prediction, wrong }: DenoiserStep): TemplateResult {
    const { past, frames } = this.player;
    const size = { width: grey.columns, height: grey.rows };
    const curves = chart({
      curves: lossAndBound(past.map((frame) => frame[loss])),
      step: 'training step',
      steps: frames.length,
      range: [0.005, 1],
      logarithmic: true,
      tick: percentTick,
      band: true,
    });
    return html`<div class="stack" data-model=${loss}>
      ${panel(kNames[loss], curves)}
      <div class="pictures">
        ${panel('Unseen picture', picture({ ...size, label: 'An unseen noisy picture', image: grey.values }))}
        ${panel('Prediction', picture({ ...size, label: `${kNames[loss]}’s prediction`, labels: prediction, truth: clean }), html`<b data-readout="Wrong">${percent(wrong)}</b> wrong`)}
      </div>
    </div>`;
  }

  protected draw(frame: Frame): Drawing {
    return {
      stage: html`<div class="columns">
        ${this.side('arc', frame.arc)}${this.side('hinge', frame.hinge)}
      </div>`,
      description: `Step ${this.player.index + 1}. ${verdict(frame)}`,
      legend: [
        ...kCurveKeys.slice(0, 2),
        ['band', 'muted', 'the slack between them'],
        ['box', 'on', 'shape'],
        ['box', 'off', 'background'],
        ['box', 'ink', 'a wrong pixel'],
      ],
      question: questionOn(this.player.frames.at(-1) ?? frame),
    };
  }
}
