import { ArcutLite } from './arcut-lite.js';
import { run, steps, type RunOptions, type Steps } from './steps.js';
import type * as T from './types/index.js';

type FoldOptions = T.MultiLabelOptions & {
  /** 10 by default. */
  folds?: number;
};

/** The whole library: `ArcutLite` with multi-label learning, file readers and model files. */
export class Arcut extends ArcutLite {
  /** Learns a multi-label model: one graph a row, one node a label. */
  train(
    data: T.DatasetInput,
    { onProgress, signal, ...options }: T.MultiLabelOptions & RunOptions<T.Progress> = {},
  ): Promise<T.MultiLabelModel> {
    return run(this.trainSteps(data, options), { onProgress, signal });
  }

  /** Each step's result is the model so far, and throws while the stage is still `tuning`. */
  trainSteps(data: T.DatasetInput, options: T.MultiLabelOptions = {}): Steps<T.Progress, T.MultiLabelModel> {
    return steps(this.core, 'startTraining', data, options);
  }

  /** `given` asks for completion: it holds the labels that are known, and -1 for those to predict. */
  predict(
    model: T.MultiLabelModel,
    features: T.FeaturesInput,
    given?: T.MatrixInput,
  ): T.MultiLabelPrediction {
    return this.core.call('predict', model, features, given);
  }

  evaluate(model: T.MultiLabelModel, data: T.DatasetInput, given?: T.MatrixInput): T.Evaluation {
    return this.core.call('evaluate', model, data, given);
  }

  /** Tunes and trains on each fold's training rows, and scores its test rows. */
  crossValidate(
    data: T.DatasetInput,
    { onProgress, signal, ...options }: FoldOptions & RunOptions<{ fraction: number }> = {},
  ): Promise<T.CrossValidation> {
    return run(this.crossValidateSteps(data, options), { onProgress, signal });
  }

  crossValidateSteps(
    data: T.DatasetInput,
    { folds = 10, ...options }: FoldOptions = {},
  ): Steps<{ fraction: number }, T.CrossValidation> {
    return steps(this.core, 'startCrossValidation', data, options, folds);
  }

  /** The game that the model plays on one row. */
  gameFor(model: T.MultiLabelModel, features: T.FeaturesInput, row: number, known?: T.Numbers): T.Game {
    return this.core.call('gameFor', model, features, row, known);
  }

  /** Keeps a random share of each row's labels, never all of them, and makes the rest -1. */
  reveal(labels: T.MatrixInput, share: number, seed = 1): T.LabelMatrix {
    return this.core.call('reveal', labels, share, seed);
  }

  /** Shuffles the rows and deals them out, so that each is tested once. */
  makeFolds(rows: number, folds: number, seed = 1): { train: Uint32Array; test: Uint32Array }[] {
    return this.core.call('makeFolds', rows, folds, seed);
  }

  selectRows(data: T.DatasetInput, rows: T.Numbers): T.Dataset {
    return this.core.call('selectRows', data, rows);
  }

  /** For each label, the features that move it most, strongest first. */
  strongestFeatures(model: T.MultiLabelModel, count = 5): T.Influence[][] {
    return this.core.call('strongestFeatures', model, count);
  }

  /** Looks the labels up in GloVe or word2vec text. `name` is for messages. */
  readLabelVectors(text: string, labels: readonly string[], name = 'vectors'): T.LabelVectors {
    return this.core.call('readLabelVectors', text, labels, name);
  }

  /** The JSON that the `arcut` command reads. */
  writeModel(model: T.MultiLabelModel | T.GraphModel): string {
    return this.core.call('schema' in model ? 'writeMultiLabelModel' : 'writeGraphModel', model);
  }

  /** A multi-label model from its JSON. `name` is for messages. */
  readModel(json: string, name = 'model'): T.MultiLabelModel {
    return this.core.call('readMultiLabelModel', json, name);
  }

  readGraphModel(json: string, name = 'model'): T.GraphModel {
    return this.core.call('readGraphModel', json, name);
  }
}
