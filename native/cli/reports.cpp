#include "reports.hpp"

#include <algorithm>
#include <cmath>

#include "names.hpp"
#include "text.hpp"

namespace arcut::cli {
namespace {

// Adds what both kinds of model have, below their own lines.
template <class AnyModel>
Report finish(const AnyModel& model, Json json, TextTable& lines) {
  const Report convergence = describe(model.convergence);
  json["loss"] = name_of(loss_names(), model.loss);
  json["miss_cost"] = model.costs.miss;
  json.update(convergence.json);
  lines.add({"Loss", name_of(loss_names(), model.loss) +
                         (model.costs.miss == 1 ? "" : ", a miss costs " + brief(model.costs.miss))});
  lines.add({"Training", convergence.text});
  return {std::move(json), lines.text()};
}

Report describe_labels(const std::vector<LabelScore>& labels) {
  Json json = Json::array();
  TextTable table("lr");
  table.add({"Label", "True", "Predicted", "Hamming", "Precision", "Recall", "F1", "AUC"});
  for (const LabelScore& label : labels) {
    json.push_back({{"name", label.name},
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
    table.add({label.name, std::to_string(label.positives), std::to_string(label.predicted),
               fixed(label.hamming), share(label.predicted > 0, label.precision),
               share(label.positives > 0, label.recall),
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
  lines.add({"Expected loss", fixed(scores.expected_hamming), costed ? "" : bound});
  if (costed) lines.add({"Expected cost", fixed(scores.expected_cost), bound});
  lines.add({"Subset accuracy", fixed(scores.subset_accuracy)});
  lines.add({"Micro F1", fixed(scores.micro_f1)});
  lines.add({"Macro F1", fixed(scores.macro_f1)});
  return count_of(scores.examples, "example") + ", " + count_of(scores.scored, "answer") + " scored\n" +
         lines.text();
}

}  // namespace

Report describe(const MultiLabelModel& model) {
  const Report settings = describe(model.settings);
  const auto edges = static_cast<std::size_t>(std::count_if(
      model.edges.begin(), model.edges.end(), [](const Edge& edge) { return edge.weight > 0; }));
  Json json = {{"kind", "multi-label"},
               {"label_count", model.schema.labels.size()},
               {"feature_count", model.schema.width()},
               {"edge_count", edges},
               {"rank", model.landmarks.rows}};
  json.update(settings.json);

  TextTable lines("l");
  lines.add(
      {"Model",
       count_of(model.schema.labels.size(), "label") + ", " + count_of(model.schema.width(), "feature") +
           ", " + count_of(edges, "edge") +
           (model.landmarks.rows > 0 ? ", kernel of rank " + std::to_string(model.landmarks.rows) : "")});
  lines.add({"Settings", settings.text});
  return finish(model, std::move(json), lines);
}

Report describe(const GraphModel& model) {
  TextTable lines("l");
  lines.add({"Model", "for graphs, " + count_of(model.weights.node.size(), "node feature") + ", " +
                          count_of(model.weights.edge.size(), "edge feature")});
  lines.add({"Settings", "--lambda " + brief(model.lambda) + " --mu " + brief(model.mu)});
  return finish(model, {{"kind", "graph"}, {"lambda", model.lambda}, {"mu", model.mu}}, lines);
}

Report describe(const SegmentModel& model) {
  const std::string loss = name_of(loss_names(), model.loss);
  const Report convergence = describe(model.convergence);
  Json json = {{"kind", "segment"}, {"loss", loss}, {"lambda", model.lambda}};
  json.update(convergence.json);
  TextTable lines("l");
  lines.add({"Model", "for cutting pictures"});
  lines.add({"Settings", "--loss " + loss + " --lambda " + brief(model.lambda)});
  lines.add({"Training", convergence.text + ", for the weights with the widest gap"});
  return {std::move(json), lines.text()};
}

Report describe(const MultiLabelSettings& settings) {
  const std::string features = name_of(feature_kind_names(), settings.features);
  const std::string scaling = name_of(scaling_names(), settings.scaling);
  const std::string edges = name_of(edge_kind_names(), settings.edges);
  const bool kernel = settings.features == FeatureKind::kKernel;

  std::string text =
      "--features " + features + " --scaling " + scaling + " --lambda " + brief(settings.lambda);
  if (kernel) text += " --gamma " + brief(settings.gamma);
  if (settings.edges != EdgeKind::kPairs) text += " --edges " + edges;
  if (settings.edges != EdgeKind::kNone) text += " --mu " + brief(settings.mu);
  if (settings.given > 0) text += " --given " + brief(settings.given);
  return {{{"features", features},
           {"scaling", scaling},
           {"lambda", settings.lambda},
           {"gamma", kernel ? Json(settings.gamma) : Json()},
           {"edges", edges},
           {"mu", settings.mu},
           {"given", settings.given}},
          text};
}

Report describe(const Convergence& convergence) {
  return {{{"objective", convergence.objective},
           {"dual", convergence.dual},
           {"gap", convergence.gap},
           {"bound", convergence.bound},
           {"passes", convergence.iterations},
           {"converged", convergence.converged}},
          (convergence.converged ? "converged in " : "NOT converged after ") +
              count_of(static_cast<std::size_t>(convergence.iterations), "pass") + ": objective " +
              brief(convergence.objective, 6) + ", relative gap " + brief(convergence.gap, 2)};
}

Report describe(const Evaluation& evaluation) {
  const Report labels = describe_labels(evaluation.labels);
  std::vector<std::string> never;
  for (const LabelScore& label : evaluation.labels) {
    if (label.scored > 0 && label.predicted == 0) never.push_back(label.name);
  }
  std::string text = evaluation.labels.empty() ? "" : labels.text + "\n";
  if (!never.empty()) {
    text += "Never predicted: " + some_of(never) +
            ".\nTraining with a higher --miss-cost finds more of a rare label.\n\n";
  }
  return {{{"examples", evaluation.examples},
           {"scored", evaluation.scored},
           {"hamming", evaluation.hamming},
           {"constant_hamming", evaluation.constant_hamming},
           {"expected_hamming", evaluation.expected_hamming},
           {"expected_cost", evaluation.expected_cost},
           {"bound", evaluation.bound},
           {"subset_accuracy", evaluation.subset_accuracy},
           {"micro_f1", evaluation.micro_f1},
           {"macro_f1", evaluation.macro_f1},
           {"never_predicted", never},
           {"labels", labels.json}},
          text + totals_text(evaluation)};
}

void warn_unless_converged(const Convergence& convergence, const std::string& subject) {
  if (convergence.converged) return;
  warn(subject + " has not converged: the relative gap is still " + brief(convergence.gap, 2) + " after " +
       count_of(static_cast<std::size_t>(convergence.iterations), "pass") +
       "; raise --max-passes or --lambda");
}

Spread Spread::of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  Spread spread;
  for (const double value : values) spread.mean += value / count;
  double squares = 0;
  for (const double value : values) squares += (value - spread.mean) * (value - spread.mean);
  spread.deviation = count > 1 ? std::sqrt(squares / (count - 1)) : 0;
  return spread;
}

std::string Spread::text() const {
  return fixed(mean) + " ± " + fixed(deviation);
}

}  // namespace arcut::cli
