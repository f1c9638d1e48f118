import { liteLibrary, type ArcutLite } from './arcut-lite.js';
import type { Core } from './core.js';
import * as inputs from './inputs.js';
import { run, startJob, steps, type RunOptions, type Steps } from './steps.js';
import type * as T from './types/index.js';

/**
 * The whole library: what `load` of `arcut` gives. It adds many classes, grids, tables, filling, segmentation and
 * files to `ArcutLite`. A reader's `name` is the file's name, for messages. A `seed` is 1 by default.
 */
export interface Arcut extends ArcutLite {
  /** `bestLabelling` of two classes for a picture or a volume. It is fastest if every array is an `Int32Array`. */
  bestGridLabelling(grid: T.Grid): T.Labelling;
  /** `bestGridLabelling` for many classes, by alpha-expansion. `unary` has a number for each class in each cell. */
  bestGridClasses(grid: T.Grid): T.ClassLabelling;
  /** `potential` for a grid, of two classes or more. `labels` has an entry for each cell. */
  gridPotential(grid: T.Grid, labels: T.Numbers): number;
  /** Cuts a grid of two classes, and keeps the flow so that it can cut again quickly after each stroke. */
  gridCut(grid: T.Grid): T.GridCut;
  /** The ARC loss of a game on these labels, and its gradients. A node labelled -1 is ignored unless it is known. */
  loss(game: T.AnyGameInput, labels: T.Numbers): T.GameLoss;
  /** `loss` for a grid, of two classes or more. `labels` has an entry for each cell. */
  gridLoss(grid: T.Grid, labels: T.Numbers): T.GameLoss;
  /** `trainGraphs` for pictures and volumes, in which each cell is joined to its neighbours along the axes. */
  trainGrids(grids: readonly T.GridExample[], options?: T.GraphOptions & RunOptions): Promise<T.GraphModel>;
  /** `trainGrids`, one iteration a step. A step's result is the best model so far. */
  trainGridsSteps(grids: readonly T.GridExample[], options?: T.GraphOptions): Steps<T.Progress, T.GraphModel>;
  /** A class for each cell. The grid needs a `guide` if training had one. */
  predictGrid(model: T.GraphModel, grid: T.GridExample): T.Labelling;
  /** A grid as the graph that the model reads, for `mendLabels` and the other methods on graphs. */
  graphForGrid(model: T.GraphModel, grid: T.GridExample): T.GraphExample;

  /** Alpha-expansion with a record of each move: its class, the two-class game that it cut, and the new labels. */
  traceExpansion(game: T.PottsGameInput, options?: T.ExpansionOptions): T.TracedExpansion;
  /** `traceExpansion`, one move a step. Each move takes one minimum cut. */
  expansionSteps(
    game: T.PottsGameInput,
    options?: T.ExpansionOptions,
  ): Steps<T.ExpansionMove, T.ClassLabelling>;
  /** An upper bound on the potential of every labelling. It costs about as much as `solveGame`. */
  potentialBound(game: T.PottsGameInput, options?: T.RelaxationOptions): number;
  /** `gameForGraph` for a model of more than two classes. */
  pottsGameForGraph(model: T.GraphModel, example: T.GraphInput): T.PottsGame;
  /** `findDoubts` for graphs. A doubt's `row` is an example, and its `label` is a node's number. */
  findGraphDoubts(model: T.GraphModel, examples: readonly T.GraphInput[], count?: number): T.Doubt[];

