// Three learners train on the same pictures, some of whose labels are wrong.
import type { ArcutLite, GraphModel, GraphOptions, Labelling, Matrix } from 'arcut/lite';

import { kLambda, picture, trainingPictures, type DenoiserOptions } from './noisy-pictures';
import type { Job } from './job';
import { errorCost, errorRate } from './scores';

const kLearners = {
  hinge: { loss: 'hinge' },
  plain: { labelNoise: 0 },
  corrected: {},
} satisfies Record<string, GraphOptions>;

export type Learner = keyof typeof kLearners;

export interface Learned {
  /** Of the unseen picture. */
  prediction: Labelling;
  errors: number;
  wrong: number;
  edgeWeight: number;
  /** The evidence of a white pixel, less that of a black one. */
  contrast: number;
  /** The rate of wrong labels that it corrects for. */
  rate: number;
}

export interface Contest {
  training: { recorded: Labelling; truth: Labelling }[];
  /** The share of the training labels that are wrong. */
  flipped: number;
  unseen: { grey: Matrix<Float32Array>; truth: Labelling };
  learned: Record<Learner, Learned>;
}

/** Yields whenever a learner has found better weights. */
export function* trainOnWrongLabels(arcut: ArcutLite, options: DenoiserOptions): Job<Contest> {
  const examples = trainingPictures(arcut, options);
  const truths = trainingPictures(arcut, { ...options, flipped: 0 });
  const { grey, example: unseen } = picture(arcut, options, 0);
  const allLabels = (pictures: typeof examples): number[] => pictures.flatMap(({ labels }) => [...labels]);
  const pictures = {
    training: examples.map(({ labels }, i) => ({ recorded: labels, truth: truths[i].labels })),
    flipped: errorRate(arcut, allLabels(examples), allLabels(truths)),
    unseen: { grey, truth: unseen.labels },
  };

  const assess = (model: GraphModel): Learned => {
    const prediction = arcut.predictGraphLabels(model, unseen);
    return {
      prediction,
      errors: errorCost(arcut, prediction, unseen.labels),
      wrong: errorRate(arcut, prediction, unseen.labels),
      // A pixel's one feature runs from black at 0 to white at 1, and an edge's is 1.
      edgeWeight: model.weights.edge[0],
      contrast: model.weights.node[0],
      rate: model.labelNoise[0],
    };
  };

  const runs = Object.entries(kLearners).map(([learner, own]) => ({
    learner: learner as Learner,
    steps: arcut.trainGraphsSteps(examples, { ...own, lambda: kLambda }),
    objective: NaN,
  }));
  const learned = {} as Contest['learned'];
  try {
    for (let running = true; running;) {
      let improved = false;
      running = false;
      for (const run of runs) {
        const step = run.steps.next();
        if (step.done) continue;
        running = true;
        const model = step.value.result();
        if (model.convergence.objective !== run.objective) {
          run.objective = model.convergence.objective;
          learned[run.learner] = assess(model);
          improved = true;
        }
        yield;
      }
      if (improved) yield { ...pictures, learned: { ...learned } };
    }
  } finally {
    for (const { steps } of runs) steps.return();
  }
}
