#include "tasks/fill/view.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "arcut/error.hpp"
#include "features/page_rank.hpp"
#include "features/scaling.hpp"

namespace arcut::filling {
namespace {

// About that of near rows, for which the edges' prior is made.
constexpr double kMeanSimilarity = 0.5;

Subgraph network_of(std::size_t rows, std::vector<Edge> links) {
  double mean = 0;
  for (const Edge& link : links) mean += link.weight / static_cast<double>(links.size());
  for (Edge& link : links) link.weight = kMeanSimilarity * (link.weight / mean);
  return {indices_below(rows), std::move(links)};
}

void to_unit_rows(Matrix<float>& points) {
  for (std::size_t row = 0; row < points.rows; ++row) {
    const std::span<float> values = points.row(row);
    const float length = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0F));
    if (length == 0) continue;
    for (float& value : values) value /= length;
  }
}

// To a mean of 0 and a mean squared length of 1. Columns keep their proportions, for averaging has shrunk
// most those that do not follow the links.
void centre_and_rescale(Matrix<float>& points) {
  const auto rows = static_cast<double>(points.rows);
  std::vector<double> means(points.columns);
  for (std::size_t row = 0; row < points.rows; ++row) {
    for (std::size_t c = 0; c < points.columns; ++c) means[c] += points(row, c) / rows;
  }
  double squares = 0;
  for (std::size_t row = 0; row < points.rows; ++row) {
    for (std::size_t c = 0; c < points.columns; ++c) {
      points(row, c) -= static_cast<float>(means[c]);
      squares += points(row, c) * points(row, c);
    }
  }
  if (squares == 0) return;
  const auto factor = static_cast<float>(std::sqrt(rows / squares));
  for (float& value : points.values) value *= factor;
}

}  // namespace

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

View linked_view(const FeatureMatrix& features, const std::vector<Edge>& links, float onward,
                 const FillOptions& options) {
  Subgraph network = network_of(features.rows, links);
  // Standardised, the rare words of a text would drown the common ones.
  const bool words = is_mostly_zero(features);
  const auto points = std::make_shared<Matrix<float>>(
      page_rank_average(words ? unit_row_points(features) : row_points(features, features),
                        CsrGraph(features.rows, network.edges), onward, options.parallel));
  if (words) to_unit_rows(*points);
  centre_and_rescale(*points);
  return {std::make_shared<FeatureMatrix>(FeatureMatrix{points->rows, points->columns, points->values}),
          TableGraph(points, std::move(network), /*with_complete=*/false, /*linked=*/true),
          FillGraph::kNeighbours, options.features.value_or(FillFeatures::kBlended), /*linked=*/true};
}

View bare_network(std::size_t rows, const std::vector<Edge>& links) {
  // Their numbers keep the rows from counting as copies of each other.
  const auto numbers = std::make_shared<FeatureMatrix>(FeatureMatrix::dense(rows, 1));
  std::iota(numbers->values.begin(), numbers->values.end(), 0.0F);
  return {numbers,
          TableGraph(std::make_shared<Matrix<float>>(rows, 0), network_of(rows, links),
                     /*with_complete=*/false, /*linked=*/true),
          FillGraph::kNeighbours, FillFeatures::kNone, /*linked=*/true};
}

}  // namespace arcut::filling
