#include "tasks/fill/table_graph.hpp"

#include <algorithm>

namespace arcut::filling {
namespace {

constexpr std::size_t kLeastSubgraph = 4000;
constexpr std::size_t kNodesPerHiddenRow = 20;

// In most networks, unlike graphs of near rows, every node is a few links from every other. A walk soon
// forgets its start, so the shares of the classes differ only faintly: they are solved exactly, and scaled up
// to a usual lead. Otherwise the cut would give nearly all nodes one class.
constexpr Spreading::Restarts kLeastLinkRestarts{0.1, 0.005};
constexpr double kUsualLead = 0.1;

// By the median, since the seeds and their neighbours lead by far more than the rest.
void scale_to_usual_lead(Matrix<float>& shares) {
  std::vector<float> leads;
  for (std::size_t node = 0; node < shares.rows; ++node) {
    const float lead = *std::max_element(shares.row(node).begin(), shares.row(node).end());
    if (lead > 0) leads.push_back(lead);
  }
  if (leads.empty()) return;
  const auto median = leads.begin() + static_cast<std::ptrdiff_t>(leads.size() / 2);
  std::nth_element(leads.begin(), median, leads.end());
  const double factor = std::max(1.0, kUsualLead / *median);
  for (float& share : shares.values) share = static_cast<float>(std::clamp(factor * share, -1.0, 1.0));
}

}  // namespace

TableGraph::TableGraph(std::shared_ptr<const Matrix<float>> points, Subgraph neighbours, bool with_complete,
                       bool linked)
    : points_(std::move(points)),
      spreading_(points_->rows, neighbours.edges, /*exact=*/linked),
      node_of_(points_->rows),
      linked_(linked) {
  const auto keep = [&](FillGraph graph, Subgraph subgraph) {
    whole_[static_cast<std::size_t>(graph)] = std::make_shared<Subgraph>(std::move(subgraph));
  };
  for (std::size_t node = 0; node < neighbours.rows.size(); ++node)
    node_of_[neighbours.rows[node]] = static_cast<int>(node);
  keep(FillGraph::kNone, {indices_below(points_->rows)});
  keep(FillGraph::kNeighbours, std::move(neighbours));
  if (with_complete) keep(FillGraph::kComplete, {indices_below(points_->rows), complete_edges(*points_)});
}

std::shared_ptr<const Subgraph> TableGraph::around(FillGraph graph, std::span<const std::size_t> rows) const {
  if (graph == FillGraph::kNone) return std::make_shared<Subgraph>(Subgraph{{rows.begin(), rows.end()}});
  const std::size_t enough = std::max(kLeastSubgraph, kNodesPerHiddenRow * rows.size());
  if (graph == FillGraph::kComplete || linked_ || enough >= points_->rows) return whole(graph);

  const CsrGraph& links = spreading_.links();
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

  const auto subgraph = std::make_shared<Subgraph>();
  const std::vector<std::size_t>& row_of = whole(graph)->rows;
  for (std::size_t node = 0; node < inside.size(); ++node) {
    if (inside[node] < 0) continue;
    inside[node] = static_cast<int>(subgraph->rows.size());
    subgraph->rows.push_back(row_of[node]);
    for (const auto [other, weight] : links.of(node)) {
      if (static_cast<std::size_t>(other) < node && inside[other] >= 0)
        subgraph->edges.push_back({inside[other], inside[node], weight});
    }
  }
  return subgraph;
}

std::array<Matrix<float>, 2> TableGraph::spread(std::span<const int> known, std::size_t classes,
                                                const Subgraph& subgraph, const ParallelFor& parallel) const {
  std::vector<Spreading::Seed> seeds;
  for (std::size_t row = 0; row < known.size(); ++row) {
    if (known[row] >= 0) seeds.push_back({node_of_[row], known[row]});
  }
  std::vector<int> wanted(subgraph.rows.size());
  for (std::size_t k = 0; k < wanted.size(); ++k) wanted[k] = node_of_[subgraph.rows[k]];
  // The rarer the labels, the further a walk must go to meet a few.
  const double share = static_cast<double>(seeds.size()) / static_cast<double>(known.size());
  const Spreading::Restarts restarts{std::clamp(1.5 * share, 0.01, 0.5),
                                     std::clamp(0.12 * share, Spreading::kLeastRestart, 0.5)};
  if (!linked_) return spreading_.centred_shares(seeds, classes, restarts, wanted, parallel);
  const Spreading::Restarts sooner{std::max(restarts[0], kLeastLinkRestarts[0]),
                                   std::max(restarts[1], kLeastLinkRestarts[1])};
  std::array<Matrix<float>, 2> shares = spreading_.centred_shares(seeds, classes, sooner, wanted, parallel);
  for (Matrix<float>& of_restart : shares) scale_to_usual_lead(of_restart);
  return shares;
}

FeatureMatrix TableGraph::inputs(ScalingKind scaling, const FeatureMatrix& features,
                                 std::span<const std::size_t> rows) const {
  if (scaling != ScalingKind::kNone) return features.select(rows);
  return {rows.size(), points_->columns, points_->select(rows).values};
}

std::shared_ptr<RowGraph> TableGraph::with_features(FillGraph graph,
                                                    const std::shared_ptr<const Subgraph>& subgraph,
                                                    Matrix<float> node_features) const {
  // So that a node's edges weigh about the same in all, however many they are.
  const double scale =
      static_cast<double>(points_->rows) / static_cast<double>(whole(graph)->edges.size() + 1);
  return std::make_shared<RowGraph>(points_, subgraph->rows, std::move(node_features),
                                    std::shared_ptr<const std::vector<Edge>>(subgraph, &subgraph->edges),
                                    scale);
}

}  // namespace arcut::filling
