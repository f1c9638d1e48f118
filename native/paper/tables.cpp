// The subcommands table1 and table2, which print our figures beside the paper's.
#include <algorithm>
#include <cmath>
#include <filesystem>

#include "arcut/error.hpp"
#include "commands.hpp"
#include "paper/semi_supervised.hpp"

namespace arcut::cli {
namespace {

namespace fs = std::filesystem;
using paper::Method;
using paper::SplitFigures;

template <class Set>
using NamedSets = std::vector<std::pair<std::string, Set>>;

// Reports run_set(name, set) for each chosen set, or for all, after the keys of `json`.
template <class Set, class RunSet>
Report report_sets(Json json, const std::vector<std::string>& chosen, const NamedSets<Set>& known,
                   const RunSet& run_set) {
  std::vector<std::string> names;
  for (const auto& [name, set] : known) names.push_back(name);
  std::vector<std::size_t> places = indices_below(chosen.empty() ? known.size() : 0);
  for (const std::string& name : chosen) places.push_back(find_word(name, names, "--sets "));
  std::vector<std::string> texts;
  for (const std::size_t place : places) {
    const Report report = run_set(known[place].first, known[place].second);
    json["sets"].push_back(report.json);
    texts.push_back(report.text);
  }
  return {json, join(texts, "\n")};
}

// One way that a set is saved: files that follow each other, and their columns.
struct Source {
  std::vector<std::string> files;
  ColumnChoice columns{{"last"}};
};

struct PaperSet {
  std::vector<Source> sources;
  std::size_t train;
  std::size_t test;
  std::vector<double> figures;  // as published, in the order of SplitFigures
};

// Table 1 of Behpour, Xing and Ziebart (AAAI 2018).
NamedSets<PaperSet> published_table1() {
  return {
      {"pima",
       {{{{"pima-indians-diabetes.csv"}}, {{"pima-indians-diabetes.data"}}, {{"pima.csv"}}},
        600,
        168,
        {1.27, 1.22, .37, 9, .39, .35, .31}}},
      {"wisconsin",
       {{{{"breast-cancer-wisconsin.data"}, {{"last"}, {"1"}}}, {{"wisconsin.csv"}}},
        500,
        183,
        {.44, .58, .12, 8, .42, .23, .10}}},
      {"gisette",
       {{{{"gisette.csv"}}, {{"gisette-excerpt.csv"}}}, 800, 200, {1.26, .54, .21, 17, .45, .29, .16}}},
      {"spect", {{{{"SPECT.test", "SPECT.train"}, {{"1"}}}}, 187, 80, {1.30, 1.28, .29, 10, .38, .34, .26}}}};
}

// The paper's sizes count only complete rows.
Dataset read_complete_rows(Context& context, const fs::path& folder, const Source& source) {
  std::string text;
  for (const std::string& file : source.files) text += context.read_text((folder / file).string()) + "\n";
  Notes notes;
  const Dataset data =
      training_data(read_table(std::move(text), (folder / source.files[0]).string()), source.columns, notes);
  if (data.labels.columns != 1) throw Error(source.files[0] + " must have two classes");
  std::vector<std::size_t> rows = indices_below(data.labels.rows);
  std::erase_if(rows, [&](std::size_t row) {
    const FeatureRow x = data.features.row(row);
    return data.labels(row, 0) == kUnknown ||
           std::any_of(x.values, x.values + x.size, [](float value) { return std::isnan(value); });
  });
  return data.select(rows);
}

Report describe_splits(const std::vector<SplitFigures>& splits, const PaperSet& paper) {
  Report report;
  TextTable table("lr");
  table.add({"", "Measured", "Paper"});
  for (std::size_t k = 0; k < splits.front().figures.size(); ++k) {
    const paper::Figure& figure = splits.front().figures[k];
    std::vector<double> values;
    for (const SplitFigures& split : splits) values.push_back(split.figures[k].value);
    const Spread spread = Spread::of(values);
    const bool stated = k < paper.figures.size();
    report.json[figure.key] = {{"mean", spread.mean},
                               {"deviation", spread.deviation},
                               {"paper", stated ? Json(paper.figures[k]) : Json()}};
    table.add({figure.title, spread.text(), stated ? brief(paper.figures[k]) : ""});
  }
  const auto unclosed = static_cast<std::size_t>(std::count_if(
      splits.begin(), splits.end(), [](const SplitFigures& split) { return !split.oracle_closed; }));
  report.json["unclosed_games"] = unclosed;
  report.text = table.text();
  if (unclosed > 0)
    report.text += "Double oracle met its round limit in " + count_of(unclosed, "split") + ".\n";
  return report;
}

Report run_set(Context& context, const Table1Arguments& arguments, const std::string& name,
               const PaperSet& paper) {
  const auto source = std::find_if(paper.sources.begin(), paper.sources.end(), [&](const Source& tried) {
    return fs::exists(fs::path(arguments.folder) / tried.files[0]);
  });
  if (source == paper.sources.end()) {
    return {{{"name", name}, {"run", false}},
            name + ": not run; found no " + paper.sources[0].files[0] + "\n"};
  }
  const Dataset data = read_complete_rows(context, arguments.folder, *source);
  const std::size_t rows = std::min(data.labels.rows, paper.train + paper.test);
  const std::size_t train = rows * paper.train / (paper.train + paper.test);

  std::vector<SplitFigures> splits(arguments.splits);
  ProgressBar bar = context.progress_bar();
  for (std::size_t split = 0; split < splits.size(); ++split) {
    bar.show(static_cast<double>(split) / static_cast<double>(splits.size()), name);
    splits[split] = paper::run_split(data, train, rows - train, arguments.seed + split, context.parallel());
  }
  Report report = describe_splits(splits, paper);
  report.json.update({{"name", name}, {"run", true}, {"train", train}, {"test", rows - train}});
  report.text = name + ": " + std::to_string(train) + " training and " + count_of(rows - train, "test row") +
                (train == paper.train ? "" : " (fewer than the paper's)") + ", " +
                count_of(splits.size(), "split") + "\n" + report.text;
  return report;
}

// Table 2 of Behpour, Xing and Ziebart (AAAI 2018).
NamedSets<PaperFigures> published_table2() {
  const auto row = [](double relevance, double knn, double rank, double arc, double cuts) {
    return PaperFigures{{{Method::kBinaryRelevance, relevance},
                         {Method::kMlKnn, knn},
                         {Method::kRankSvm, rank},
                         {Method::kArc, arc}},
                        cuts};
  };
  return {{"bibtex", row(.015, .017, .120, .015, 20.8)},   {"bookmarks", row(.238, .149, .176, .141, 19.3)},
          {"birds", row(.156, .063, .124, .062, 7.4)},     {"cal500", row(.159, .113, .124, .102, 14.9)},
          {"emotions", row(.261, .198, .183, .174, 13.7)}, {"flags", row(.271, .236, .234, .212, 18.5)},
          {"scene", row(.139, .144, .241, .110, 12.1)},    {"yeast", row(.238, .195, .210, .186, 11.6)},
          {"nus-wide", row(.120, .028, .102, .020, 14.5)}};
}

// NAME.arff, or NAME-train.arff with NAME-test.arff; none if the set is absent.
std::vector<std::string> files_of(const fs::path& folder, const std::string& name) {
  const auto path = [&](const char* ending) { return (folder / (name + ending)).string(); };
  if (fs::exists(path(".arff"))) return {path(".arff")};
  if (fs::exists(path("-train.arff")) && fs::exists(path("-test.arff")))
    return {path("-train.arff"), path("-test.arff")};
  return {};
}

Report run_set(Context& context, const Table2Arguments& arguments, const std::string& name,
               const PaperFigures& paper) {
  const std::vector<std::string> files = files_of(arguments.folder, name);
  if (files.empty()) {
    return {{{"name", name}, {"run", false}},
            name + ": not run; found neither " + name + ".arff nor " + name + "-train.arff with " + name +
                "-test.arff\n"};
  }
  Dataset data = TableInput{files[0]}.training_table(context);
  if (files.size() > 1) {
    const Dataset rest = TableInput{files[1]}.matching_table(context, data.schema);
    data = paper::concatenate(std::move(data), rest);
  }
  const paper::ComparisonOptions& options = arguments.comparison;
  Report report =
      compare_on_table(context, options, name, data, make_folds(data, options.folds, options.seed), &paper);
  report.json["run"] = true;
  return report;
}

}  // namespace

Report run(Context& context, const Table1Arguments& arguments) {
  if (!fs::is_directory(arguments.folder)) throw Error(arguments.folder + " is not a folder");
  return report_sets(
      {{"splits", arguments.splits}}, arguments.sets, published_table1(),
      [&](const std::string& name, const auto& paper) { return run_set(context, arguments, name, paper); });
}

Report run(Context& context, const Table2Arguments& arguments) {
  if (!fs::is_directory(arguments.folder))
    throw Error(arguments.folder + " is not a folder; datasets/download.sh makes one");
  return report_sets(
      {{"folds", arguments.comparison.folds}}, arguments.sets, published_table2(),
      [&](const std::string& name, const auto& paper) { return run_set(context, arguments, name, paper); });
}

}  // namespace arcut::cli
