#include <filesystem>

#include "arcut/error.hpp"
#include "commands.hpp"
#include "comparison_report.hpp"
#include "paper/sets.hpp"

namespace arcut::cli {
namespace {

namespace fs = std::filesystem;
using paper::Method;

// Table 2 of Behpour, Xing and Ziebart (AAAI 2018).
Names<PaperFigures> published() {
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
  const ComparisonOptions& options = arguments.comparison;
  Report report = options.run(context, name, data, make_folds(data, options.folds, options.seed), &paper);
  report.json["run"] = true;
  return report;
}

}  // namespace

void run(Context& context, const Table2Arguments& arguments) {
  if (!fs::is_directory(arguments.folder))
    throw Error(arguments.folder + " is not a folder; datasets/download.sh makes one");
  report_sets(
      context, {{"folds", arguments.comparison.folds}}, arguments.sets, published(),
      [&](const std::string& name, const auto& paper) { return run_set(context, arguments, name, paper); });
}

}  // namespace arcut::cli
