// The edges between labels during dual ascent. An edge's imbalance is z = Σ (|Δq| − |Δy|) over the examples.
// A free weight is [z]₊ / (μm); with edge features δ, θ = [Σ δ z]₊ / (μm) and the weight is δ · θ.
//
// Most free weights end at 0, so an edge joins the games only once its imbalance matters to the gap.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/matrix.hpp"

namespace arcut {

using LabelPair = std::array<int, 2>;

class LabelEdges {
 public:
  struct Link {
    int label;
    int edge;
  };

  // `features` has no rows for free weights. Otherwise the sum of its squares is at most 1.
  LabelEdges(std::size_t labels, std::vector<LabelPair> pairs, Matrix<float> features)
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

  const std::vector<LabelPair>& pairs() const { return pairs_; }
  bool share_weights() const { return features_.rows > 0; }

  // Sets 1 / (μm).
  void set_c(double c) {
    c_ = c;
    reset(imbalances_);
  }

  double c() const { return c_; }

  // Starts again from exact imbalances.
  void reset(std::vector<double> imbalances) {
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

  // μ/2 ‖θ‖² × m, of the edges in the games and of those still waiting.
  double penalty(bool joined) const {
    const std::vector<double>& imbalances = share_weights() ? feature_imbalances_ : imbalances_;
    double sum = 0;
    for (std::size_t k = 0; k < imbalances.size(); ++k) {
      if (joined_[share_weights() ? 0 : k] == joined) sum += positive_square(imbalances[k]);
    }
    return sum * c_ / 2;
  }

  // Lets waiting edges join, heaviest first, until the penalty of the rest is within the allowance.
  void admit(double allowance) {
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

  const std::vector<Link>& links(std::size_t label) const { return links_[label]; }
  double weight(int edge) const { return weights_[edge]; }
  double reach(std::size_t label) const { return reach_[label]; }  // the weight of all its links

  // At most twice what a shift would add to the penalty beyond its slope, which is the weight.
  double bend(int edge, double change) const {
    const bool flat = !share_weights() && imbalances_[edge] + std::max(change, 0.0) <= 0;
    return flat ? 0 : change * change * c_;
  }

  void shift(int edge, double change) {
    if (share_weights()) {
      add_features(edge, change);
    } else {
      imbalances_[edge] += change;
      set_weight(edge, std::max(imbalances_[edge], 0.0) * c_);
    }
  }

  void finish_shifts() {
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

  std::vector<Edge> weighted() const {
    std::vector<Edge> edges;
    for (std::size_t edge = 0; edge < pairs_.size(); ++edge) {
      if (weights_[edge] > 0) edges.push_back({pairs_[edge][0], pairs_[edge][1], weights_[edge]});
    }
    return edges;
  }

 private:
  static double positive_square(double value) { return value > 0 ? value * value : 0; }

  void set_weight(std::size_t edge, double weight) {
    for (const int label : pairs_[edge]) reach_[label] += weight - weights_[edge];
    weights_[edge] = weight;
  }

  void add_features(std::size_t edge, double factor) {
    const std::span<const float> row = features_.row(edge);
    for (std::size_t k = 0; k < row.size(); ++k) feature_imbalances_[k] += factor * row[k];
  }

  std::vector<LabelPair> pairs_;
  Matrix<float> features_;
  Matrix<float> features_by_column_;
  double c_ = 0;
  std::vector<double> imbalances_;
  std::vector<double> feature_imbalances_;
  std::vector<double> shared_weights_;
  std::vector<bool> joined_;
  std::vector<double> weights_;
  std::vector<double> reach_;
  std::vector<std::vector<Link>> links_;
};

}  // namespace arcut
