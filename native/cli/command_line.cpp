// The program's entry point and the options of every subcommand. They are together because CLI11 is slow to
// compile.
#include <csignal>
#include <new>

#include "commands.hpp"
#include "option_kinds.hpp"

namespace arcut::cli {
namespace {

using CLI::App;

constexpr const char* kData = "A table in CSV, TSV, ARFF or LIBSVM, or a JSON file of graphs";
constexpr const char* kGame =
    "A JSON file with each node's unary, or its row of unaries, and the edges as [node, node, weight]";
constexpr const char* kModel = "A model file from arcut train or arcut fill --save-model";
constexpr const char* kDoubts =
    "List the N labels that the model most disagrees with, for you to check. Rows count from 1";
constexpr const char* kGivenLabels = "Take these labels from DATA as known, and predict the rest";

// Shows an option as "--seed N", without CLI11's notes on its type and count.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(30);
    label("Positionals", "Arguments");
    label("SUBCOMMAND", "COMMAND");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() || option->get_type_size() == 0 ? "" : " " + option->get_type_name();
  }

  // CLI11 indents the lines of a description, but does not break them.
  std::string make_option_desc(const CLI::Option* option) const override {
    constexpr std::size_t kWidth = 70;
    std::string text = option->get_description();
    for (std::size_t start = 0; text.size() - start > kWidth; ++start) {
      start = text.rfind(' ', start + kWidth);
      text[start] = '\n';
    }
    return text;
  }

  // CLI11 adds a blank line of its own between groups.
  std::string make_group(std::string group, bool positional,
                         std::vector<const CLI::Option*> options) const override {
    const bool first = positional || group == "Options";
    return CLI::Formatter::make_group(std::move(group), positional, std::move(options)).substr(first ? 0 : 1);
  }
};

// Sets the heading under which --help lists the options that are added next.
void heading(App& app, const std::string& text) {
  app.option_defaults()->group(text);
}

void introduce(App& app, const std::string& summary, const std::vector<std::string>& examples) {
  app.description(summary)->footer("Examples:\n  " + join(examples, "\n  "));
}

void declare(App& app, ColumnChoice& columns) {
  heading(app, "Columns (NAMES are names, numbers from 1, ranges such as 3-7, or last, with commas between)");
  add_names(app, "--labels", columns.labels,
            "The columns to predict, or a Mulan XML file that names them. LIBSVM and MEKA files name their "
            "own, and yeast.xml is found beside yeast-train.arff");
  add_names(app, "--ignore", columns.ignore, "Leave these columns out");
  add_names(app, "--categories", columns.categories,
            "Read these columns as categories or classes, even if they hold numbers");
  add_names(app, "--numbers", columns.numbers,
            "Keep these columns as features, though they look like ids or dates");
  add_names(app, "--tags", columns.tags,
            "Read these label columns as lists of tags, whatever they look like");
  add_names(app, "--positive", columns.positive,
            "The class that counts as 1 in a label column of two values");
  add_names(app, "--groups", columns.groups,
            "Rows with the same value in this column, such as a patient's id, stay in one fold. The column "
            "is not a feature");
}

void declare(App& app, ReadOptions& read) {
  heading(app, "Reading tables (auto means worked out from the file)");
  add_value(app, "--format", read.format, "The kind of file");
  add(app, "--separator", "CHARACTER", "The character between cells, or the word tab or space [auto]",
      [&read](const std::string& typed) {
        const std::string letter = typed == "tab" || typed == "\\t" ? "\t" : typed == "space" ? " " : typed;
        if (letter.size() != 1) throw UsageError("takes one character, tab or space, not \"" + typed + "\"");
        read.separator = letter[0];
      });
  add(app, "--decimal", ".|,", "The decimal mark [auto]", [&read](const std::string& typed) {
    if (find_word(typed, {"auto", ".", ","}) > 0) read.decimal = typed[0];
  });
  add_value(app, "--header", read.header, "Whether the first row holds names");
  add_value(app, "--skip", read.skip, "The number of lines above the table");
  add_words(app, "--missing", read.missing,
            "More marks for a missing value, such as -999. Blank, ? and NA need no mention");
  add_words(app, "--literal", read.literal,
            "Words that are neither missing values nor other spellings, such as NA for North America");
}

