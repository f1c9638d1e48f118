// The first figure: a denoiser trains, and its answer improves on a picture that it has never seen.
import { html, type TemplateResult } from 'lit';

import type { Work } from '../engine/work';
import { Lesson, type Drawing } from '../figure/figure';
import { count, percent } from '../figure/format';
import { panel, type Key } from '../figure/parts';
import { choice, counter, slider, type ValuesOf } from '../figure/settings';
import type { DenoiserStep } from '../jobs/denoising';
import { kCurveKeys, learningCurves } from '../views/chart';
import { picture, type Picture } from '../views/picture';

const specs = {
  noise: slider('Noise', 0.6, { min: 0.3, max: 1.2, step: 0.1 }),
  seed: counter('Picture'),
  view: choice('Show', { result: 'The result', inside: 'The training' }),
};

const kPixelKeys: readonly Key[] = [
  ['box', 'on', 'shape'],
  ['box', 'off', 'background'],
];

const kInsideKeys: readonly Key[] = [
  ['box', 'rule', 'the adversary says either, half of the time each'],
  ['line', 'adversary', 'its two cuts'],
  ...kCurveKeys,
];

function view(step: DenoiserStep, title: string, layers: Partial<Picture>, note: unknown): TemplateResult {
  const { columns: width, rows: height } = step.grey;
  return panel(title, picture({ width, height, label: title, ...layers }), note);
}

function answer(step: DenoiserStep): TemplateResult {
  const note = html`<b data-readout="Wrong">${percent(step.wrong)}</b> wrong`;
  return view(step, 'Its answer', { labels: step.labels, truth: step.truth }, note);
}

export default class TrainingLesson extends Lesson<ValuesOf<typeof specs>, DenoiserStep> {
  protected readonly specs = specs;
  protected override readonly viewOnly = ['view'] as const;

  protected async compute(work: Work): Promise<void> {
    const { noise, seed } = this.settings;
    for await (const step of work.stream('trainDenoiser', { noise, seed })) this.player.push(step);
  }

  protected get pace(): number {
    return this.player.atEnd ? 2500 : this.player.index === 0 ? 120 : 320;
  }

  protected override ended(): void {
    this.follow({ seed: specs.seed.parse(String(this.settings.seed + 1)) ?? 1 });
    this.restart(0, true);
  }

  private drawInside(step: DenoiserStep): TemplateResult {
    const { past, frames } = this.player;
    const cuts = [0.25, 0.75].map((share) => ({
      labels: step.adversary.map((q) => Number(q > share)),
      tone: 'adversary' as const,
    }));
    return html`<div class="columns">
      <div class="pictures">
        ${view(step, 'The adversary', { labels: step.adversary, cuts }, 'the plausible truths that would hurt most')}${answer(step)}
      </div>
      <div class="panel">${learningCurves(past, frames.length, 3e-4, 230)}</div>
    </div>`;
  }

  protected draw(step: DenoiserStep): Drawing {
    const { converged, grey, truth, errors } = step;
    const steps = this.player.index + 1;
    const inside = this.settings.view === 'inside';
    const result = html`<div class="pictures">
      ${view(step, 'The truth', { labels: truth }, 'hidden from the model')}
      ${view(step, 'What it sees', { image: grey.values }, 'the truth, with noise')}${answer(step)}
    </div>`;
    const progress = converged ? `Trained in ${count(steps, 'step')}` : `Training, step ${steps},`;
    return {
      stage: inside ? this.drawInside(step) : result,
      description: `${progress} on four other pictures. On this one it gets ${errors} of ${count(truth.length, 'pixel')} wrong.`,
      legend: [...kPixelKeys, ['box', 'ink', 'a wrong pixel'], ...(inside ? kInsideKeys : [])],
    };
  }
}
