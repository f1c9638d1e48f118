#include "learn/label_panel.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace arcut {
namespace {

double total(const Lanes& lanes) {
  return std::accumulate(lanes.begin(), lanes.end(), 0.0);
}

// An example sleeps when its slack is this many times the mean violation of the last pass.
constexpr float kMargin = 1.5F;

// Any step short of twice the safe length still raises the dual, and a longer one saves passes.
constexpr float kOvershoot = 1.4F;

}  // namespace

LabelPanel::LabelPanel(LabelState& state, std::vector<std::size_t> blocks, std::uint64_t seed)
    : state_(state),
      simd_(kernels()),
      gain_(state.loss, state.costs),
      lane_gain_{static_cast<float>(gain_.slope[0]), static_cast<float>(gain_.slope[1]),
                 static_cast<float>(gain_.rise), static_cast<float>(gain_.fall),
                 static_cast<float>(gain_.peak)},
      blocks_(std::move(blocks)),
      slot_(state.blocks.size()),
      random_(seed),
      unary_(blocks_.size()),
      is_linked_(blocks_.size()) {
  std::size_t widest = 0;
  for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
    slot_[blocks_[slot]] = slot;
    for (std::size_t lane = 0; lane < state.blocks[blocks_[slot]].used; ++lane) {
      const std::size_t label = blocks_[slot] * kLanes + lane;
      const auto& links = state.edges.links(label);
      if (links.empty()) continue;
      linked_.push_back(static_cast<int>(label));
      is_linked_[slot][lane] = 1;
      for (const auto& link : links)
        widest = std::max(widest, links.size() + state.edges.links(link.label).size());
    }
  }
  // Both bound the largest eigenvalue of the edges' Laplacian, and so the curvature that they add.
  spectral_bound_ = static_cast<float>(std::min(widest, linked_.size()));
  const std::size_t labels = linked_.empty() ? 0 : state.blocks.size() * kLanes;
  cell_.resize(labels);
  q_.resize(labels);
  pull_.resize(labels);
  node_.resize(labels);
  game_.costs = state.costs;
  wake_all();
}

void LabelPanel::wake_all() {
  awake_.resize(state_.rows.size());
  std::iota(awake_.begin(), awake_.end(), 0U);
  margin_ = 1e30F;
}

PanelSums LabelPanel::measure() {
  constexpr std::size_t kTile = 64;
  std::vector<Lanes> products(blocks_.size() * kTile);
  PanelSums sums;
  awake_.clear();
  for (std::size_t first = 0; first < state_.rows.size(); first += kTile) {
    const auto rows = std::span(state_.rows).subspan(first, std::min(kTile, state_.rows.size() - first));
    for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
      dot_rows(state_.features, rows, state_.blocks[blocks_[slot]].weights.data(), &products[slot * kTile]);
    }
    std::vector<LaneSums> tile(blocks_.size());
    for (std::size_t example = first; example < first + rows.size(); ++example) {
      for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
        const Lanes& product = products[slot * kTile + example - first];
        const Lanes intercept = state_.blocks[blocks_[slot]].intercept;
        std::transform(product.begin(), product.end(), intercept.begin(), unary_[slot].begin(),
                       std::plus<>());
      }
      bool awake = !linked_.empty() && take_linked_loss(example, sums.loss);
      for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
        const LabelBlock& block = state_.blocks[blocks_[slot]];
        awake |= simd_.measure(lane_gain_, block.cells[example], unary_[slot], block.q[example],
                               tile[slot]) <= margin_;
      }
      if (awake) awake_.push_back(static_cast<std::uint32_t>(example));
    }
    for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
      const Lanes& prior = state_.blocks[blocks_[slot]].prior;
      sums.loss += total(tile[slot].loss);
      sums.gain +=
          std::inner_product(prior.begin(), prior.end(), tile[slot].surplus.begin(), total(tile[slot].gain));
    }
  }

  std::array<double, kLanes> squares{};
  for (const std::size_t index : blocks_) {
    const LabelBlock& block = state_.blocks[index];
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      squares[lane] += std::pow(block.intercept[lane] - block.prior[lane], 2) / state_.intercept_square;
    }
    for (const Lanes& weights : block.weights) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) squares[lane] += weights[lane] * weights[lane];
    }
  }
  sums.penalty = std::accumulate(squares.begin(), squares.end(), 0.0) / (2 * state_.node_softness);
  return sums;
}

