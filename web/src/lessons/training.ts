// The first figure: a denoiser trains, and its cuts move across a picture that it has never seen.
import { html } from 'lit';

import { Lesson, type Drawing } from '../figure/figure';
import { count, fixed, percent } from '../figure/format';
import { panel } from '../figure/parts';
import { counter, slider, type ValuesOf } from '../figure/settings';
import type { Work } from '../figure/work';
import type { DenoiserStep } from '../jobs/denoising';
import { picture } from '../views/picture';
import { learningCurves } from './learning-curves';

const table = {
  noise: slider('Noise', 0.6, { min: 0.3, max: 1.2, step: 0.1 }),
  seed: counter('Picture'),
};

export default class TrainingLesson extends Lesson<ValuesOf<typeof table>, DenoiserStep> {
  protected readonly table = table;

  protected async compute(work: Work): Promise<void> {
    for await (const step of work.stream('trainDenoiser', this.settings)) this.player.push(step);
  }

  protected pace(): number {
    return this.player.atEnd ? 2500 : this.player.index === 0 ? 120 : 320;
  }

  protected override ended(): void {
    this.settings = { ...this.settings, seed: table.seed.parse(String(this.settings.seed + 1)) ?? 1 };
    this.restart(0, true);
  }

  protected draw({ model, grey, prediction, adversary, wrong }: DenoiserStep): Drawing {
    const { past, frames } = this.player;
    const size = { width: grey.columns, height: grey.rows };
    const cuts = [0.25, 0.75].map((share) => ({
      labels: adversary.map((q) => Number(q > share)),
      tone: 'adversary' as const,
    }));
    const edge = fixed(model.weights.edge[0]);
    return {
      stage: html`<div class="columns lead">
        <div class="pictures">
          ${panel('Noisy picture', picture({ ...size, label: 'A noisy picture', image: grey.values }), 'generated, and not trained on')}
          ${panel('Adversary', picture({ ...size, label: 'The adversary’s two cuts', labels: adversary, cuts }), 'its two cuts')}
          ${panel(
            'Prediction',
            picture({
              ...size,
              label: 'The prediction',
              labels: prediction,
              cuts: [{ labels: prediction, tone: 'predictor' }],
            }),
            html`<b data-readout="Wrong">${percent(wrong)}</b> wrong`,
          )}
        </div>
        <div class="panel">${learningCurves(past, frames.length, 'training step', 3e-4, 230)}</div>
      </div>`,
      description: model.convergence.converged
        ? `Trained in ${count(past.length, 'step')}. Neighbours pay ${edge} to disagree, and ${percent(wrong)} of the pixels are wrong.`
        : `Step ${past.length}. Neighbours pay ${edge} to disagree, and ${percent(wrong)} of the pixels are wrong.`,
      legend: [
        ['box', 'on', 'shape'],
        ['box', 'off', 'background'],
        ['box', 'rule', 'a coin toss'],
        ['line', 'adversary', 'adversary’s cut'],
        ['line', 'predictor', 'predictor’s cut'],
      ],
    };
  }
}
