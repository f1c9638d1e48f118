#include "evaluation_report.hpp"

#include <algorithm>
#include <cmath>

#include "text.hpp"

namespace arcut::cli {
namespace {

constexpr std::size_t kMostShownClasses = 40;  // a wider matrix fits no screen

std::string confusion_text(const TargetScore& target) {
  if (target.classes.size() > kMostShownClasses) return "";
  TextTable table("lr");
  std::vector<std::string> heading = target.classes;
  heading.insert(heading.begin(), "True \\ predicted");
  table.add(std::move(heading));
  for (std::size_t truth = 0; truth < target.confusion.rows; ++truth) {
    std::vector<std::string> row{target.classes[truth]};
    for (const std::uint32_t count : target.confusion.row(truth)) row.push_back(std::to_string(count));
    table.add(std::move(row));
  }
  return table.text() + "\n";
}

Report describe_targets(const Evaluation& evaluation) {
  Report report{Json::array(), ""};
  for (const TargetScore& target : evaluation.targets) {
    Json confusion = Json::array();
    for (std::size_t truth = 0; truth < target.confusion.rows; ++truth) {
      const auto row = target.confusion.row(truth);
      confusion.push_back(std::vector(row.begin(), row.end()));
    }
    report.json.push_back({{"name", target.name},
                           {"classes", target.classes},
                           {"scored", target.scored},
                           {"error", target.error},
                           {"constant_error", target.constant_error},
                           {"confusion", std::move(confusion)}});
    // Among many two-valued labels, the table by label says the same in less room.
    if (target.scored == 0 || (target.classes.size() == 2 && evaluation.labels.size() > 1)) continue;
    report.text += printable(target.name) + ": wrong on " + fixed(target.error) + " of " +
                   std::to_string(target.scored) + "; the commonest class is wrong on " +
                   fixed(target.constant_error) + "\n\n" + confusion_text(target);
  }
  return report;
}

Report describe_labels(const std::vector<LabelScore>& labels) {
  Json json = Json::array();
  TextTable table("lr");
  table.add({"Label", "True", "Predicted", "Hamming", "Precision", "Recall", "F1", "AUC"});
  for (const LabelScore& label : labels) {
    json.push_back({{"name", label.name},
                    {"positive", label.positive.empty() ? Json() : Json(label.positive)},
                    {"scored", label.scored},
                    {"positives", label.positives},
                    {"predicted", label.predicted},
                    {"hamming", label.hamming},
                    {"precision", label.precision},
                    {"recall", label.recall},
                    {"f1", label.f1},
                    {"auc", label.auc ? Json(*label.auc) : Json()}});
    if (label.scored == 0) continue;
    const auto share = [](bool defined, double value) { return defined ? fixed(value, 3) : "-"; };
    table.add({shown_name(label.name, label.positive), std::to_string(label.positives),
               std::to_string(label.predicted), fixed(label.hamming),
               share(label.predicted > 0, label.precision), share(label.positives > 0, label.recall),
               share(label.positives + label.predicted > 0, label.f1),
               share(label.auc.has_value(), label.auc.value_or(0))});
  }
  return {std::move(json), table.text()};
}

std::string totals_text(const Evaluation& scores) {
  const bool costed = std::abs(scores.expected_cost - scores.expected_hamming) > 1e-12;
  const std::string bound = "bound " + fixed(scores.bound);
  TextTable lines("l");
  lines.add({"Hamming loss", fixed(scores.hamming), "constant predictor " + fixed(scores.constant_hamming)});
  if (!std::isnan(scores.bound))
    lines.add({"Expected loss", fixed(scores.expected_hamming), costed ? "" : bound});
  if (costed) lines.add({"Expected cost", fixed(scores.expected_cost), bound});
  if (scores.brier) lines.add({"Brier score", fixed(*scores.brier)});
  lines.add({"Subset accuracy", fixed(scores.subset_accuracy)});
  lines.add({"Micro F1", fixed(scores.micro_f1)});
  lines.add({"Macro F1", fixed(scores.macro_f1)});
  return count_of(scores.examples, "example") + ", " + count_of(scores.scored, "answer") + " scored\n" +
         lines.text();
}

}  // namespace

Report describe(const Evaluation& evaluation) {
  const Report labels = describe_labels(evaluation.labels);
  std::vector<std::string> never;
  for (const LabelScore& label : evaluation.labels) {
    if (label.scored > 0 && label.predicted == 0) never.push_back(label.name);
  }
  const Report targets = describe_targets(evaluation);
  std::string text = targets.text + labels.text + "\n";
  if (!never.empty()) {
    const auto has_rivals = [](const TargetScore& target) { return target.classes.size() > 2; };
    const bool costs_help = std::none_of(evaluation.targets.begin(), evaluation.targets.end(), has_rivals);
    text += "Never predicted: " + some_of(never) + ".\n" +
            (costs_help ? "Training with a higher --miss-cost finds more of a rare label.\n\n" : "\n");
  }
  const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  return {{{"examples", evaluation.examples},
           {"scored", evaluation.scored},
           {"error", or_null(evaluation.error)},
           {"constant_error", or_null(evaluation.constant_error)},
           {"hamming", evaluation.hamming},
           {"constant_hamming", evaluation.constant_hamming},
           {"expected_hamming", evaluation.expected_hamming},
           {"expected_cost", evaluation.expected_cost},
           {"bound", evaluation.bound},
           {"brier", or_null(evaluation.brier)},
           {"subset_accuracy", evaluation.subset_accuracy},
           {"micro_f1", evaluation.micro_f1},
           {"macro_f1", evaluation.macro_f1},
           {"never_predicted", never},
           {"targets", targets.json},
           {"labels", labels.json}},
          text + totals_text(evaluation)};
}

}  // namespace arcut::cli
