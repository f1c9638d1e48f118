// How a model's answers compare with the labels: its scores, and the labels that it doubts.
#include <algorithm>
#include <cmath>

#include "reports.hpp"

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

std::string targets_text(const Evaluation& evaluation) {
  std::string text;
  for (const TargetScore& target : evaluation.targets) {
    // Among many two-valued labels, the table by label says the same in less room.
    if (target.scored == 0 || (target.classes.size() == 2 && evaluation.labels.size() > 1)) continue;
    text += printable(target.name) + ": wrong on " + fixed(target.error) + " of " +
            std::to_string(target.scored) + "; the commonest class is wrong on " +
            fixed(target.constant_error) + "\n\n" + confusion_text(target);
  }
  return text;
}

std::string labels_text(const std::vector<LabelScore>& labels) {
  TextTable table("lr");
  table.add({"Label", "True", "Predicted", "Hamming", "Precision", "Recall", "F1", "AUC"});
  for (const LabelScore& label : labels) {
    if (label.scored == 0) continue;
    const auto share = [](bool defined, double value) { return defined ? fixed(value, 3) : "-"; };
    table.add({shown_name(label.name, label.positive), std::to_string(label.positives),
               std::to_string(label.predicted), fixed(label.hamming),
               share(label.predicted > 0, label.precision), share(label.positives > 0, label.recall),
               share(label.positives + label.predicted > 0, label.f1),
               share(label.auc.has_value(), label.auc.value_or(0))});
  }
  return table.text();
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
  std::vector<std::string> never;
  for (const LabelScore& label : evaluation.labels) {
    if (label.scored > 0 && label.predicted == 0) never.push_back(label.name);
  }
  std::string text = targets_text(evaluation) + labels_text(evaluation.labels) + "\n";
  if (!never.empty()) {
    const auto has_rivals = [](const TargetScore& target) { return target.classes.size() > 2; };
    const bool costs_help = std::none_of(evaluation.targets.begin(), evaluation.targets.end(), has_rivals);
    text += "Never predicted: " + some_of(never) + ".\n" +
            (costs_help ? "Training with a higher --miss-cost finds more of a rare label.\n\n" : "\n");
  }
  Json json = json_of(evaluation);
  json["never_predicted"] = never;
  for (Json& label : json["labels"]) {
    if (label["positive"].get<std::string>().empty()) label["positive"] = nullptr;
  }
  return {json, text + totals_text(evaluation)};
}

void add_doubts(Report& report, std::vector<Doubt> doubts, bool of_graphs) {
  TextTable table(of_graphs ? "r" : "rlllr");
  table.add({of_graphs ? "Example" : "Row", of_graphs ? "Node" : "Label", "Recorded", "Answer", "Margin"});
  Json& entries = report.json["doubts"] = Json::array();
  for (Doubt& doubt : doubts) {
    auto& [row, label, recorded, answer, margin] = doubt;
    row += of_graphs ? 0 : 1;  // a table's rows count from 1
    table.add({std::to_string(row), label, recorded, answer, fixed(margin, 3)});
    entries.push_back(of_graphs ? Json{{"example", row},
                                       {"node", std::stoi(label)},
                                       {"recorded", std::stoi(recorded)},
                                       {"answer", std::stoi(answer)},
                                       {"margin", margin}}
                                : json_of(doubt));
  }
  report.text += doubts.empty() ? "\nThe model agrees with every label.\n"
                                : "\nThe labels most in doubt:\n" + table.text();
}

}  // namespace arcut::cli