void declare(App& app, TrainingOptions& training) {
  heading(app,
          "Model (auto means chosen by validation on the training data, unless the option says otherwise)");
  add_fields(app, training.typed);
  add_path(app, "--label-vectors", training.label_vectors,
           "Word vectors for the labels' names, as GloVe or word2vec text. It implies --edges vectors");
}

void declare(App& app, StrokeColours& colours) {
  heading(app, "Strokes (by default, of two colours the white or else the green one is the foreground)");
  add(app, "--foreground", "#RRGGBB", "The colour painted on the object, or its class index",
      [&colours](const std::string& typed) { colours.foreground = parse_colour(typed); });
  add(app, "--background", "#RRGGBB",
      "The colour painted around the object, or its class index. With both named, other colours are ignored",
      [&colours](const std::string& typed) { colours.background = parse_colour(typed); });
  add(app, "--unlabelled", "INDEX",
      "Read the strokes as class indices, of which this one marks no stroke [0 or 255]",
      [&colours](const std::string& typed) {
        colours.unlabelled = static_cast<std::uint8_t>(parse<int>(typed, {0, 255}));
      });
}

void declare(App& app, paper::ComparisonOptions& comparison) {
  add_value(app, "--folds", comparison.folds, "The number of folds in the cross-validation", {2});
  add_value(app, "--seed", comparison.seed,
            "The random seed, which picks the folds and the labels that are flipped or given");
  add(app, "--methods", "NAMES",
      "Some of " + join(words_for<paper::Method>(), ", ") +
          ". Graphs take the first and the last four [all that apply]",
      [&comparison](const std::string& typed) {
        std::vector<std::string> words;
        split_at_commas(typed, words);
        for (const std::string& word : words) comparison.methods.push_back(parse<paper::Method>(word));
      });
}

void declare(App& app, CommonOptions& common) {
  heading(app, "Common options");
  app.add_flag("--json", common.json, "Print the result as one JSON object");
  app.add_flag("-q,--quiet", common.quiet, "Hide the progress bar and the notes. Warnings still show");
  add_value(app, "--threads", common.threads,
            "The number of threads. Results do not depend on it [one for each core]", {1, 1024});
  add(app, "--encoding", "NAME",
      "The encoding of text files. Excel writes windows-1252 or UTF-16, and iconv -l lists the names [UTF-8]",
      [&common](const std::string& typed) {
        common.encoding = typed;
        to_utf8("", typed, "");
      });
}

void declare(App& app, TrainArguments& train) {
  introduce(app, "Learn a model from a labelled table or from graphs",
            {"arcut train songs.csv --labels happy,calm -o model.json",
             "arcut train songs.csv --labels 5-last --features linear --miss-cost 3 -o eager.json",
             "arcut train songs.csv --labels 5-last --given 0.5 -o completer.json",
             "arcut train graphs.json -o graph-model.json"});
  add_path(app, "DATA", train.data.path, kData)->required();
  add_path(app, "-o,--output", train.output, "Where to write the model (required)")->required();
  add_value(app, "--doubts", train.doubts, kDoubts, {1});
  declare(app, train.data.columns);
  declare(app, train.training);
  declare(app, train.data.read);
}

void declare(App& app, PredictArguments& predict) {
  introduce(app, "Write a model's labels for new rows or graphs",
            {"arcut predict model.json new-songs.csv -o moods.csv",
             "arcut predict model.json new-songs.csv --keep 1 --probabilities",
             "arcut predict completer.json half-tagged.csv --complete -o moods.csv"});
  add_path(app, "MODEL", predict.model, kModel)->required();
  add_path(app, "DATA", predict.data.path,
           "A table whose columns match the training table's by name, or graphs. Its labels are read only "
           "with --complete or --given-labels")
      ->required();
  add_path(app, "-o,--output", predict.output, "Where to write the answers, as CSV [standard output]");
  add_names(app, "--keep", predict.keep, "Copy these columns, such as an id, in front of the answers");
  app.add_flag("--scores", predict.scores,
               "Write scores from 0 to 1 in place of labels. A score is the predictor's strategy in the "
               "game, not a probability, and is often exactly 0 or 1");
  app.add_flag("--probabilities", predict.probabilities, "Write calibrated probabilities in place of labels");
  app.add_flag("--complete", predict.complete, "Keep the labels that DATA has and predict its blank ones");
  add_names(app, "--given-labels", predict.given_labels, kGivenLabels);
  declare(app, predict.data.read);
}

