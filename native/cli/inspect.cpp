#include <algorithm>
#include <utility>

#include "commands.hpp"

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
    std::string title = shown_name(names[label], positives[label]);
    for (const Influence& feature : strongest[label])
      table.add({std::exchange(title, ""), fixed(feature.weight, 3), feature.name});
    labels.push_back({{"name", names[label]},
                      {"positive", positives[label].empty() ? Json() : Json(positives[label])},
                      {"features", json_of(strongest[label])}});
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

// A column of node weights for each class, unless they share one set.
Report inspect(const GraphModel& model, const InspectArguments& /*arguments*/) {
  const bool by_class = model.classes && !model.classes->shared;
  Matrix<double> sets(by_class ? model.class_count() : 1, model.node_features());
  sets.values = model.weights.node;
  const std::vector<double> intercepts =
      model.classes ? model.classes->intercepts : std::vector{model.intercept};
  Report report = describe(model);
  report.json["intercept"] = model.classes ? Json(intercepts) : Json(model.intercept);
  report.json["node_weights"] = by_class ? json_of(sets) : Json(sets.values);
  report.json["edge_weights"] = model.weights.edge;

  TextTable table("lr");
  const auto add_row = [&](std::string name, std::size_t cells, const auto& cell) {
    std::vector<std::string> row = {std::move(name)};
    for (std::size_t k = 0; k < cells; ++k) row.push_back(cell(k));
    table.add(std::move(row));
  };
  add_row("Feature", intercepts.size(),
          [&](std::size_t k) { return model.classes ? "Class " + std::to_string(k) : "Weight"; });
  add_row("intercept", intercepts.size(), [&](std::size_t k) { return brief(intercepts[k], 4); });
  for (std::size_t feature = 0; feature < sets.columns; ++feature) {
    add_row("node " + std::to_string(feature), intercepts.size(),
            [&](std::size_t k) { return brief(sets(by_class ? k : 0, feature), 4); });
  }
  for (std::size_t feature = 0; feature < model.weights.edge.size(); ++feature) {
    table.add({"edge " + std::to_string(feature), brief(model.weights.edge[feature], 4)});
  }
  report.text += "\n" + table.text();
  return report;
}

template <class OtherModel>
Report inspect(const OtherModel& model, const InspectArguments& /*arguments*/) {
  return describe(model);
}

}  // namespace

Report run(Context& context, const InspectArguments& arguments) {
  return std::visit([&](const auto& model) { return inspect(model, arguments); },
                    load_model(context, arguments.model));
}

}  // namespace arcut::cli
