#include "learn/label_learner.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "arcut/error.hpp"

namespace arcut {
namespace {

// Σ |a − b| over a tile, where NaN marks a label that is absent.
template <std::size_t kTile>
double distance(const std::array<float, kTile>& a, const std::array<float, kTile>& b) {
  std::array<float, 8> sums{};
  for (std::size_t first = 0; first < kTile; first += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
      const float difference = std::abs(a[first + lane] - b[first + lane]);
      sums[lane] += difference > 0 ? difference : 0;
    }
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

LabelLearner::LabelLearner(LabelProblem problem, LabelOptions options)
    : options_(std::move(options)),
      labels_(problem.labels.columns),
      state_{problem.features,
             std::move(problem.rows),
             {},
             options_.loss,
             options_.costs,
             std::vector<LabelBlock>(blocks_for(labels_)),
             LabelEdges(labels_, std::move(problem.pairs), std::move(problem.pair_features))},
      random_(options_.seed) {
  options_.costs.validate();
  require_positive(options_.gap, "the gap");
  if (options_.max_passes < 1) throw Error("training needs at least one pass");
  for (const std::size_t row : state_.rows)
    state_.squared_lengths.push_back(squared_length(state_.features.row(row)));
  lay_out(problem);
  true_disagreements_ = disagreements();
  form_panels();
}

// Starts at q = y, where the weights are 0 and each label is the constant that costs least.
void LabelLearner::lay_out(const LabelProblem& problem) {
  const auto [miss, false_alarm] = options_.costs;
  const bool arc = options_.loss == Loss::kArc;

  for (std::size_t first = 0; LabelBlock & block : state_.blocks) {
    block.used = std::min(kLanes, labels_ - first);
    block.weights.resize(state_.features.columns);
    block.cells.resize(state_.rows.size());
    block.q.resize(state_.rows.size());
    std::array<std::array<std::size_t, kAbsent>, kLanes> counts{};
    for (std::size_t example = 0; example < state_.rows.size(); ++example) {
      for (std::size_t lane = 0; lane < block.used; ++lane) {
        const Label truth = problem.labels(example, first + lane);
        if (truth == kUnknown) continue;
        const bool known = problem.given.rows > 0 && problem.given(example, first + lane) != kUnknown;
        block.cells[example].add(lane, truth, known);
        block.q[example][lane] = truth;
        ++counts[lane][(known ? kKnown0 : kFree0) + truth];
      }
    }
    for (std::size_t lane = 0; lane < block.used; ++lane) {
      const auto zeros = static_cast<double>(counts[lane][kFree0] + counts[lane][kKnown0]);
      const auto ones = static_cast<double>(counts[lane][kFree1] + counts[lane][kKnown1]);
      const bool always_1 = ones * miss > zeros * false_alarm;
      block.prior[lane] =
          static_cast<float>(always_1 ? (arc ? false_alarm : miss) : -(arc ? miss : false_alarm));
      free_cells_ += static_cast<double>(counts[lane][kFree0] + counts[lane][kFree1]);
    }
    block.intercept = block.prior;
    first += kLanes;
  }
}

void LabelLearner::form_panels() {
  std::vector<std::size_t> panel_of(state_.blocks.size());
  std::iota(panel_of.begin(), panel_of.end(), std::size_t{0});
  for (std::size_t label = 0; label < labels_; ++label) {
    for (const auto& link : state_.edges.links(label)) {
      const std::size_t from = panel_of[label / kLanes];
      const std::size_t to = panel_of[state_.edges.share_weights() ? 0 : link.label / kLanes];
      if (from != to) std::replace(panel_of.begin(), panel_of.end(), from, to);
    }
  }
  std::map<std::size_t, std::vector<std::size_t>> members;
  for (std::size_t block = 0; block < panel_of.size(); ++block) members[panel_of[block]].push_back(block);
  panels_.clear();
  for (auto& [id, blocks] : members) panels_.emplace_back(state_, std::move(blocks), random_.next());
  sums_.resize(panels_.size());
}

void LabelLearner::regularise(double lambda, double mu) {
  require_positive(lambda, "lambda");
  require_positive(mu, "mu");
  const auto examples = static_cast<double>(state_.rows.size());
  const double softness = 1 / (lambda * examples);
  // A large constant feature slows the ascent, so it is only as large as keeps the intercept's penalty
  // slight.
  const auto intercept_square = static_cast<float>(std::clamp(400 * lambda, 0.125, 1.0));
  const bool warm = state_.node_softness > 0;
  const auto growth = static_cast<float>(warm ? softness / state_.node_softness : 1);
  const float intercept_growth = warm ? growth * intercept_square / state_.intercept_square : 1;
  for (LabelBlock& block : state_.blocks) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      block.intercept[lane] =
          block.prior[lane] + intercept_growth * (block.intercept[lane] - block.prior[lane]);
    }
    for (Lanes& weights : block.weights) {
      for (float& weight : weights) weight *= growth;
    }
  }
  state_.node_softness = softness;
  state_.intercept_square = intercept_square;
  state_.edge_softness = 1 / (mu * examples);
  state_.edges.reset(imbalances(), state_.edge_softness);
  for (LabelPanel& panel : panels_) panel.wake_all();
  convergence_ = {};
}

void LabelLearner::step() {
  if (done()) return;
  const auto examples = static_cast<double>(state_.rows.size());
  const double gap = (convergence_.objective - convergence_.dual) * examples;
  if (convergence_.iterations > 0 && state_.edges.penalty(false) > 0.7 * gap) {
    state_.edges.admit(std::max(gap / 50, options_.gap * convergence_.objective * examples / 3));
    form_panels();
  }

  // Measuring costs up to a pass, so it is done more rarely as the passes add up.
  const int passes =
      std::min(std::clamp(convergence_.iterations / 3, 2, 10), options_.max_passes - convergence_.iterations);
  options_.parallel(panels_.size(), [&](std::size_t panel) {
    panels_[panel].ascend(passes);
    sums_[panel] = panels_[panel].measure();
  });
  convergence_.iterations += passes;

  // The joined edges' weights stay as the losses were measured with; their running imbalances are exact
  // enough.
  PanelSums all{0, 0, state_.edges.penalty(true)};
  for (const PanelSums& sums : sums_) {
    all.loss += sums.loss;
    all.gain += sums.gain;
    all.penalty += sums.penalty;
  }
  state_.edges.reset(imbalances(), state_.edge_softness);
  convergence_.objective = (all.loss + all.penalty) / examples;
  convergence_.dual = (all.gain - all.penalty - state_.edges.penalty(false)) / examples;
  convergence_.bound = all.loss / std::max(free_cells_, 1.0);
  if (!std::isfinite(convergence_.objective))
    throw Error("the loss overflowed: lambda is too small for these features");
  close_gap(convergence_, options_.gap);
}

std::vector<double> LabelLearner::imbalances() const {
  std::vector<double> sums = disagreements();
  for (std::size_t edge = 0; edge < sums.size(); ++edge) sums[edge] -= true_disagreements_[edge];
  return sums;
}

// Σ |q_a − q_b| for each pair, over the examples that have both.
std::vector<double> LabelLearner::disagreements() const {
  const std::vector<LabelPair>& pairs = state_.edges.pairs();
  std::vector<double> sums(pairs.size());
  if (pairs.empty()) return sums;
  constexpr std::size_t kTile = 128;
  std::vector<std::array<float, kTile>> by_label(state_.blocks.size() * kLanes);
  for (std::size_t first = 0; first < state_.rows.size(); first += kTile) {
    const std::size_t count = std::min(kTile, state_.rows.size() - first);
    for (std::size_t label = 0; label < labels_; ++label) {
      const LabelBlock& block = state_.blocks[label / kLanes];
      for (std::size_t i = 0; i < count; ++i) {
        const float q = block.q[first + i][label % kLanes];
        by_label[label][i] = block.cells[first + i][label % kLanes] == kAbsent ? NAN : q;
      }
      std::fill(by_label[label].begin() + count, by_label[label].end(), 0);
    }
    for (std::size_t edge = 0; edge < pairs.size(); ++edge) {
      sums[edge] += distance(by_label[pairs[edge][0]], by_label[pairs[edge][1]]);
    }
  }
  return sums;
}

LabelWeights LabelLearner::weights() const {
  LabelWeights found{{state_.features.columns, labels_}, {}, state_.edges.weighted()};
  for (std::size_t first = 0; const LabelBlock& block : state_.blocks) {
    found.intercepts.insert(found.intercepts.end(), block.intercept.begin(),
                            block.intercept.begin() + block.used);
    for (std::size_t k = 0; k < block.weights.size(); ++k) {
      std::copy_n(block.weights[k].begin(), block.used, &found.weights(k, first));
    }
    first += kLanes;
  }
  return found;
}

}  // namespace arcut
