#include <algorithm>

#include "arcut/error.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

using paper::ComparisonOptions;
using paper::Method;

std::vector<Method> methods_of(const ComparisonOptions& options, bool on_graphs) {
  for (const Method method : options.methods) {
    if (on_graphs && !paper::takes_graphs(method))
      throw UsageError(std::string(name_of(method)) + " applies to tables, not to graphs");
  }
  if (!options.methods.empty()) return options.methods;
  std::vector<Method> all;
  for (std::size_t k = 0; k < names_of(Method()).size(); ++k) {
    const auto method = static_cast<Method>(k);
    if (on_graphs && !paper::takes_graphs(method)) continue;
    if (method != Method::kPlainArc || options.flip > 0) all.push_back(method);
  }
  return all;
}

template <class Data>
paper::Comparison run_methods(Context& context, ComparisonOptions options, const Data& data,
                              const std::vector<Fold>& splits, const std::string& activity) {
  ProgressBar bar = context.progress_bar();
  options.methods = methods_of(options, /*on_graphs=*/!std::is_same_v<Data, Dataset>);
  options.parallel = context.parallel();
  options.progress = [&](double fraction) { bar.show(fraction, activity); };
  return paper::compare_methods(data, splits, options);
}

Report describe_losses(const paper::MethodResult& result) {
  std::vector<double> losses;
  std::vector<double> class_errors;
  for (const paper::FoldScore& fold : result.folds) {
    losses.push_back(fold.loss());
    if (fold.class_error) class_errors.push_back(*fold.class_error);
  }
  const Spread spread = Spread::of(losses);
  Json json = {{"hamming", spread.mean},
               {"hamming_deviation", spread.deviation},
               {"folds", losses},
               {"converged", result.unconverged == 0},
               {"seconds", result.seconds}};
  if (!class_errors.empty()) json["error"] = Spread::of(class_errors).mean;
  if (!result.label_noise.empty()) json["label_noise"] = Spread::of(result.label_noise).mean;
  return {std::move(json), losses.size() > 1 ? spread.text() : fixed(spread.mean)};
}

Report describe_difference(const paper::MethodResult& result, const paper::MethodResult* arc) {
  if (arc == nullptr || result.method == Method::kArc) return {Json::object(), ""};
  const auto [mean, standard_error] = paper::paired_difference(result, *arc);
  return {{{"difference", mean}, {"standard_error", json_of(standard_error)}},
          (mean < 0 ? "" : "+") + fixed(mean) + (standard_error ? " ± " + fixed(*standard_error) : "")};
}

void add_methods(Report& report, const std::vector<paper::MethodResult>& results, const PaperFigures* paper) {
  const auto found = std::find_if(results.begin(), results.end(), [](const paper::MethodResult& result) {
    return result.method == Method::kArc;
  });
  const paper::MethodResult* arc = found == results.end() ? nullptr : &*found;
  const bool is_paired = arc != nullptr && results.size() > 1;
  TextTable table("lllr");
  table.add({"Method", "Wrong answers", is_paired ? "Minus ARC ± s.e." : "", "Seconds",
             paper != nullptr ? "Paper" : ""});
  for (const paper::MethodResult& result : results) {
    const std::string name(name_of(result.method));
    if (result.unconverged > 0) warn(name + " has not converged on " + count_of(result.unconverged, "fold"));
    const Report losses = describe_losses(result);
    const Report difference = describe_difference(result, arc);
    Json& entry = report.json["methods"][name] = losses.json;
    entry.update(difference.json);
    const bool published = paper != nullptr && paper->losses.contains(result.method);
    if (published) entry["paper"] = paper->losses.at(result.method);
    table.add({name, losses.text, difference.text, fixed(result.seconds, 1),
               published ? fixed(paper->losses.at(result.method), 3) : ""});
  }
  report.text += table.text();
  const double rate = arc != nullptr ? Spread::of(arc->label_noise).mean : 0;
  if (rate > 0) report.text += "ARC takes " + fixed(100 * rate, 1) + "% of the training labels to be wrong\n";
}