void LabelPanel::ascend(double passes) {
  constexpr int kMostSweeps = 40;
  double budget = passes * static_cast<double>(state_.rows.size());
  for (int sweep = 0; sweep < kMostSweeps && budget > 0 && !awake_.empty(); ++sweep) {
    budget -= static_cast<double>(awake_.size());
    random_.shuffle(awake_);
    violation_ = moves_ = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < awake_.size(); ++i) {
      prefetch(i);
      if (step(awake_[i])) awake_[kept++] = awake_[i];
    }
    awake_.resize(kept);
    if (moves_ == 0) return;
    margin_ = kMargin * static_cast<float>(violation_ / moves_);
  }
}

// Examples come in a random order. Their addresses are fetched well ahead, then their data.
void LabelPanel::prefetch(std::size_t position) const {
  constexpr std::size_t kAhead = 5;
  if (position + 3 * kAhead >= awake_.size()) return;
  __builtin_prefetch(&state_.rows[awake_[position + 3 * kAhead]]);
  __builtin_prefetch(&state_.squared_lengths[awake_[position + 3 * kAhead]]);
  if (state_.features.sparse()) {
    __builtin_prefetch(&state_.features.row_starts[state_.rows[awake_[position + 2 * kAhead]]]);
  }
  const std::uint32_t example = awake_[position + kAhead];
  const FeatureRow x = state_.features.row(state_.rows[example]);
  for (std::size_t k = 0; k < std::min<std::size_t>(x.size, 8 * kLanes); k += kLanes) {
    __builtin_prefetch(x.values + k);
    if (x.indices != nullptr) __builtin_prefetch(x.indices + k);
  }
  for (const std::size_t block : blocks_) {
    __builtin_prefetch(&state_.blocks[block].q[example]);
    __builtin_prefetch(&state_.blocks[block].cells[example]);
  }
}

// Returns whether the example stays awake.
bool LabelPanel::step(std::uint32_t example) {
  const FeatureRow x = state_.features.row(state_.rows[example]);
  const auto softness = static_cast<float>(state_.node_softness);
  const LaneScales scales{(state_.squared_lengths[example] + state_.intercept_square) * softness / kOvershoot,
                          spectral_bound_ * static_cast<float>(state_.edge_softness) / kOvershoot, softness,
                          softness * state_.intercept_square};
  for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
    const LabelBlock& block = state_.blocks[blocks_[slot]];
    simd_.dot(x, block.weights.data(), block.intercept, block.used, unary_[slot]);
  }
  if (!linked_.empty()) apply_edges(example, scales.curvature + scales.edge_curvature);

  bool moved = false;
  float slack = 1e30F;
  for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
    LabelBlock& block = state_.blocks[blocks_[slot]];
    Lanes change;
    const LaneStep taken = simd_.step(lane_gain_, scales, block.cells[example], is_linked_[slot],
                                      unary_[slot], block.q[example], block.intercept, change);
    slack = std::min(slack, taken.slack);
    if (!taken.moved) continue;
    moved = true;

    simd_.add_outer(x, change, block.used, block.weights.data());
  }
  if (!moved) return slack <= margin_;
  violation_ -= slack;
  ++moves_;
  if (!linked_.empty()) shift_edges(example);
  return true;
}

void LabelPanel::gather(std::size_t example) {
  for (const int label : linked_) {
    const LabelBlock& block = state_.blocks[label / kLanes];
    cell_[label] = block.cells[example][label % kLanes];
    q_[label] = block.q[example][label % kLanes];
  }
}

