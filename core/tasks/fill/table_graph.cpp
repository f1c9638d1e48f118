#include "tasks/fill/table_graph.hpp"

#include <algorithm>

namespace arcut::filling {
namespace {

constexpr std::size_t kLeastPatch = 4000;
constexpr std::size_t kPatchPerRow = 20;

}  // namespace

TableGraph::TableGraph(std::shared_ptr<const Matrix<float>> points, Patch neighbours, bool with_complete)
    : points_(std::move(points)), spreading_(points_->rows, neighbours.edges), node_of_(points_->rows) {
  const auto keep = [&](FillGraph graph, Patch patch) {
    whole_[static_cast<std::size_t>(graph)] = std::make_shared<Patch>(std::move(patch));
  };
  for (std::size_t node = 0; node < neighbours.rows.size(); ++node)
    node_of_[neighbours.rows[node]] = static_cast<int>(node);
  keep(FillGraph::kNone, {indices_below(points_->rows)});
  keep(FillGraph::kNeighbours, std::move(neighbours));
  if (with_complete) keep(FillGraph::kComplete, {indices_below(points_->rows), complete_edges(*points_)});
}

std::shared_ptr<const Patch> TableGraph::around(FillGraph graph, std::span<const std::size_t> rows) const {
  if (graph == FillGraph::kNone) return std::make_shared<Patch>(Patch{{rows.begin(), rows.end()}});
  const std::size_t enough = std::max(kLeastPatch, kPatchPerRow * rows.size());
  if (graph == FillGraph::kComplete || enough >= points_->rows) return whole(graph);

  const Links& links = spreading_.links();
  std::vector<int> nodes;
  std::vector<int> inside(links.nodes(), -1);
  const auto reach = [&](int node) {
    if (inside[node] >= 0) return;
    inside[node] = 0;
    nodes.push_back(node);
  };
  for (const std::size_t row : rows) reach(node_of_[row]);
  for (std::size_t k = 0; k < nodes.size() && (k < rows.size() || nodes.size() < enough); ++k) {
    for (const Link& link : links.of(nodes[k])) reach(link.node);
  }

  const auto patch = std::make_shared<Patch>();
  const std::vector<std::size_t>& row_of = whole(graph)->rows;
  for (std::size_t node = 0; node < inside.size(); ++node) {
    if (inside[node] < 0) continue;
    inside[node] = static_cast<int>(patch->rows.size());
    patch->rows.push_back(row_of[node]);
    for (const auto [other, weight] : links.of(node)) {
      if (static_cast<std::size_t>(other) < node && inside[other] >= 0)
        patch->edges.push_back({inside[other], inside[node], weight});
    }
  }
  return patch;
}

std::array<Matrix<float>, 2> TableGraph::spread(std::span<const int> known, std::size_t classes,
                                                const Patch& patch, const ParallelFor& parallel) const {
  std::vector<Spreading::Source> sources;
  for (std::size_t row = 0; row < known.size(); ++row) {
    if (known[row] >= 0) sources.push_back({node_of_[row], known[row]});
  }
  std::vector<int> wanted(patch.rows.size());
  for (std::size_t k = 0; k < wanted.size(); ++k) wanted[k] = node_of_[patch.rows[k]];
  // The rarer the labels, the further a walk must go to meet a few.
  const double share = static_cast<double>(sources.size()) / static_cast<double>(known.size());
  const Spreading::Fadings fadings{std::clamp(1.5 * share, 0.01, 0.5),
                                   std::clamp(0.12 * share, Spreading::kLeastFading, 0.5)};
  return spreading_.surplus(sources, classes, fadings, wanted, parallel);
}

FeatureMatrix TableGraph::inputs(ScalingKind scaling, const FeatureMatrix& features,
                                 std::span<const std::size_t> rows) const {
  if (scaling != ScalingKind::kNone) return features.select(rows);
  return {rows.size(), points_->columns, points_->select(rows).values};
}

std::shared_ptr<RowGraph> TableGraph::with_features(FillGraph graph,
                                                    const std::shared_ptr<const Patch>& patch,
                                                    Matrix<float> node_features) const {
  // So that a node's edges weigh about the same in all, however many they are.
  const double scale =
      static_cast<double>(points_->rows) / static_cast<double>(whole(graph)->edges.size() + 1);
  return std::make_shared<RowGraph>(points_, patch->rows, std::move(node_features),
                                    std::shared_ptr<const std::vector<Edge>>(patch, &patch->edges), scale);
}

}  // namespace arcut::filling
