#include "tasks/fill/view.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "arcut/error.hpp"
#include "features/scaling.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kLeastSubgraph = 4000;
constexpr std::size_t kNodesPerHiddenRow = 20;

// The restart probabilities of near and far spreading are these multiples of the share of labelled rows,
// within the limits below. The rarer the labels, the further a random walk must go to meet a few. Version 1's
// models were learned on these numbers, so keep them.
constexpr Spreading::Restarts kRestartFactors{1.5, 0.12};
constexpr Spreading::Restarts kLeastRestarts{0.01, Spreading::kLeastRestart};
constexpr double kMostRestart = 0.5;

// In most networks, unlike graphs of near rows, every node is a few links from every other. A walk soon
// forgets its start, so the shares of the classes differ only faintly: they are solved exactly, and scaled up
// to a usual lead. Otherwise the cut would give nearly all nodes one class.
constexpr Spreading::Restarts kLeastLinkRestarts{0.1, 0.005};
constexpr double kUsualLead = 0.1;

// The median lead sets the scale, since the labelled nodes and their neighbours lead by far more than the
// rest.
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

// Links are scaled to about the mean similarity of near rows, because the prior of the edges is made for
// that.
constexpr double kMeanSimilarity = 0.5;

Subgraph network_of(std::size_t rows, std::vector<Edge> links) {
  double mean = 0;
  for (const Edge& link : links) mean += link.weight / static_cast<double>(links.size());
  for (Edge& link : links) link.weight = kMeanSimilarity * (link.weight / mean);
  return {indices_below(rows), std::move(links)};
}

}  // namespace

View::View(std::shared_ptr<const FeatureMatrix> features, std::shared_ptr<const Matrix<float>> points,
           Subgraph neighbours, FillGraph graph, bool linked)
    : features_(std::move(features)),
      points_(std::move(points)),
      graph_(graph),
      linked_(linked),
      spreading_(points_->rows, neighbours.edges, /*exact=*/linked),
      node_of_(points_->rows) {
  for (std::size_t node = 0; node < neighbours.rows.size(); ++node)
    node_of_[neighbours.rows[node]] = static_cast<int>(node);
  Subgraph whole =
      graph == FillGraph::kNeighbours ? std::move(neighbours) : Subgraph{indices_below(points_->rows)};
  if (graph == FillGraph::kComplete) whole.edges = complete_edges(*points_);
  whole_ = std::make_shared<Subgraph>(std::move(whole));
}

