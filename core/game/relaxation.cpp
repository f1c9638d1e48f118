#include "game/relaxation.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "game/checks.hpp"
#include "game/distributions.hpp"
#include "game/dynamic_cut.hpp"

namespace arcut {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kRoundsAStep = 10;
constexpr double kOverRelaxation = 1.5;
constexpr double kFaint = 1e-100;     // a unary this small sets no scale
constexpr double kLongestStep = 1e3;  // on q, at a node with next to no edges

// Hands an edge to a known node over to the other end's unaries. It is charged to the other classes, not
// credited to this one, so that a huge weight cancels nothing.
void charge_for_differing(std::span<double> unary, int known, double weight) {
  for (int label = 0; label < std::ssize(unary); ++label) {
    if (label != known) fold_edge(unary[label], -weight);
  }
}

void require_room_to_relax(std::size_t nodes, std::size_t edges, std::size_t classes) {
  const std::uint64_t cells = (std::uint64_t{nodes} + edges) * classes;
  if (cells <= kMaxRelaxedCells) return;
  throw Error("nodes and edges together, times classes, come to " + std::to_string(cells) +
              "; a game of many classes takes at most " + std::to_string(kMaxRelaxedCells));
}

}  // namespace

void Relaxation::start(const PottsGame& game, Objective objective) {
  const std::size_t classes = game.classes();
  require_room_to_relax(game.nodes(), game.edges.size(), classes);
  objective_ = objective;
  if (!q_.has_shape(game.nodes(), classes) || !flows_.has_shape(game.edges.size(), classes)) {
    q_ = Matrix<double>(game.nodes(), classes, 1 / static_cast<double>(classes));
    extrapolated_ = q_;
    block_ = ProximalBlock(classes);
    flows_ = Matrix<double>(game.edges.size(), classes);
  }
  fold_known_nodes(game);
  choose_step_sizes();
  move_flows(0);  // by nothing, for the sake of z
  lower_ = -kInfinity;
  upper_ = kInfinity;
  rounds_ = 0;
}

void Relaxation::fold_known_nodes(const PottsGame& game) {
  known_ = game.known;
  unary_ = game.unary;
  edges_ = game.edges;
  constant_ = 0;
  free_nodes_.clear();
  for (int node = 0; node < static_cast<int>(game.nodes()); ++node) {
    if (game.is_free(node)) {
      free_nodes_.push_back(node);
      continue;
    }
    constant_ += game.unary(node, known_[node]);
    std::fill_n(&q_(node, 0), q_.columns, 0);
    q_(node, known_[node]) = 1;
  }
  for (auto& [a, b, weight] : edges_) {
    if (game.is_free(a) && game.is_free(b)) continue;
    const auto [other, known] = game.is_free(a) ? std::pair(a, b) : std::pair(b, a);
    if (game.is_free(other)) {
      charge_for_differing(unary_.row(other), known_[known], weight);
    } else if (known_[a] != known_[b]) {
      constant_ -= weight;
    }
    weight = 0;
  }
}

// An edge's step grows with its weight, as its flow does, until the unaries are too weak to fill it.
void Relaxation::choose_step_sizes() {
  double spread = 0;
  for (const int node : free_nodes_) {
    const std::span<const double> unary = unary_.row(node);
    const auto [least, most] = std::minmax_element(unary.begin(), unary.end());
    spread += (*most - *least) / static_cast<double>(free_nodes_.size());
  }
  stiffest_ = (spread + (objective_ == Objective::kGame || spread < kFaint ? 1 : 0)) / 2;
  node_steps_.assign(q_.rows, std::min(stiffest_, 1.0) / kLongestStep);
  for (const auto& [a, b, weight] : edges_) {
    for (const int end : {a, b}) node_steps_[end] += std::min(weight, stiffest_);
  }
  for (double& step : node_steps_) step = 1 / step;
}

