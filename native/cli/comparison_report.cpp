#include "comparison_report.hpp"

#include "table_input.hpp"

namespace arcut::cli {
namespace {

using paper::Method;

void add_methods(Report& report, const std::vector<paper::MethodResult>& results, const PaperFigures* paper) {
  TextTable table("llr");
  table.add({"Method", "Hamming loss", "Seconds", paper != nullptr ? "Paper" : ""});
  for (const paper::MethodResult& result : results) {
    const std::string name(name_of(result.method));
    if (result.unconverged > 0) warn(name + " has not converged on " + count_of(result.unconverged, "fold"));
    const Spread spread = Spread::of(result.losses);
    Json& entry = report.json["methods"][name] = {{"hamming", spread.mean},
                                                  {"hamming_deviation", spread.deviation},
                                                  {"folds", result.losses},
                                                  {"converged", result.unconverged == 0},
                                                  {"seconds", result.seconds}};
    const bool published = paper != nullptr && paper->losses.contains(result.method);
    if (published) entry["paper"] = paper->losses.at(result.method);
    table.add({name, result.losses.size() > 1 ? spread.text() : fixed(spread.mean), fixed(result.seconds, 1),
               published ? fixed(paper->losses.at(result.method), 3) : ""});
  }
  report.text += table.text();
}

void add_cuts(Report& report, const paper::OracleCounts& oracle, const PaperFigures* paper) {
  if (oracle.games == 0) return;
  const double cuts = static_cast<double>(oracle.cuts) / static_cast<double>(oracle.games);
  Json& entry = report.json["double_oracle"] = {
      {"cuts", cuts}, {"games", oracle.games}, {"unfinished", oracle.unfinished}};
  if (paper != nullptr) entry["paper"] = paper->cuts;
  report.text +=
      "Double oracle takes " + fixed(cuts, 1) + " cuts a game" +
      (paper != nullptr ? " (paper: " + fixed(paper->cuts, 1) + ")" : "") + ", over " +
      count_of(oracle.games, "test row") +
      (oracle.unfinished > 0 ? "; " + std::to_string(oracle.unfinished) + " met the round limit\n" : "\n");
}

}  // namespace

Report ComparisonOptions::run(Context& context, const std::string& name, const Dataset& data,
                              const std::vector<Fold>& splits, const PaperFigures* paper) const {
  std::vector<Method> chosen = methods;
  for (std::size_t k = 0; methods.empty() && k < names_of(Method()).size(); ++k)
    chosen.push_back(static_cast<Method>(k));
  MultiLabelOptions options;
  options.seed = seed;
  options.parallel = context.parallel();
  const paper::Comparison comparison = [&] {
    ProgressBar bar = context.progress_bar();
    const std::string activity = paper != nullptr ? name : "comparing";
    return paper::compare_methods(data, splits, chosen, options,
                                  [&](double fraction) { bar.show(fraction, activity); });
  }();

  Report report{{{"name", name},
                 {"examples", data.features.rows},
                 {"feature_count", data.features.columns},
                 {"label_count", data.labels.columns}},
                printable(name) + ": " + count_of(data.features.rows, "row") + ", " +
                    count_of(data.features.columns, "feature") + ", " +
                    count_of(data.labels.columns, "label") + "\n"};
  add_methods(report, comparison.results, paper);
  add_cuts(report, comparison.oracle, paper);
  return report;
}

}  // namespace arcut::cli