void add_cuts(Report& report, const paper::OracleCounts& oracle, const PaperFigures* paper) {
  if (oracle.games == 0) return;
  const double cuts = static_cast<double>(oracle.cuts) / static_cast<double>(oracle.games);
  Json& entry = report.json["double_oracle"] = json_of(oracle);
  entry["cuts"] = cuts;
  if (paper != nullptr) entry["paper"] = paper->cuts;
  report.text +=
      "Double oracle takes " + fixed(cuts, 1) + " cuts a game" +
      (paper != nullptr ? " (paper: " + fixed(paper->cuts, 1) + ")" : "") + ", over " +
      count_of(oracle.games, "test row") +
      (oracle.unfinished > 0 ? "; " + std::to_string(oracle.unfinished) + " met the round limit\n" : "\n");
}

// One fold, which tests on what follows the training examples.
std::vector<Fold> split_at(std::size_t training, std::size_t all) {
  Fold fold;
  for (std::size_t k = 0; k < all; ++k) (k < training ? fold.train : fold.test).push_back(k);
  return {fold};
}

Report compare(Context& context, const CompareArguments& arguments, Dataset data) {
  const ComparisonOptions& options = arguments.comparison;
  const std::string name = display_name(arguments.data.path);
  if (arguments.test.empty())
    return compare_on_table(context, options, name, data, make_folds(data, options.folds, options.seed),
                            nullptr);
  const std::size_t training = data.features.rows;
  const Dataset test = TableInput{arguments.test, arguments.data.read}.matching_table(context, data.schema);
  data = paper::concatenate(std::move(data), test);
  return compare_on_table(context, options, name, data, split_at(training, data.features.rows), nullptr);
}

Report compare(Context& context, const CompareArguments& arguments, GraphExamples examples) {
  const ComparisonOptions& options = arguments.comparison;
  const std::string name = display_name(arguments.data.path);
  const std::size_t training = examples.size();
  std::vector<Fold> splits;
  if (arguments.test.empty()) {
    if (training == 1) throw Error(name + " has one graph; name others to score on with --test");
    const std::size_t folds = context.typed("--folds") ? options.folds : std::min(options.folds, training);
    splits = make_folds(examples, folds, options.seed);
  } else {
    for (GraphExample& example : TableInput{arguments.test}.graphs(context))
      examples.push_back(std::move(example));
    splits = split_at(training, examples.size());
  }
  Report report{
      {{"name", name}, {"examples", examples.size()}, {"given", options.given}, {"flip", options.flip}},
      printable(name) + ": " + count_of(examples.size(), "graph") + "\n"};
  add_methods(report, run_methods(context, options, examples, splits, "comparing").results, nullptr);
  return report;
}

}  // namespace

Report compare_on_table(Context& context, const ComparisonOptions& options, const std::string& name,
                        const Dataset& data, const std::vector<Fold>& splits, const PaperFigures* paper) {
  const paper::Comparison comparison =
      run_methods(context, options, data, splits, paper != nullptr ? name : "comparing");
  Report report{{{"name", name},
                 {"examples", data.features.rows},
                 {"feature_count", data.features.columns},
                 {"label_count", data.labels.columns},
                 {"given", options.given},
                 {"flip", options.flip}},
                printable(name) + ": " + count_of(data.features.rows, "row") + ", " +
                    count_of(data.features.columns, "feature") + ", " +
                    count_of(data.labels.columns, "label") + "\n"};
  add_methods(report, comparison.results, paper);
  add_cuts(report, comparison.oracle, paper);
  return report;
}

Report run(Context& context, const CompareArguments& arguments) {
  if (!arguments.test.empty()) context.refuse({"--folds"}, "and --test exclude each other");
  return std::visit([&](auto examples) { return compare(context, arguments, std::move(examples)); },
                    arguments.data.training_examples(context));
}

}  // namespace arcut::cli