  /**
   * Learns to label the rows of a table. A pass over the data takes time in proportion to rows × labels × features,
   * or landmarks for a kernel. Each setting that is left out is tuned, which takes many more fits.
   */
  train(data: T.DatasetInput, options?: T.MultiLabelOptions & RunOptions): Promise<T.MultiLabelModel>;
  /** `train` in short steps. A step's result is the model so far, and throws while the stage is `tuning`. */
  trainSteps(data: T.DatasetInput, options?: T.MultiLabelOptions): Steps<T.Progress, T.MultiLabelModel>;
  /** Each row's labels and scores. To complete rows, pass their labels in `given`, with -1 for those to find. */
  predict(model: T.MultiLabelModel, features: T.FeaturesInput, given?: T.MatrixInput): T.MultiLabelPrediction;
  /** A column of levels for each label: the higher, the surer that the label is 1. A given label's is infinite. */
  predictLevels(
    model: T.MultiLabelModel,
    features: T.FeaturesInput,
    given?: T.MatrixInput,
  ): T.Matrix<Float64Array>;
  /** A column of calibrated probabilities for each label. Throws if the model has no probabilities. */
  predictProbabilities(
    model: T.MultiLabelModel,
    features: T.FeaturesInput,
    given?: T.MatrixInput,
  ): T.Matrix<Float64Array>;
  /** The labels of the data that the model most disagrees with: at most `count`, which is 10 by default. */
  findDoubts(model: T.MultiLabelModel, data: T.DatasetInput, count?: number): T.Doubt[];
  /** Compares the model's answers with the data's labels. Unknown and `given` labels are not counted. */
  evaluate(model: T.MultiLabelModel | T.FillModel, data: T.DatasetInput, given?: T.MatrixInput): T.Evaluation;
  /** Estimates the error on new rows. It costs one `train`, with its tuning, for each fold. */
  crossValidate(
    data: T.DatasetInput,
    options?: T.FoldOptions & RunOptions<{ fraction: number }>,
  ): Promise<T.CrossValidation>;
  /** `crossValidate` in short steps. */
  crossValidateSteps(
    data: T.DatasetInput,
    options?: T.FoldOptions,
  ): Steps<{ fraction: number }, T.CrossValidation>;
  /** The game that the model plays on one row, which counts from 0. The game has a node for each label. */
  gameFor(model: T.MultiLabelModel, features: T.FeaturesInput, row: number, known?: T.Numbers): T.Game;
  /** For each label, the `count` features that move it most, strongest first. `count` is 5 by default. */
  strongestFeatures(model: T.MultiLabelModel, count?: number): T.Influence[][];
  /**
   * Keeps a random `share` of each row's labels, never all of them, and makes the rest -1. With a `schema`, the
   * labels of one column of classes are kept or hidden together.
   */
  reveal(labels: T.MatrixInput, share: number, seed?: number, schema?: T.Schema): T.LabelMatrix;
  /** Shuffles the row numbers below `rows` and deals them into folds, so that each row is tested once. */
  makeFolds(rows: number, folds: number, seed?: number): { train: Uint32Array; test: Uint32Array }[];
  /** A copy of the data with only these rows, which count from 0. */
  selectRows(data: T.DatasetInput, rows: T.Numbers): T.Dataset;

  /**
   * Gives a class to every row, from the few that have one. `classes` has names or numbers from 0, and `null` or -1
   * for a blank. It searches for each row's neighbours, then cuts their graph for each estimate and for the answer.
   */
  fill(
    features: T.FeaturesInput,
    classes: T.ClassNames,
    options?: T.FillRowsOptions & RunOptions,
  ): Promise<T.FilledRows>;
  /** `fill` in short steps. Only the last step has a result. */
  fillSteps(
    features: T.FeaturesInput,
    classes: T.ClassNames,
    options?: T.FillRowsOptions,
  ): Steps<T.Progress, T.FilledRows>;
  /** `fill` for the blank cells of a CSV table's label columns. The other cells keep their text. */
  fillTable(content: T.FileContent, options: T.FillTableOptions & RunOptions): Promise<T.FilledTable>;
  /** The classes of new rows, for each label column of the table that `fillTable` made the model from. */
  predictClasses(model: T.MultiLabelModel | T.FillModel, features: T.FeaturesInput): T.FilledColumn[];
  /** The result of `predictClasses` as CSV, after the `kept` columns. */
  writeClasses(
    model: T.MultiLabelModel | T.FillModel,
    columns: readonly T.FilledColumn[],
    kept?: readonly T.TextColumn[],
  ): string;

  /**
   * Gives each pixel a class. `strokes` has 1 for foreground and 0 for background, or up to 16 classes from 0, and
   * -1 where nothing is painted. The work on the last photo is kept, so further strokes on it cost less.
   */
  segment(photo: T.Photo, strokes: T.MatrixInput, model?: T.SegmentModel): T.LabelMatrix;
  /**
   * Finds the strokes in a picture of the photo's size: on a transparent or plain canvas, on a copy of the photo,
   * or as grey class indices. Throws if the picture is ambiguous.
   */
  findStrokes(painted: T.Photo, photo: T.Photo, colours?: T.StrokeColours): T.Strokes;
  /** Learns weights for `segment` from two-class examples. Each iteration cuts a small copy of every photo. */
  trainSegment(
    examples: readonly T.SegmentExample[],
    options?: T.SegmentOptions & RunOptions,
  ): Promise<T.SegmentModel>;

