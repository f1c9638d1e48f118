#include "learn/dual_ascent/label_edges.hpp"

#include <algorithm>

namespace arcut {
namespace {

double positive_square(double value) {
  return value > 0 ? value * value : 0;
}

}  // namespace

LabelEdges::LabelEdges(std::size_t labels, std::vector<LabelPair> pairs, Matrix<float> features)
    : pairs_(std::move(pairs)),
      features_(std::move(features)),
      features_by_column_(features_.columns, features_.rows),
      imbalances_(pairs_.size()),
      joined_(pairs_.size()),
      weights_(pairs_.size()),
      reach_(labels),
      links_(labels) {
  for (std::size_t edge = 0; edge < features_.rows; ++edge) {
    for (std::size_t k = 0; k < features_.columns; ++k) features_by_column_(k, edge) = features_(edge, k);
  }
}

void LabelEdges::set_c(double c) {
  c_ = c;
  reset(imbalances_);
}

void LabelEdges::reset(std::vector<double> imbalances) {
  imbalances_ = std::move(imbalances);
  std::fill(weights_.begin(), weights_.end(), 0);
  std::fill(reach_.begin(), reach_.end(), 0);
  feature_imbalances_.assign(features_.columns, 0);
  for (std::size_t edge = 0; edge < pairs_.size(); ++edge) {
    if (share_weights()) {
      add_features(edge, imbalances_[edge]);
    } else if (joined_[edge]) {
      shift(static_cast<int>(edge), 0);
    }
  }
  finish_shifts();
}

double LabelEdges::penalty(bool joined) const {
  const std::vector<double>& imbalances = share_weights() ? feature_imbalances_ : imbalances_;
  double sum = 0;
  for (std::size_t k = 0; k < imbalances.size(); ++k) {
    if (joined_[share_weights() ? 0 : k] == joined) sum += positive_square(imbalances[k]);
  }
  return sum * c_ / 2;
}

void LabelEdges::admit(double allowance) {
  std::vector<int> waiting;
  for (int edge = 0; edge < static_cast<int>(pairs_.size()); ++edge) {
    if (!joined_[edge]) waiting.push_back(edge);
  }
  std::stable_sort(waiting.begin(), waiting.end(),
                   [&](int a, int b) { return imbalances_[a] > imbalances_[b]; });
  double left = penalty(/*joined=*/false);
  for (const int edge : waiting) {
    if (!share_weights() && (left <= allowance || imbalances_[edge] <= 0)) break;
    left -= positive_square(imbalances_[edge]) * c_ / 2;
    joined_[edge] = true;
    const auto [a, b] = pairs_[edge];
    links_[a].push_back({b, edge});
    links_[b].push_back({a, edge});
  }
  reset(imbalances_);
}

void LabelEdges::shift(int edge, double change) {
  if (share_weights()) {
    add_features(edge, change);
  } else {
    imbalances_[edge] += change;
    set_weight(edge, std::max(imbalances_[edge], 0.0) * c_);
  }
}

void LabelEdges::finish_shifts() {
  if (!share_weights() || !joined_.front()) return;
  shared_weights_.assign(pairs_.size(), 0);
  for (std::size_t k = 0; k < feature_imbalances_.size(); ++k) {
    const double theta = feature_imbalances_[k] * c_;
    if (theta <= 0) continue;
    const std::span<const float> column = features_by_column_.row(k);
    for (std::size_t edge = 0; edge < column.size(); ++edge) shared_weights_[edge] += theta * column[edge];
  }
  for (std::size_t edge = 0; edge < pairs_.size(); ++edge) set_weight(edge, shared_weights_[edge]);
}

std::vector<Edge> LabelEdges::weighted() const {
  std::vector<Edge> edges;
  for (std::size_t edge = 0; edge < pairs_.size(); ++edge) {
    if (weights_[edge] > 0) edges.push_back({pairs_[edge][0], pairs_[edge][1], weights_[edge]});
  }
  return edges;
}

void LabelEdges::set_weight(std::size_t edge, double weight) {
  for (const int label : pairs_[edge]) reach_[label] += weight - weights_[edge];
  weights_[edge] = weight;
}

void LabelEdges::add_features(std::size_t edge, double factor) {
  const std::span<const float> row = features_.row(edge);
  for (std::size_t k = 0; k < row.size(); ++k) feature_imbalances_[k] += factor * row[k];
}

}  // namespace arcut