void declare(App& app, EvalArguments& eval) {
  introduce(app, "Measure a model's errors on labelled data",
            {"arcut eval model.json more-songs.csv", "arcut eval completer.json more-songs.csv --given 0.5",
             "arcut eval completer.json more-songs.csv --given-labels happy --json"});
  add_path(app, "MODEL", eval.model, kModel)->required();
  add_path(app, "DATA", eval.data.path, "Rows or graphs that the model was not trained on")->required();
  add_value(app, "--given", eval.given,
            "Make a random share of each row's labels known to the model, and evaluate the rest",
            option_info("given").range);
  add_names(app, "--given-labels", eval.given_labels, kGivenLabels);
  add_value(app, "--seed", eval.seed, "The random seed for the labels that --given picks");
  add_value(app, "--doubts", eval.doubts, kDoubts, {1});
  declare(app, eval.data.read);
}

void declare(App& app, CvArguments& cv) {
  introduce(
      app, "Estimate the error of training by cross-validation",
      {"arcut cv songs.csv --labels happy,calm", "arcut cv songs.csv --labels 5-last --folds 10 --loss hinge",
       "arcut cv songs.csv --labels 5-last --given 0.5"});
  add_path(app, "DATA", cv.data.path, kData)->required();
  add_value(app, "--folds", cv.folds,
            "The number of folds. Each is predicted by a model that was tuned and trained on the others",
            {2});
  declare(app, cv.data.columns);
  declare(app, cv.training);
  declare(app, cv.data.read);
}

void declare(App& app, InspectArguments& inspect) {
  introduce(app, "Show a model's settings and its strongest features and edges",
            {"arcut inspect model.json", "arcut inspect model.json --top 2 --json"});
  add_path(app, "MODEL", inspect.model, kModel)->required();
  add_value(app, "--top", inspect.features, "How many features to show for each label", {1});
  add_value(app, "--top-edges", inspect.edges, "How many edges to show", {1});
}

void declare(App& app, FillArguments& fill) {
  introduce(app, "Fill a table's blank labels from its labelled rows",
            {"arcut fill songs.csv --labels happy -o filled.csv",
             "arcut fill songs.csv --labels happy,calm --ignore cheery,merry --scores -o filled.csv",
             "arcut fill songs.csv --labels happy -o filled.csv --save-model filler.json"});
  add_path(app, "DATA", fill.data.path, "A CSV or TSV table, with some label cells blank")->required();
  add_path(app, "-o,--output", fill.output, "Where to write the filled table [standard output]");
  app.add_flag("--scores", fill.scores,
               "Append NAME_score, the score of the filled class, which is not a probability; and "
               "NAME_filled, which is 1 where the cell was blank");
  app.add_flag("--probabilities", fill.options.probabilities,
               "Append NAME=CLASS, each class's calibrated probability. It needs 10 labelled rows");
  add_path(app, "--save-model", fill.model,
           "Also train a model on the filled table, so that arcut predict can label new rows");
  add_path(app, "--links", fill.links,
           "Your own network of the rows: an edge list with two ids and perhaps a weight on each line");
  app.add_option("--id", fill.id, "The table's column that holds the ids in --links")->type_name("COLUMN");
  declare(app, fill.data.columns);
  heading(app, "Model");
  add_fields(app, fill.options, "fill");
  declare(app, fill.data.read);
}

void declare(App& app, SegmentArguments& segment) {
  introduce(app, "Cut objects out of a photo, guided by painted strokes",
            {"arcut segment photo.png strokes.png -o mask.png",
             "arcut segment photo.png strokes.png --foreground '#ff0000' -o mask.png"});
  add_path(app, "PHOTO", segment.photo, "The photo, as PNG or JPEG")->required();
  add_path(app, "STROKES", segment.strokes,
           "A picture of the same size with a colour for each object and one for the background, painted on "
           "a blank canvas or on the photo. It may also hold class indices")
      ->required();
  add_path(app, "-o,--output", segment.output,
           "Where to write the mask, as PNG (required). One object is white on black; several keep their "
           "strokes' colours")
      ->required();
  add_path(app, "--model", segment.model, "A model file from arcut train-segment [the built-in weights]");
  add_path(app, "--truth", segment.truth, "Report the share of pixels that differ from this mask");
  declare(app, segment.colours);
}

