#include <algorithm>

#include "arcut/tasks/multi_label.hpp"
#include "commands.hpp"
#include "reports.hpp"
#include "table_input.hpp"

namespace arcut::cli {
namespace {

Report describe_features(const MultiLabelModel& model, std::size_t count) {
  const auto strongest = strongest_features(model, count);
  Json labels = Json::array();
  TextTable table("lrl");
  table.add({"Label", "Weight", "Feature"});
  const std::vector<std::string> names = label_names(model.schema.targets);
  std::vector<std::string> positives(names.size());
  for_each_target(model.schema.targets, [&](const Target& target, std::size_t first) {
    if (target.kind == TargetKind::kTwoValued) positives[first] = target.classes[1];
  });
  for (std::size_t label = 0; label < strongest.size(); ++label) {
    const std::string name = shown_name(names[label], positives[label]);
    Json features = Json::array();
    for (const Influence& feature : strongest[label]) {
      table.add({features.empty() ? name : "", fixed(feature.weight, 3), feature.name});
      features.push_back({{"name", feature.name}, {"weight", feature.weight}});
    }
    labels.push_back({{"name", names[label]},
                      {"positive", positives[label].empty() ? Json() : Json(positives[label])},
                      {"features", features}});
  }
  return {std::move(labels),
          "Strongest features, on scaled columns; a positive weight favours the label\n" + table.text()};
}

Report describe_edges(const MultiLabelModel& model, std::size_t count) {
  std::vector<Edge> edges = model.edges;
  std::erase_if(edges, [](const Edge& edge) { return edge.weight <= 0; });
  std::stable_sort(edges.begin(), edges.end(),
                   [](const Edge& x, const Edge& y) { return x.weight > y.weight; });
  edges.resize(std::min(edges.size(), count));

  Json json = Json::array();
  TextTable table("rl");
  const std::vector<std::string> names = label_names(model.schema.targets);
  for (const Edge& edge : edges) {
    const std::string& a = names[edge.a];
    const std::string& b = names[edge.b];
    json.push_back({{"a", a}, {"b", b}, {"weight", edge.weight}});
    table.add({fixed(edge.weight, 3), a, b});
  }
  return {std::move(json),
          edges.empty() ? "No edges: each label is predicted on its own.\n"
                        : "Strongest edges; each pulls two labels towards the same value\n" + table.text()};
}

Report inspect(const MultiLabelModel& model, const InspectArguments& arguments) {
  Report report = describe(model);
  const Report features = describe_features(model, arguments.features);
  const Report edges = describe_edges(model, arguments.edges);
  report.json["labels"] = features.json;
  report.json["strongest_edges"] = edges.json;
  report.text += "\n" + features.text + "\n" + edges.text;
  return report;
}

Report inspect(const GraphModel& model, const InspectArguments& /*arguments*/) {
  Report report = describe(model);
  report.json["intercept"] = model.intercept;
  report.json["node_weights"] = model.weights.node;
  report.json["edge_weights"] = model.weights.edge;
  TextTable table("lr");
  table.add({"Feature", "Weight"});
  table.add({"intercept", brief(model.intercept, 4)});
  for (const auto& [kind, weights] :
       {std::pair("node ", &model.weights.node), std::pair("edge ", &model.weights.edge)}) {
    for (std::size_t k = 0; k < weights->size(); ++k)
      table.add({kind + std::to_string(k), brief((*weights)[k], 4)});
  }
  report.text += "\n" + table.text();
  return report;
}

template <class OtherModel>
Report inspect(const OtherModel& model, const InspectArguments& /*arguments*/) {
  return describe(model);
}

}  // namespace

void run(Context& context, const InspectArguments& arguments) {
  const Report report = std::visit([&](const auto& model) { return inspect(model, arguments); },
                                   load_model(context, arguments.model));
  context.report(report.json, report.text);
}

}  // namespace arcut::cli