  /** The columns and first cells of a CSV, ARFF or LIBSVM table: by default 10 rows and 1,000 columns. */
  previewTable(
    content: T.FileContent,
    options?: T.ReadOptions & { maxRows?: number; maxColumns?: number },
  ): T.TablePreview;
  /** Reads a table for `train`. A column of tags, or of more than two classes, gives a label for each. */
  readTrainingData(
    content: T.FileContent,
    options?: T.ReadOptions & T.ColumnChoice,
  ): { data: T.Dataset } & T.Notes;
  /** Reads a table for `evaluate`, encoded by a model's `schema`. Columns match by name. */
  readTestData(
    content: T.FileContent,
    schema: T.Schema,
    options?: T.ReadOptions,
  ): { data: T.Dataset } & T.Notes;
  /** Reads a table for `predict`, without its labels. The columns in `keep`, such as an id, come back as text. */
  readFeatures(
    content: T.FileContent,
    schema: T.Schema,
    options?: T.ReadOptions & { keep?: readonly string[] },
  ): { features: T.FeatureMatrix; kept: T.TextColumn[] } & T.Notes;
  /** The label names in a Mulan XML file. */
  readLabelXml(text: T.FileContent, name?: string): string[];
  /** Looks the labels up in word vectors, which are GloVe or word2vec text. */
  readLabelVectors(text: T.FileContent, labels: readonly string[], name?: string): T.LabelVectors;
  /** CSV: the `kept` columns, then a column of class names for each target, or of 0 and 1 for each tag. */
  writeLabels(schema: T.Schema, labels: T.MatrixInput, kept?: readonly T.TextColumn[]): string;
  /** CSV: the `kept` columns, then a column of scores for each label. */
  writeScores(schema: T.Schema, scores: T.MatrixInput, kept?: readonly T.TextColumn[]): string;
  /** CSV: the `kept` columns, then a column of probabilities for each label. */
  writeProbabilities(schema: T.Schema, probabilities: T.MatrixInput, kept?: readonly T.TextColumn[]): string;

  /** Reads a DIMACS max-flow problem. The file's node n is the network's node n − 1. */
  readDimacs(text: T.FileContent, name?: string): T.Network;
  /** Reads the game in a JSON game file. */
  readGame(json: T.FileContent, name?: string): T.Game | T.PottsGame;
  /** Reads a JSON game file whole, with the names and positions of its nodes. */
  readGameFile(json: T.FileContent, name?: string): T.GameFile;
  /** Reads a JSON file of graphs to learn from or to label. */
  readGraphs(json: T.FileContent, name?: string): T.GraphExample[];
  /** Graphs as the JSON that `readGraphs` and `arcut train` read. */
  writeGraphs(examples: readonly T.GraphInput[]): string;
  /** A model of any kind as the JSON that the command, Python and the readers below take. */
  writeModel(model: T.MultiLabelModel | T.GraphModel | T.FillModel | T.SegmentModel): string;
  /** Reads a table's model. Like the other readers of models, it throws for a damaged file or another kind. */
  readModel(json: T.FileContent, name?: string): T.MultiLabelModel;
  /** Reads a model of graphs or grids. */
  readGraphModel(json: T.FileContent, name?: string): T.GraphModel;
  /** Reads a model that filling saved. That is a table's model, or in format version 1 a `FillModel`. */
  readFillModel(json: T.FileContent, name?: string): T.MultiLabelModel | T.FillModel;
  /** Reads weights for `segment`. */
  readSegmentModel(json: T.FileContent, name?: string): T.SegmentModel;
}