void declare(App& app, TrainSegmentArguments& train) {
  introduce(app, "Learn the weights of segment, on generated scenes or your own photos",
            {"arcut train-segment --scenes 2 -o cutter.json",
             "arcut train-segment --photos photos --strokes strokes --masks masks -o cutter.json"});
  add_path(app, "-o,--output", train.output, "Where to write the model (required)")->required();
  heading(app, "Training pictures (the files of the three folders match by name)");
  add_path(app, "--photos", train.photos, "The photos, as PNG or JPEG")->type_name("FOLDER");
  add_path(app, "--strokes", train.strokes, "The strokes of two colours, as arcut segment takes them")
      ->type_name("FOLDER");
  add_path(app, "--masks", train.masks,
           "The right answers: white on the object, black around it, and grey where unsure")
      ->type_name("FOLDER");
  add_value(app, "--scenes", train.scenes,
            "How many generated scenes to train on. With --photos there are none unless you ask",
            {1, 100000});
  add_value(app, "--seed", train.seed, "The random seed of the first scene");
  declare(app, train.colours);
  heading(app, "Solver");
  add_fields(app, train.options);
}

void declare(App& app, GameArguments& game) {
  introduce(app, "Solve one labelling game",
            {R"(echo '{"unary": [2, 0.5], "edges": [[0, 1, 0.25]]}' | arcut game -)",
             "arcut game chain.json --trace"});
  add_path(app, "GAME", game.path, kGame)->required();
  add_value(app, "--solver", game.solver,
            "two-cut is exact, and the default for two classes. relaxed bounds the value, and is the default "
            "for more. double-oracle is the paper's method");
  app.add_flag("--trace", game.trace, "Play by double oracle and show each round");
  add_fields(app, game.oracle);
}

void declare(App& app, CutArguments& cut) {
  introduce(app, "Find a game's best labelling: by one cut, or for many classes by alpha-expansion",
            {R"(echo '{"unary": [[1, 0, 0], [0, 0.2, 0.1]], "edges": [[0, 1, 0.5]]}' | arcut cut -)",
             "arcut cut chain.json --bound --json"});
  add_path(app, "GAME", cut.path, kGame)->required();
  app.add_flag("--bound", cut.bound, "Also find an upper bound on the potential of every labelling");
  app.add_flag("--trace", cut.trace, "Show each move of alpha-expansion");
}

void declare(App& app, MaxflowArguments& maxflow) {
  introduce(app, "Find a network's maximum flow and smallest minimum cut",
            {"arcut maxflow network.max", "arcut maxflow network.max --json"});
  add_path(app, "FILE", maxflow.path, "A DIMACS max-flow problem; capacities may be real")->required();
}

void declare(App& app, CompareArguments& compare) {
  introduce(app, "Compare ARC with other methods on your table or graphs",
            {"arcut compare songs.csv --labels 5-last --folds 3",
             "arcut compare songs.csv --labels 5-last --test more-songs.csv --methods ml-knn,arc",
             "arcut compare graphs.json --flip 0.2"});
  add_path(app, "DATA", compare.data.path, "A table with no blank labels, or a JSON file of graphs")
      ->required();
  add_path(app, "--test", compare.test, "Test on these examples, in place of cross-validation");
  declare(app, compare.comparison);
  add_value(app, "--given", compare.comparison.given,
            "Make this share of each example's labels known, in training and in testing, and evaluate the "
            "rest. Only structured-svm and ARC with edges can use them",
            option_info("given").range);
  add_value(app, "--flip", compare.comparison.flip,
            "Make each training label wrong with this chance. It adds arc-plain, which is ARC with "
            "--label-noise 0. arc is told the rate on a table, and must find it on graphs",
            {0, 0.5, /*below=*/true});
  declare(app, compare.data.columns);
  declare(app, compare.data.read);
}

void declare(App& app, Table1Arguments& table) {
  introduce(app, "Reproduce the paper's Table 1 on UCI's data sets",
            {"arcut table1 uci", "arcut table1 uci --sets spect --splits 2"});
  add_path(app, "FOLDER", table.folder, "A folder of UCI's files under their own names, or datasets/bundled")
      ->required();
  add_words(app, "--sets", table.sets, "Some of pima, wisconsin, gisette and spect [all]");
  add_value(app, "--splits", table.splits, "How many random splits to make, each of the paper's sizes",
            {1, 1000});
  add_value(app, "--seed", table.seed, "The random seed of the first split");
}

