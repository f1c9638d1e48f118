import { ArcutLite } from './arcut-lite.js';
import { run, steps, type RunOptions, type Steps } from './steps.js';
import {
  chosenTable,
  classNames,
  colourPicture,
  forGame,
  forGrid,
  isFlat,
  pottsGame,
  tableFile,
  warnOfMinusOne,
} from './inputs.js';
import type * as T from './types/index.js';

type FoldOptions = T.MultiLabelOptions & {
  /** 5 by default. */
  folds?: number;
};

/** Undefined for a value that is no model, so that the core can name the fault. */
function schemaOf(model: { schema: T.Schema }): T.Schema | undefined {
  return (Object(model) as Partial<typeof model>).schema;
}

/** The whole library: `ArcutLite` with multi-label learning, filling, segmentation, file readers and model files. */
export class Arcut extends ArcutLite {
  /** Turns one class a row into a matrix of labels. */
  #dataset(data: T.DatasetInput, schema?: T.Schema): T.DatasetInput {
    const { labels, groups } = Object(data) as T.DatasetInput;
    const grouping = groups && { groups: this.core.call<Uint32Array>('numberGroups', classNames(groups)) };
    if (!isFlat(labels)) return grouping ? { ...data, ...grouping } : data;
    const positive = data.positive === undefined ? [] : [data.positive];
    warnOfMinusOne(labels);
    const named: T.Dataset = this.core.call(
      'withClasses',
      data.features,
      classNames(labels),
      schema ?? data.schema,
      positive,
    );
    return { ...named, ...grouping };
  }

  /** Two classes are usually cut faster when `unary` and `edges` are both an `Int32Array`. */
  override bestLabelling<G extends T.AnyGameInput>(game: G): T.ForGame<G, T.Labelling, T.ClassLabelling> {
    const { unary, edges } = Object(game) as Record<string, unknown>;
    const isWhole = unary instanceof Int32Array && edges instanceof Int32Array && edges.length % 3 === 0;
    return isWhole ? this.core.call('whole.bestLabelling', game) : super.bestLabelling(game);
  }

  /** `bestLabelling` for a picture or a volume. It is fastest when every array is an `Int32Array`. */
  bestGridLabelling(grid: T.Grid): T.Labelling {
    return this.core.call(...forGrid('bestGridLabelling', grid));
  }

  /** The same by alpha-expansion, where `unary` has a number for each class in each cell. */
  bestGridClasses(grid: T.Grid): T.ClassLabelling {
    return this.core.call(...forGrid('bestGridClasses', grid));
  }

  /** The ARC loss of a game on these labels, and its gradients. A node labelled -1 is ignored unless it is known. */
  loss(game: T.AnyGameInput, labels: T.Numbers): T.GameLoss {
    return this.core.call(...forGame('loss', game), labels);
  }

  /** The same for a grid, of two classes or more. */
  gridLoss(grid: T.Grid, labels: T.Numbers, known?: T.Numbers): T.GameLoss {
    const [, arrays] = forGrid('gridLoss', grid);
    return this.core.call('gridLoss', arrays, labels, known);
  }

  /** `trainGraphs` for pictures and volumes. */
  trainGrids(
    grids: readonly T.GridExample[],
    { onProgress, signal, ...options }: T.GraphOptions & RunOptions<T.Progress> = {},
  ): Promise<T.GraphModel> {
    return run(this.trainGridsSteps(grids, options), { onProgress, signal });
  }

  trainGridsSteps(
    grids: readonly T.GridExample[],
    options: T.GraphOptions = {},
  ): Steps<T.Progress, T.GraphModel> {
    return steps(this.core, 'startGridTraining', grids, options);
  }

  /** A class for each cell. */
  predictGrid(model: T.GraphModel, grid: T.GridExample): T.Labelling {
    return this.core.call('predictGrid', model, grid);
  }

  /** The graph that the model reads, for `mendLabels`, `gameForGraph` and the other methods on graphs. */
  graphForGrid(model: T.GraphModel, grid: T.GridExample): T.GraphExample {
    return this.core.call('graphForGrid', model, grid);
  }

  /** Alpha-expansion with every move: its class, the two-class game that it cut, and the labels after it. */
  traceExpansion(game: T.PottsGameInput, { start, ...options }: T.ExpansionOptions = {}): T.TracedExpansion {
    return this.core.call('traceExpansion', pottsGame(game), options, start);
  }

  /** One move a step. */
  expansionSteps(
    game: T.PottsGameInput,
    { start, ...options }: T.ExpansionOptions = {},
  ): Steps<T.ExpansionMove, T.ClassLabelling> {
    return steps(this.core, 'startExpansion', pottsGame(game), options, start);
  }

  /** No labelling has a greater potential than this. */
  potentialBound(game: T.PottsGameInput, options: T.RelaxationOptions = {}): number {
    return this.core.call('potentialBound', pottsGame(game), options);
  }

  /** The game that a model of more than two classes plays on one graph. */
  pottsGameForGraph(model: T.GraphModel, example: T.GraphInput): T.PottsGame {
    return this.core.call('pottsGameForGraph', model, example);
  }

  /** Learns a multi-label model: one graph a row, one node a label. */
  async train(
    data: T.DatasetInput,
    { onProgress, signal, ...options }: T.MultiLabelOptions & RunOptions<T.Progress> = {},
  ): Promise<T.MultiLabelModel> {
    return run(this.trainSteps(data, options), { onProgress, signal });
  }

  /** Each step's result is the model so far, and throws while the stage is still `tuning`. */
  trainSteps(data: T.DatasetInput, options: T.MultiLabelOptions = {}): Steps<T.Progress, T.MultiLabelModel> {
    return steps(this.core, 'startTraining', this.#dataset(data), options);
  }

  /** `given` asks for completion: it holds the labels that are known, and -1 for those to predict. */
  predict(
    model: T.MultiLabelModel,
    features: T.FeaturesInput,
    given?: T.MatrixInput,
  ): T.MultiLabelPrediction {
    return this.core.call('predict', model, features, given);
  }

  /** Each label's level: the higher, the surer that it is 1. A given label's is infinite. */
  predictLevels(
    model: T.MultiLabelModel,
    features: T.FeaturesInput,
    given?: T.MatrixInput,
  ): T.Matrix<Float64Array> {
    return this.core.call('predictLevels', model, features, given);
  }

  /** Calibrated on the rows that tuning held out. Throws if the model had nothing to tune. */
  predictProbabilities(
    model: T.MultiLabelModel,
    features: T.FeaturesInput,
    given?: T.MatrixInput,
  ): T.Matrix<Float64Array> {
    return this.core.call('predictProbabilities', model, features, given);
  }

  /** The data's labels that the model most disagrees with. */
  findDoubts(model: T.MultiLabelModel, data: T.DatasetInput, count = 10): T.Doubt[] {
    return this.core.call('findDoubts', model, this.#dataset(data, schemaOf(model)), count);
  }

  /** The same for graphs. A doubt's `row` is an example, and its `label` a node's number. */
  findGraphDoubts(model: T.GraphModel, examples: readonly T.GraphInput[], count = 10): T.Doubt[] {
    return this.core.call('findGraphDoubts', model, examples, count);
  }

  evaluate(
    model: T.MultiLabelModel | T.FillModel,
    data: T.DatasetInput,
    given?: T.MatrixInput,
  ): T.Evaluation {
    const rows = this.#dataset(data, schemaOf(model));
    if ('columns' in Object(model)) return this.core.call('evaluateClasses', model, rows);
    return this.core.call('evaluate', model, rows, given);
  }

  /** Tunes and trains on each fold's training rows, and scores its test rows. */
  async crossValidate(
    data: T.DatasetInput,
    { onProgress, signal, ...options }: FoldOptions & RunOptions<{ fraction: number }> = {},
  ): Promise<T.CrossValidation> {
    return run(this.crossValidateSteps(data, options), { onProgress, signal });
  }

  crossValidateSteps(
    data: T.DatasetInput,
    { folds, ...options }: FoldOptions = {},
  ): Steps<{ fraction: number }, T.CrossValidation> {
    return steps(this.core, 'startCrossValidation', this.#dataset(data), options, folds);
  }

  /** The game that the model plays on one row. */
  gameFor(model: T.MultiLabelModel, features: T.FeaturesInput, row: number, known?: T.Numbers): T.Game {
    return this.core.call('gameFor', model, features, row, known);
  }

  /** Keeps a random share of each row's labels, never all of them, and makes the rest -1. With a schema, a column's classes go together. */
  reveal(labels: T.MatrixInput, share: number, seed = 1, schema?: T.Schema): T.LabelMatrix {
    return this.core.call('reveal', labels, share, seed, schema);
  }

  /** Shuffles the rows and deals them out, so that each is tested once. */
  makeFolds(rows: number, folds: number, seed = 1): { train: Uint32Array; test: Uint32Array }[] {
    return this.core.call('makeFolds', rows, folds, seed);
  }

  selectRows(data: T.DatasetInput, rows: T.Numbers): T.Dataset {
    return this.core.call('selectRows', this.#dataset(data), rows);
  }

  /** For each label, the features that move it most, strongest first. */
  strongestFeatures(model: T.MultiLabelModel, count = 5): T.Influence[][] {
    return this.core.call('strongestFeatures', model, count);
  }

  /** Gives a class to every row, from the few that have one. Classes are names, or count from 0; -1 or null is blank. */
  async fill(
    features: T.FeaturesInput,
    classes: T.ClassNames,
    { onProgress, signal, ...options }: T.FillRowsOptions & RunOptions<T.Progress> = {},
  ): Promise<T.FilledRows> {
    return run(this.fillSteps(features, classes, options), { onProgress, signal });
  }

  /** Only the last step has a result. */
  fillSteps(
    features: T.FeaturesInput,
    classes: T.ClassNames,
    { gameOfClass, links, probabilities, groups = [], ...options }: T.FillRowsOptions = {},
  ): Steps<T.Progress, T.FilledRows> {
    const request = { gameOfClass, links, probabilities, groups: classNames(groups) };
    const known = Array.from(classes, (name) => name ?? -1);
    if (known.some((name) => typeof name === 'string')) {
      return steps(this.core, 'startFillByName', features, classNames(known), options, request);
    }
    return steps(this.core, 'startFill', features, known, options, request);
  }

  /** Fills the blank cells of a CSV table's label columns. */
  async fillTable(
    content: T.FileContent,
    options: T.FillTableOptions & RunOptions<T.Progress>,
  ): Promise<T.FilledTable> {
    const { onProgress, signal, scores, probabilities, withModel, links, id, ...rest } = options;
    const { loss, graph, features, lambda, neighbours, seed, ...reading } = rest;
    const learning = { loss, graph, features, lambda, neighbours, seed };
    const { file, choice } = chosenTable(content, reading);
    const work = steps<T.Progress, T.FilledTable>(
      this.core,
      'startFillTable',
      file,
      choice,
      learning,
      { scores, probabilities, withModel, id },
      links === undefined ? undefined : tableFile(links, { encoding: reading.encoding, name: 'links' }),
    );
    return run(work, { onProgress, signal });
  }

  /** The classes of new rows, for each label column of a filled table. */
  predictClasses(model: T.MultiLabelModel | T.FillModel, features: T.FeaturesInput): T.FilledColumn[] {
    return this.core.call(
      'columns' in Object(model) ? 'predictVersion1Classes' : 'predictClasses',
      model,
      features,
    );
  }

  /** Those classes as CSV, after the `kept` columns. */
  writeClasses(
    model: T.MultiLabelModel | T.FillModel,
    columns: readonly T.FilledColumn[],
    kept?: readonly T.TextColumn[],
  ): string {
    return this.core.call('writeClasses', schemaOf(model), columns, false, kept);
  }

  /**
   * Cuts out the foreground. `strokes` has an entry for each pixel: 1 for foreground, 0 for background, else -1.
   * Or it has up to 16 classes from 0, and each pixel gets one of them.
   * The work on the last photo is kept, so further strokes on it cost less.
   */
  segment(photo: T.Photo, strokes: T.MatrixInput, model?: T.SegmentModel): T.LabelMatrix {
    return this.core.call('segment', colourPicture(photo), strokes, model);
  }

  /** The strokes on a transparent or plain canvas or a copy of the photo, or stored as grey class indices. */
  findStrokes(painted: T.Photo, photo: T.Photo, colours: T.StrokeColours = {}): T.Strokes {
    return this.core.call('findStrokes', colourPicture(painted), colourPicture(photo), colours);
  }

  /** Learns weights for `segment`, in place of the built-in ones. */
  async trainSegment(
    examples: readonly T.SegmentExample[],
    { onProgress, signal, ...options }: T.SegmentOptions & RunOptions<T.Progress> = {},
  ): Promise<T.SegmentModel> {
    const scenes = examples.map((example) => ({ ...example, photo: colourPicture(example.photo) }));
    return run(steps<T.Progress, T.SegmentModel>(this.core, 'startSegmentTraining', scenes, options), {
      onProgress,
      signal,
    });
  }

  /** A CSV, ARFF or LIBSVM table's columns and first cells, for choosing its labels. */
  previewTable(
    content: T.FileContent,
    {
      maxRows = 10,
      maxColumns = 1000,
      ...options
    }: T.ReadOptions & { maxRows?: number; maxColumns?: number } = {},
  ): T.TablePreview {
    return this.core.call('previewTable', tableFile(content, options), maxRows, maxColumns);
  }

  /** A table as numbers. A column of tags, or of more than two classes, gives a label for each. */
  readTrainingData(
    content: T.FileContent,
    options: T.ReadOptions & T.ColumnChoice = {},
  ): { data: T.Dataset } & T.Notes {
    const { file, choice } = chosenTable(content, options);
    return this.core.call('readTrainingData', file, choice);
  }

  /** A table for `evaluate`, encoded as the model's training table was. Columns match by name. */
  readTestData(
    content: T.FileContent,
    schema: T.Schema,
    options: T.ReadOptions = {},
  ): { data: T.Dataset } & T.Notes {
    return this.core.call('readTestData', tableFile(content, options), schema);
  }

  /** The same for `predict`: the label columns are not read. `keep` names columns, such as an id, to return as text. */
  readFeatures(
    content: T.FileContent,
    schema: T.Schema,
    { keep, ...options }: T.ReadOptions & { keep?: readonly string[] } = {},
  ): { features: T.FeatureMatrix; kept: T.TextColumn[] } & T.Notes {
    return this.core.call('readFeatures', tableFile(content, options), schema, keep);
  }

  /** The label names in a Mulan XML file. */
  readLabelXml(text: T.FileContent, name = 'labels'): string[] {
    return this.core.call('readLabelXml', text, name);
  }

  /** CSV: the `kept` columns, then a column of class names for each target, or of 0 and 1 for each tag. */
  writeLabels(schema: T.Schema, labels: T.MatrixInput, kept?: readonly T.TextColumn[]): string {
    return this.core.call('writeLabels', schema, labels, kept);
  }

  writeScores(schema: T.Schema, scores: T.MatrixInput, kept?: readonly T.TextColumn[]): string {
    return this.core.call('writeScores', schema, scores, kept);
  }

  writeProbabilities(schema: T.Schema, probabilities: T.MatrixInput, kept?: readonly T.TextColumn[]): string {
    return this.core.call('writeProbabilities', schema, probabilities, kept);
  }

  /** A DIMACS max-flow problem. The file's node n is the network's node n − 1. */
  readDimacs(text: T.FileContent, name = 'network'): T.Network {
    return this.core.call('readDimacs', text, name);
  }

  readGame(json: T.FileContent, name = 'game'): T.Game | T.PottsGame {
    return this.readGameFile(json, name).game;
  }

  /** The game with its nodes' names and positions. */
  readGameFile(json: T.FileContent, name = 'game'): T.GameFile {
    return this.core.call('readGameFile', json, name);
  }

  readGraphs(json: T.FileContent, name = 'graphs'): T.GraphExample[] {
    return this.core.call('readGraphs', json, name);
  }

  /** The JSON that `arcut train` reads. */
  writeGraphs(examples: readonly T.GraphInput[]): string {
    return this.core.call('writeGraphs', examples);
  }

  /** Looks the labels up in GloVe or word2vec text. `name` is for messages. */
  readLabelVectors(text: T.FileContent, labels: readonly string[], name = 'vectors'): T.LabelVectors {
    return this.core.call('readLabelVectors', text, labels, name);
  }

  /** The JSON that the `arcut` command reads. */
  writeModel(model: T.MultiLabelModel | T.GraphModel | T.FillModel | T.SegmentModel): string {
    if ('columns' in model) return this.core.call('writeFillModel', model);
    if ('passes' in model) return this.core.call('writeSegmentModel', model);
    return this.core.call('schema' in model ? 'writeMultiLabelModel' : 'writeGraphModel', model);
  }

  /** A multi-label model from its JSON. `name` is for messages. */
  readModel(json: T.FileContent, name = 'model'): T.MultiLabelModel {
    return this.core.call('readMultiLabelModel', json, name);
  }

  readGraphModel(json: T.FileContent, name = 'model'): T.GraphModel {
    return this.core.call('readGraphModel', json, name);
  }

  /** What `fill` saved: a multi-label model, or the table itself if version 1 saved it. */
  readFillModel(json: T.FileContent, name = 'model'): T.MultiLabelModel | T.FillModel {
    const saved: { classifier?: T.MultiLabelModel; original: T.FillModel } = this.core.call(
      'readFillModel',
      json,
      name,
    );
    return saved.classifier ?? saved.original;
  }

  readSegmentModel(json: T.FileContent, name = 'model'): T.SegmentModel {
    return this.core.call('readSegmentModel', json, name);
  }
}
