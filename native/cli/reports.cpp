#include "reports.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/tasks/fill.hpp"

namespace arcut::cli {
namespace {

// Adds what both kinds of model have, below their own lines.
template <class AnyModel>
Report finish(const AnyModel& model, Json json, TextTable& lines, const std::string& about_gap = "") {
  const Report convergence = describe(model.convergence);
  json["loss"] = json_of(model.loss);
  json["miss_cost"] = model.costs.miss;
  json.update(convergence.json);
  lines.add({"Loss", std::string(name_of(model.loss)) +
                         (model.costs.miss == 1 ? "" : ", a miss costs " + brief(model.costs.miss))});
  lines.add({"Training", convergence.text + about_gap});
  return {std::move(json), lines.text()};
}

}  // namespace

Report describe(const MultiLabelModel& model) {
  const Report settings = describe(model.settings);
  const auto edges = static_cast<std::size_t>(std::count_if(
      model.edges.begin(), model.edges.end(), [](const Edge& edge) { return edge.weight > 0; }));
  Json targets = Json::array();
  for (const Target& target : model.schema.targets)
    targets.push_back({{"name", target.name}, {"classes", target.classes}});
  Json json = {{"kind", "multi-label"},
               {"targets", std::move(targets)},
               {"label_count", model.intercepts.size()},
               {"feature_count", model.schema.width()},
               {"edge_count", edges},
               {"rank", model.landmarks.rows}};
  json.update(settings.json);

  TextTable lines("l");
  lines.add(
      {"Model",
       count_of(model.intercepts.size(), "label") + ", " + count_of(model.schema.width(), "feature") + ", " +
           count_of(edges, "edge") +
           (model.landmarks.rows > 0 ? ", kernel of rank " + std::to_string(model.landmarks.rows) : "")});
  lines.add({"Settings", settings.text});
  return finish(model, std::move(json), lines);
}

Report describe(const GraphModel& model) {
  const std::string classes = model.classes ? std::to_string(model.class_count()) + " classes, " : "";
  TextTable lines("l");
  lines.add({"Model", "for graphs, " + classes + count_of(model.node_features(), "node feature") + ", " +
                          count_of(model.weights.edge.size(), "edge feature")});
  Report settings = describe_for_graphs(
      {.lambda = model.lambda, .mu = model.mu, .label_noise = model.label_noise}, model.mended.has_value());
  settings.json["kind"] = "graph";
  settings.json["classes"] = model.class_count();
  lines.add({"Settings", settings.text});
  if (model.mended) lines.add({"Labels", fixed(100 * model.label_noise.missed, 1) + "% of them were mended"});
  return finish(model, std::move(settings.json), lines, model.classes ? " (an estimate)" : "");
}

Report describe_for_graphs(const MultiLabelSettings& settings, bool mended) {
  const Report noise = describe(settings.label_noise);
  return {{{"lambda", settings.lambda}, {"mu", settings.mu}, {"label_noise", noise.json}, {"mended", mended}},
          "--lambda " + brief(settings.lambda) + " --mu " + brief(settings.mu) + " " +
              (mended ? "--label-noise auto" : noise.text)};
}

Report describe(const FillModel& model) {
  const std::string loss(name_of(model.loss));
  TextTable lines("l");
  lines.add({"Model", "for filling a table, " + count_of(model.schema.features.size(), "feature column") +
                          "; it holds " + count_of(model.rows.rows, "row")});
  lines.add({"Settings", "--loss " + loss + " --neighbours " + std::to_string(model.neighbours)});
  Json columns = Json::array();
  for (const FillModel::Column& column : model.columns) {
    const std::string graph(name_of(column.graph));
    const std::string features(name_of(column.features()));
    lines.add({column.target.name,
               some_of(column.target.classes) + "; --graph " + graph + " --features " + features});
    columns.push_back({{"name", column.target.name},
                       {"classes", column.target.classes},
                       {"graph", graph},
                       {"features", features},
                       {"node_weights", column.weights.node},
                       {"edge_weights", column.weights.edge}});
  }
  return {{{"kind", "fill"},
           {"loss", loss},
           {"rows", model.rows.rows},
           {"neighbours", model.neighbours},
           {"columns", columns}},
          lines.text()};
}

Report describe(const SegmentModel& model) {
  const std::string loss(name_of(model.loss));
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
  const std::string features(name_of(settings.features));
  const std::string scaling(name_of(settings.scaling));
  const std::string edges(name_of(settings.edges));
  const bool kernel = settings.features == FeatureKind::kKernel;

  std::string text =
      "--features " + features + " --scaling " + scaling + " --lambda " + exact(settings.lambda);
  if (kernel) text += " --gamma " + exact(settings.gamma);
  if (settings.edges != EdgeKind::kPairs) text += " --edges " + edges;
  if (settings.edges != EdgeKind::kNone) text += " --mu " + exact(settings.mu);
  if (settings.given > 0) text += " --given " + exact(settings.given);
  const Report noise = describe(settings.label_noise);
  if (settings.corrected) text += " " + noise.text;
  Json json = json_of(settings);
  json["label_noise"] = noise.json;
  if (!kernel) json["gamma"] = nullptr;
  return {json, text};
}

Report describe(const LabelNoise& noise) {
  if (noise.missed == noise.false_alarm) return {noise.missed, "--label-noise " + brief(noise.missed)};
  return {Json::array({noise.missed, noise.false_alarm}),
          "--label-noise " + brief(noise.missed) + "," + brief(noise.false_alarm)};
}

Report describe(const Convergence& convergence) {
  Json json = json_of(convergence);
  json["passes"] = convergence.iterations;
  json.erase("iterations");
  return {json, (convergence.converged ? "converged in " : "NOT converged after ") +
                    count_of(static_cast<std::size_t>(convergence.iterations), "pass") + ": objective " +
                    brief(convergence.objective, 6) + ", relative gap " + brief(convergence.gap, 2)};
}

std::string shown_name(const std::string& label, const std::string& positive) {
  return positive.empty() || positive == "1" ? label : label + "=" + positive;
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