std::shared_ptr<const Subgraph> View::around(std::span<const std::size_t> rows) const {
  if (graph_ == FillGraph::kNone) return std::make_shared<Subgraph>(Subgraph{{rows.begin(), rows.end()}});
  const std::size_t enough = std::max(kLeastSubgraph, kNodesPerHiddenRow * rows.size());
  if (graph_ == FillGraph::kComplete || linked_ || enough >= points_->rows) return whole_;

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
  const std::vector<std::size_t>& row_of = whole_->rows;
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

std::array<Matrix<float>, 2> View::spread(std::span<const int> known, std::size_t classes,
                                          const Subgraph& subgraph, const ParallelFor& parallel) const {
  std::vector<Spreading::Seed> seeds;
  for (std::size_t row = 0; row < known.size(); ++row) {
    if (known[row] >= 0) seeds.push_back({node_of_[row], known[row]});
  }
  std::vector<int> wanted(subgraph.rows.size());
  for (std::size_t k = 0; k < wanted.size(); ++k) wanted[k] = node_of_[subgraph.rows[k]];
  const double share = static_cast<double>(seeds.size()) / static_cast<double>(known.size());
  Spreading::Restarts restarts{};
  for (std::size_t k = 0; k < restarts.size(); ++k) {
    const double least = linked_ ? kLeastLinkRestarts[k] : kLeastRestarts[k];
    restarts[k] = std::clamp(kRestartFactors[k] * share, least, kMostRestart);
  }
  std::array<Matrix<float>, 2> shares = spreading_.centred_shares(seeds, classes, restarts, wanted, parallel);
  if (!linked_) return shares;
  for (Matrix<float>& of_restart : shares) scale_to_usual_lead(of_restart);
  return shares;
}

FeatureMatrix View::inputs(ScalingKind scaling, std::span<const std::size_t> rows) const {
  if (scaling != ScalingKind::kNone) return features_->select(rows);
  return {rows.size(), points_->columns, points_->select(rows).values};
}

std::shared_ptr<RowGraph> View::with_features(const std::shared_ptr<const Subgraph>& subgraph,
                                              Matrix<float> node_features) const {
  // A node's edges then have about the same total weight, however many they are.
  const double scale = static_cast<double>(points_->rows) / static_cast<double>(whole_->edges.size() + 1);
  const std::shared_ptr<const std::vector<Edge>> edges(subgraph, &subgraph->edges);
  return std::make_shared<RowGraph>(points_, subgraph->rows, std::move(node_features), edges, scale);
}

std::vector<Edge> distinct_links(std::vector<Edge> links, std::size_t rows) {
  for (std::size_t k = 0; k < links.size(); ++k) {
    auto& [a, b, weight] = links[k];
    if (a > b) std::swap(a, b);
    if (a < 0 || static_cast<std::size_t>(b) >= rows)
      throw Error("link " + std::to_string(k) + " must join rows from 0 to " + std::to_string(rows - 1));
    if (!std::isfinite(weight) || weight < 0)
      throw Error("link " + std::to_string(k) + " must have a finite weight of 0 or more");
  }
  std::erase_if(links, [](const Edge& link) { return link.a == link.b || link.weight == 0; });
  if (links.empty()) throw Error("no link joins two different rows with a weight above 0");
  std::sort(links.begin(), links.end(), [](const Edge& x, const Edge& y) {
    return std::tie(x.a, x.b, y.weight) < std::tie(y.a, y.b, x.weight);
  });
  const auto same_pair = [](const Edge& x, const Edge& y) { return x.a == y.a && x.b == y.b; };
  links.erase(std::unique(links.begin(), links.end(), same_pair), links.end());
  return links;
}

View linked_view(const FeatureMatrix& features, const std::vector<Edge>& links, float damping,
                 const ParallelFor& parallel) {
  Subgraph network = network_of(features.rows, links);
  // Standardised, the rare words of a text would drown the common ones.
  const bool words = is_mostly_zero(features);
  Matrix<float> points = page_rank_average(words ? unit_row_points(features) : row_points(features, features),
                                           CsrGraph(features.rows, network.edges), damping, parallel);
  // All columns get one factor, because averaging has usefully shrunk those that do not follow the links.
  FeatureMatrix averaged{points.rows, points.columns, std::move(points.values)};
  const Scaling scaling =
      fit_plain_scaling(averaged, words ? ScalingKind::kUnitRows : ScalingKind::kNone, /*sparse=*/false);
  averaged = scaled(std::move(averaged), scaling);
  points.values = averaged.values;
  return {std::make_shared<FeatureMatrix>(std::move(averaged)),
          std::make_shared<Matrix<float>>(std::move(points)), std::move(network), FillGraph::kNeighbours,
          /*linked=*/true};
}

View bare_network(std::size_t rows, const std::vector<Edge>& links) {
  // Each row gets its number as a feature, so that the folds do not take the rows for copies of each other.
  const auto numbers = std::make_shared<FeatureMatrix>(FeatureMatrix::dense(rows, 1));
  std::iota(numbers->values.begin(), numbers->values.end(), 0.0F);
  return {numbers, std::make_shared<Matrix<float>>(rows, 0), network_of(rows, links), FillGraph::kNeighbours,
          /*linked=*/true};
}

}  // namespace arcut::filling
