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
  LabelEdges(std::size_t labels, std::vector<LabelPair> pairs, Matrix<float> features);

  const std::vector<LabelPair>& pairs() const { return pairs_; }
  bool share_weights() const { return features_.rows > 0; }

  // Sets 1 / (μm).
  void set_c(double c);
  double c() const { return c_; }

  // Starts again from exact imbalances.
  void reset(std::vector<double> imbalances);

  // μ/2 ‖θ‖² × m, of the edges in the games and of those still waiting.
  double penalty(bool joined) const;

  // Lets waiting edges join, heaviest first, until the penalty of the rest is within the allowance.
  void admit(double allowance);

  const std::vector<Link>& links(std::size_t label) const { return links_[label]; }
  double weight(int edge) const { return weights_[edge]; }
  double reach(std::size_t label) const { return reach_[label]; }  // the weight of all its links

  // At most twice what a shift would add to the penalty beyond its slope, which is the weight.
  double bend(int edge, double change) const {
    const bool flat = !share_weights() && imbalances_[edge] + std::max(change, 0.0) <= 0;
    return flat ? 0 : change * change * c_;
  }

  void shift(int edge, double change);
  void finish_shifts();

  std::vector<Edge> weighted() const;

 private:
  void set_weight(std::size_t edge, double weight);
  void add_features(std::size_t edge, double factor);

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