void Relaxation::step(int max_rounds) {
  const int rounds = std::min(kRoundsAStep, max_rounds - rounds_);
  for (int round = 1; round <= rounds; ++round) {
    // Only a plain round is sure to leave q and f within their limits, as the bounds need.
    const double relaxation = round < rounds ? kOverRelaxation : 1;
    move_distributions(relaxation);
    move_flows(relaxation);
  }
  rounds_ += rounds;
  tighten_bounds();
}

void Relaxation::run(double gap, int max_rounds) {
  while (rounds_ < max_rounds && !within(gap)) step(max_rounds);
}

// The proximal step of size s: cap q + s z where its top sums to s, then project onto the simplex.
void Relaxation::move_distributions(double relaxation) {
  const std::size_t classes = q_.columns;
  for (std::size_t first = 0; first < free_nodes_.size(); first += ProximalBlock::kNodes) {
    const std::size_t count = std::min(ProximalBlock::kNodes, free_nodes_.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const int node = free_nodes_[first + lane];
      const double step = node_steps_[node];
      block_.masses[lane] = objective_ == Objective::kGame ? step : 0;
      for (std::size_t label = 0; label < classes; ++label)
        block_.values[label][lane] = q_(node, label) + step * z_(node, label);
    }
    block_.step();
    for (std::size_t lane = 0; lane < count; ++lane) {
      const int node = free_nodes_[first + lane];
      for (std::size_t label = 0; label < classes; ++label) {
        const double next = block_.values[label][lane];
        const double change = next - q_(node, label);
        q_(node, label) = next + (relaxation - 1) * change;
        extrapolated_(node, label) = next + change;
      }
    }
  }
}

// Also brings z up to date.
void Relaxation::move_flows(double relaxation) {
  z_ = unary_;
  for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
    const auto [a, b, weight] = edges_[edge];
    if (weight == 0) continue;
    const double limit = weight / 2;
    const double step = std::min(weight, stiffest_) / 2;
    const std::span<double> flows = flows_.row(edge);
    const std::span<const double> from = extrapolated_.row(a);
    const std::span<const double> to = extrapolated_.row(b);
    const std::span<double> z_from = z_.row(a);
    const std::span<double> z_to = z_.row(b);
#pragma omp simd
    for (std::size_t label = 0; label < flows.size(); ++label) {
      const double pushed = flows[label] + step * (from[label] - to[label]);
      const double next = std::min(std::max(pushed, -limit), limit);
      flows[label] = next + (relaxation - 1) * (next - flows[label]);
      z_from[label] -= flows[label];
      z_to[label] += flows[label];
    }
  }
}

void Relaxation::tighten_bounds() {
  const bool counts_errors = objective_ == Objective::kGame;
  double lower = constant_;
  double upper = constant_;
  for (const int node : free_nodes_) {
    const std::span<const double> q = q_.row(node);
    lower += std::inner_product(q.begin(), q.end(), unary_.row(node).begin(), 0.0);
    lower += counts_errors ? 1 - largest(q) : 0;
    upper += counts_errors ? 1 + threshold(z_.row(node), 1) : largest(z_.row(node));
  }
  for (const auto& [a, b, weight] : edges_) lower -= weight * total_variation(q_.row(a), q_.row(b));
  if (lower > lower_) {
    lower_ = lower;
    best_q_ = q_;
  }
  if (upper < upper_) {
    upper_ = upper;
    best_z_ = z_;
  }
}

bool Relaxation::within(double gap) const {
  return rounds_ > 0 && bounds_meet(lower_, upper_, gap);
}

Matrix<double> Relaxation::predictor() const {
  Matrix<double> p = best_q_;  // right at known nodes
  for (const int node : free_nodes_) {
    std::copy_n(&best_z_(node, 0), p.columns, &p(node, 0));
    project_onto_simplex(p.row(node));
  }
  return p;
}

}  // namespace arcut
