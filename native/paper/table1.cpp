#include <algorithm>
#include <cmath>
#include <filesystem>

#include "arcut/error.hpp"
#include "commands.hpp"
#include "paper/semi_supervised.hpp"
#include "paper/sets.hpp"

namespace arcut::cli {
namespace {

namespace fs = std::filesystem;
using paper::SplitFigures;

// One way that a set is saved: files that follow each other, and their columns.
struct Source {
  std::vector<std::string> files;
  ColumnChoice columns{{"last"}};
};

struct PaperSet {
  std::vector<Source> sources;
  std::size_t train;
  std::size_t test;
  std::vector<double> figures;  // the first of kFigures
};

// Table 1 of Behpour, Xing and Ziebart (AAAI 2018).
Names<PaperSet> published() {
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

struct Figure {
  const char* key;
  const char* title;
  double SplitFigures::*value;
};

constexpr std::array<Figure, 10> kFigures{{
    {"ssvm_train_hinge", "SSVM hinge, training", &SplitFigures::ssvm_train_hinge},
    {"ssvm_test_hinge", "SSVM hinge, test", &SplitFigures::ssvm_test_hinge},
    {"ssvm_hamming", "SSVM loss", &SplitFigures::ssvm_hamming},
    {"cuts", "Double-oracle cuts", &SplitFigures::cuts},
    {"arc_train_value", "ARC value, training", &SplitFigures::arc_train_value},
    {"arc_test_value", "ARC value, test", &SplitFigures::arc_test_value},
    {"arc_hamming", "ARC loss", &SplitFigures::arc_hamming},
    {"fill_hamming", "arcut fill loss", &SplitFigures::fill_hamming},
    {"mincut_hamming", "Blum-Chawla mincut loss", &SplitFigures::mincut_hamming},
    {"constant_hamming", "Constant predictor loss", &SplitFigures::constant_hamming},
}};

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
  for (std::size_t k = 0; k < kFigures.size(); ++k) {
    std::vector<double> values;
    for (const SplitFigures& split : splits) values.push_back(split.*kFigures[k].value);
    const Spread spread = Spread::of(values);
    const bool stated = k < paper.figures.size();
    report.json[kFigures[k].key] = {{"mean", spread.mean},
                                    {"deviation", spread.deviation},
                                    {"paper", stated ? Json(paper.figures[k]) : Json()}};
    table.add({kFigures[k].title, spread.text(), stated ? brief(paper.figures[k]) : ""});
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

}  // namespace

void run(Context& context, const Table1Arguments& arguments) {
  if (!fs::is_directory(arguments.folder)) throw Error(arguments.folder + " is not a folder");
  report_sets(
      context, {{"splits", arguments.splits}}, arguments.sets, published(),
      [&](const std::string& name, const auto& paper) { return run_set(context, arguments, name, paper); });
}

}  // namespace arcut::cli