/** @internal As in `liteLibrary`, only the methods that do more than pass a call on are written out. */
export function library(core: Core): Arcut {
  const { chosenTable, classNames, colourPicture, dataset, forGame, forGrid, forModel, tableFile } = inputs;
  const arcut: Arcut = {
    ...(liteLibrary(core) as Arcut),
    bestLabelling(game) {
      const { unary, edges } = Object(game) as Record<string, unknown>;
      const isWhole = unary instanceof Int32Array && edges instanceof Int32Array && edges.length % 3 === 0;
      return isWhole ? core.call('whole.bestLabelling', game) : core.call(...forGame('bestLabelling', game));
    },
    bestGridLabelling: (grid) => core.call(...forGrid('bestGridLabelling', grid)),
    bestGridClasses: (grid) => core.call(...forGrid('bestGridClasses', grid)),
    loss: (game, labels) => core.call(...forGame('loss', game), labels),
    gridLoss: (grid, labels) => core.call('gridLoss', forGrid('gridLoss', grid)[1], labels),
    gridPotential: (grid, labels) => core.call('gridPotential', forGrid('gridPotential', grid)[1], labels),
    gridCut(grid) {
      const job = startJob(core, ...forGrid('startGridCut', grid));
      return {
        addEvidence: (cells, evidence) =>
          core.call('job.addEvidence', job.id, cells, typeof evidence === 'number' ? [evidence] : evidence),
        labels: () => core.call('job.step', job.id),
        close: job.end,
      };
    },
    trainGrids: (grids, options) => run((own) => arcut.trainGridsSteps(grids, own), options),
    trainGridsSteps: (grids, options = {}) => steps(core, 'startGridTraining', grids, options),
    traceExpansion: (game, { start, ...options } = {}) => core.call('traceExpansion', game, options, start),
    expansionSteps: (game, { start, ...options } = {}) => steps(core, 'startExpansion', game, options, start),
    potentialBound: (game, options = {}) => core.call('potentialBound', game, options),

    train: (data, options) => run((own) => arcut.trainSteps(data, own), options),
    trainSteps: (data, options) => steps(core, 'startTraining', dataset(core, data), options),
    findDoubts: (model, data, count) => core.call('findDoubts', model, dataset(core, data, model), count),
    evaluate: (model, data, given) =>
      core.call(...forModel('evaluate', model), dataset(core, data, model), given),
    crossValidate: (data, options) => run((own) => arcut.crossValidateSteps(data, own), options),
    crossValidateSteps: (data, { folds, ...options } = {}) =>
      steps(core, 'startCrossValidation', dataset(core, data), options, folds),
    selectRows: (data, rows) => core.call('selectRows', dataset(core, data), rows),

    fill: (features, classes, options) => run((own) => arcut.fillSteps(features, classes, own), options),
    fillSteps(features, classes, { gameOfClass, links, probabilities, groups = [], ...options } = {}) {
      const request = { gameOfClass, links, probabilities, groups: classNames(groups) };
      const hasNames = Array.from(classes).some((name) => typeof name === 'string');
      if (hasNames) return steps(core, 'startFillByName', features, classNames(classes), options, request);
      return steps(core, 'startFill', features, Array.from(classes), options, request);
    },
    fillTable: (content, options) =>
      run<T.FillTableOptions, T.Progress, T.FilledTable>(
        ({ scores, probabilities, withModel, links, id, ...rest }) => {
          const { loss, graph, features, lambda, neighbours, seed, ...reading } = rest;
          const learning = { loss, graph, features, lambda, neighbours, seed };
          const request = { scores, probabilities, withModel, id };
          const network =
            links === undefined ? undefined : tableFile(links, { encoding: reading.encoding, name: 'links' });
          return steps(core, 'startFillTable', ...chosenTable(content, reading), learning, request, network);
        },
        options,
      ),
    predictClasses: (model, features) => core.call(...forModel('predictClasses', model), features),
    writeClasses: (model, columns, kept) =>
      core.call('writeClasses', inputs.schemaOf(model), columns, false, kept),

    segment: (photo, strokes, model) => core.call('segment', colourPicture(photo), strokes, model),
    findStrokes: (painted, photo, colours) =>
      core.call('findStrokes', colourPicture(painted), colourPicture(photo), colours),
    async trainSegment(examples, options) {
      const scenes = examples.map((example) => ({ ...example, photo: colourPicture(example.photo) }));
      return run((own) => steps(core, 'startSegmentTraining', scenes, own), options);
    },

    previewTable: (content, { maxRows, maxColumns, ...options } = {}) =>
      core.call('previewTable', tableFile(content, options), maxRows, maxColumns),
    readTrainingData: (content, options = {}) =>
      core.call('readTrainingData', ...chosenTable(content, options)),
    readTestData: (content, schema, options) =>
      core.call('readTestData', tableFile(content, options), schema),
    readFeatures: (content, schema, { keep, ...options } = {}) =>
      core.call('readFeatures', tableFile(content, options), schema, keep),
    readGame: (json, name) => arcut.readGameFile(json, name).game,
    writeModel(model) {
      if ('schema' in model) return core.call(...forModel('writeModel', model));
      return core.call('passes' in model ? 'segment.writeModel' : 'graph.writeModel', model);
    },
  };
  return arcut;
}