// The game on the free, linked labels, with unary terms pull_. It leaves out those that not even all their
// edges could lift above the floor: they stay at 0, like known 0s.
void LabelPanel::build_game(double floor, bool keep_true) {
  label_of_node_.clear();
  for (const int label : linked_) {
    const bool plays = cell_[label] <= kFree1 && (pull_[label] + state_.edges.reach(label) > floor ||
                                                  (keep_true && cell_[label] == kFree1));
    node_[label] = plays ? static_cast<int>(label_of_node_.size()) : -1;
    if (plays) label_of_node_.push_back(label);
  }
  game_.unary.clear();
  game_.edges.clear();
  for (const int label : label_of_node_) {
    double unary = pull_[label];
    for (const auto [other, edge] : state_.edges.links(label)) {
      constexpr std::array<double, 5> kPullOf{-1, -1, -1, 1, 0};  // by Cell
      const double weight = state_.edges.weight(edge);
      unary += node_[other] < 0 ? kPullOf[cell_[other]] * weight : 0;
      if (node_[other] > node_[label] && weight > 0)
        game_.edges.push_back({node_[label], node_[other], weight});
    }
    game_.unary.push_back(unary);
  }
}

// Replaces the linked labels' unary terms by ones that give the same step with no edges.
void LabelPanel::apply_edges(std::size_t example, float curvature) {
  gather(example);
  const auto offset = [&](int label) {
    return gain_.slope[cell_[label] & 1U] + double{curvature} * q_[label];
  };
  for (const int label : linked_) pull_[label] = unary_of(label) + offset(label);
  build_game(-gain_.rise, false);

  // q climbs from 0 to the peak over one range of levels and on to 1 over another; elsewhere it is flat.
  const double to_peak = curvature * gain_.peak;
  const std::array thresholds{-gain_.rise, to_peak - gain_.rise, to_peak + gain_.fall,
                              curvature + gain_.fall};
  constexpr unsigned kClimbingBands = 0b01010;
  if (!game_.edges.empty()) levels_.solve(game_, thresholds, kClimbingBands);
  const std::vector<double>& levels = game_.edges.empty() ? game_.unary : levels_.levels();
  for (const int label : linked_) {
    const double level = node_[label] < 0 ? pull_[label] + state_.edges.reach(label) : levels[node_[label]];
    unary_of(label) = static_cast<float>(level - offset(label));
  }
}

// q_ still holds the values from before the step.
void LabelPanel::shift_edges(std::size_t example) {
  for (const int label : linked_) {
    const float before = q_[label];
    const float after = state_.blocks[label / kLanes].q[example][label % kLanes];
    if (after == before) continue;
    for (const auto [other, edge] : state_.edges.links(label)) {
      if (cell_[other] != kAbsent)
        state_.edges.shift(edge, std::abs(after - q_[other]) - std::abs(before - q_[other]));
    }
    q_[label] = after;
  }
  state_.edges.finish_shifts();
}

// Adds the linked labels' loss, and returns whether any is in doubt. Their unary terms are then set where
// they cost nothing: for those beyond doubt, to what they would be with every edge against them.
bool LabelPanel::take_linked_loss(std::size_t example, double& loss) {
  gather(example);
  bool in_doubt = false;
  for (const int label : linked_) {
    if (cell_[label] > kFree1) continue;
    pull_[label] = unary_of(label);
    const double side = cell_[label] == kFree1 ? 1 : -1;
    const double worst = pull_[label] - side * state_.edges.reach(label);
    const bool sure = side * (worst + gain_.slope[cell_[label]]) > (side > 0 ? gain_.fall : gain_.rise);
    unary_of(label) = static_cast<float>(sure ? worst : side * 1e9);
    in_doubt |= !sure;
  }
  if (!in_doubt) return false;
  build_game(-gain_.rise - gain_.slope[0], true);
  truth_.clear();
  for (const int label : label_of_node_) truth_.push_back(static_cast<Label>(cell_[label]));
  loss += losses_.solve(state_.loss, game_, truth_).loss;
  return true;
}

}  // namespace arcut