void declare(App& app, Table2Arguments& table) {
  introduce(app, "Reproduce the paper's Table 2 on Mulan's data sets",
            {"arcut table2 mulan", "arcut table2 mulan --sets flags,emotions --folds 3"});
  add_path(app, "FOLDER", table.folder, "A folder of ARFF and XML files, as datasets/download.sh leaves them")
      ->required();
  add_words(app, "--sets", table.sets, "Some of the paper's nine data sets, by Mulan's names [all]");
  declare(app, table.comparison);
}

void declare(App& app, ConjectureArguments& conjecture) {
  introduce(app, "Test the paper's conjecture that approximate cuts hurt ARC less than the SVM",
            {"arcut conjecture --repeats 2 --side 4 --pictures 5"});
  paper::WeakReplyOptions& options = conjecture.options;
  add_value(app, "--repeats", conjecture.repeats,
            "How often to repeat the experiment, each time with new pictures", {2, 1000});
  add_value(app, "--pictures", options.pictures, "How many pictures to train on", {1, 1000});
  add_value(app, "--side", options.side, "The width and height of a picture, in pixels", {2, 16});
  add_value(app, "--colours", options.colours, "How many colours, or classes, the pictures have", {3, 16});
  add_value(app, "--noise", options.noise, "The standard deviation of the noise on each feature", {0, 100});
  add_value(app, "--seed", conjecture.seed, "The random seed of the first repeat");
}

template <class Arguments>
void add_command(App& program, const std::string& name, CommonOptions& common) {
  App& app = *program.add_subcommand(name)->group("Commands");
  const auto arguments = std::make_shared<Arguments>();
  declare(app, *arguments);
  declare(app, common);
  app.callback([&app, &common, arguments] {
    for (const CLI::Option* option : app.parse_order()) common.typed.push_back(option->get_name());
    Context context(common);
    context.print(run(context, *arguments));
  });
}

// Parses the arguments and runs the subcommand that they name, or prints help. Throws UsageError or Error.
void run_command_line(int argc, const char* const* argv) {
  App app("", "arcut");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "arcut " ARCUT_VERSION, "Print the version");
  app.require_subcommand(1);

  CommonOptions common;
  add_command<TrainArguments>(app, "train", common);
  add_command<PredictArguments>(app, "predict", common);
  add_command<EvalArguments>(app, "eval", common);
  add_command<CvArguments>(app, "cv", common);
  add_command<InspectArguments>(app, "inspect", common);
  add_command<FillArguments>(app, "fill", common);
  add_command<SegmentArguments>(app, "segment", common);
  add_command<TrainSegmentArguments>(app, "train-segment", common);
  add_command<GameArguments>(app, "game", common);
  add_command<CutArguments>(app, "cut", common);
  add_command<MaxflowArguments>(app, "maxflow", common);
  add_command<CompareArguments>(app, "compare", common);
  add_command<Table1Arguments>(app, "table1", common);
  add_command<Table2Arguments>(app, "table2", common);
  add_command<ConjectureArguments>(app, "conjecture", common);
  introduce(app,
            "Adversarial Robust Cuts: learns to label the nodes of a graph.\n"
            "Defaults stand in [brackets]. A file named - is standard input or output.\n"
            "The exit status is 0 when done, 1 for bad input or a failure, and 2 for bad usage.",
            {"arcut train songs.csv --labels happy,calm -o model.json",
             "arcut predict model.json new-songs.csv -o moods.csv", "arcut train --help"});

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    OutputFile("-").write(std::string(version.what()) + "\n");
  } catch (const CLI::CallForHelp&) {
    OutputFile("-").write(app.help());
  } catch (const CLI::ParseError& error) {
    for (const App* chosen : app.get_subcommands())
      throw UsageError(error.what() + ("; see arcut " + chosen->get_name() + " --help"));
    std::vector<std::string> names;
    for (const App* command : app.get_subcommands(nullptr)) names.push_back(command->get_name());
    throw UsageError("start with a command: " + join(names, ", ") + "; see arcut --help");
  }
}

}  // namespace
}  // namespace arcut::cli

int main(int argc, char** argv) {
  using namespace arcut::cli;
  constexpr int kFailure = 1;
  constexpr int kBadUsage = 2;
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // a limit on file size then fails like a full disk
  try {
    run_command_line(argc, argv);
    return 0;
  } catch (const UsageError& error) {
    print_error(error.what());
    return kBadUsage;
  } catch (const std::bad_alloc&) {
    print_error("there is not enough memory for this input");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return kFailure;
}
