#include "learn/dual_ascent/dual_ascent.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/options.hpp"

namespace arcut {
namespace {

// Few enough examples to stay in the cache while each block of labels reads them.
constexpr std::size_t kChunk = 4 * ActiveSet::kRun;

// Calls visit(sums, first example, end) for each chunk, and returns each batch's sums.
template <class Sums, class Visit>
std::vector<Sums> sum_chunks(std::size_t examples, const ParallelFor& parallel, const Sums& zero,
                             const Visit& visit) {
  const std::size_t size = kChunk * batch_size((examples + kChunk - 1) / kChunk, 1);
  return map_batches(parallel, examples, size, [&](std::size_t first, std::size_t end) {
    Sums sums = zero;
    for (; first < end; first += kChunk) visit(sums, first, std::min(first + kChunk, end));
    return sums;
  });
}

}  // namespace

DualAscent::DualAscent(AscentProblem problem, AscentOptions options)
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
  validate_option("gap", options_.gap);
  validate_option("max_passes", options_.max_passes);
  state_.squared_lengths.resize(state_.rows.size());
  for_batches(options_.parallel, state_.rows.size(), batch_size(state_.rows.size(), kChunk),
              [&](std::size_t first, std::size_t end) {
                for (std::size_t example = first; example < end; ++example)
                  state_.squared_lengths[example] = squared_length(state_.features.row(state_.rows[example]));
              });
  std::vector<double> free_cells(state_.blocks.size());
  options_.parallel(free_cells.size(),
                    [&](std::size_t block) { free_cells[block] = lay_out(problem, block); });
  free_cells_ = std::accumulate(free_cells.begin(), free_cells.end(), 0.0);
  correction_ = NoiseCorrection(state_, problem.noise, options_.parallel);
  true_disagreements_ = disagreements();
  correction_.correct(true_disagreements_);
  if (!problem.noise.empty()) state_.edges.reset(imbalances());
  for (const LabelRange range : problem.classes) {
    const std::size_t answers = classes_.emplace_back(state_, range).free_examples();
    free_cells_ -= static_cast<double>(answers * (range.size - 1));
  }
  form_components();
}

// Starts a block at q = y, where the weights are 0 and each label is the constant that costs least. Returns
// the number of its free cells.
double DualAscent::lay_out(const AscentProblem& problem, std::size_t index) {
  LabelBlock& block = state_.blocks[index];
  const std::size_t first = index * kLanes;
  block.used = std::min(kLanes, labels_ - first);
  block.weights.resize(state_.features.columns);
  block.roles.reserve(state_.rows.size());
  block.q.reserve(state_.rows.size());

  std::array<Label, kLanes> truth{};
  std::array<Label, kLanes> given{};
  truth.fill(kUnknown);
  given.fill(kUnknown);
  std::array<std::uint32_t, kLanes> zeros{};
  std::array<std::uint32_t, kLanes> ones{};
  std::array<std::uint32_t, kLanes> free{};
  for (std::size_t example = 0; example < state_.rows.size(); ++example) {
    std::copy_n(&problem.labels(state_.rows[example], first), block.used, truth.begin());
    if (problem.given.rows > 0) std::copy_n(&problem.given(example, first), block.used, given.begin());
    Lanes q;
#pragma omp simd
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      q[lane] = static_cast<float>(truth[lane] == 1);
      zeros[lane] += static_cast<std::uint32_t>(truth[lane] == 0);
      ones[lane] += static_cast<std::uint32_t>(truth[lane] == 1);
      free[lane] += static_cast<std::uint32_t>(truth[lane] != given[lane]);
    }
    block.q.push_back(q);
    block.roles.push_back(LaneRoles::of(truth, given));
  }

  const auto [miss, false_alarm] = options_.costs;
  const bool arc = options_.loss == Loss::kArc;
  for (std::size_t lane = 0; lane < block.used; ++lane) {
    const LabelNoise noise = problem.noise.empty() ? LabelNoise() : problem.noise[first + lane];
    const double share = noise.corrected(ones[lane] / std::max<double>(ones[lane] + zeros[lane], 1));
    const bool always_1 = share * miss > (1 - share) * false_alarm;
    block.prior[lane] =
        static_cast<float>(always_1 ? (arc ? false_alarm : miss) : -(arc ? miss : false_alarm));
  }
  block.intercept = block.prior;
  return std::accumulate(free.begin(), free.end(), 0.0);
}

void DualAscent::form_components() {
  std::vector<std::size_t> component_of(state_.blocks.size());
  std::iota(component_of.begin(), component_of.end(), std::size_t{0});
  const auto join = [&](std::size_t block, std::size_t other) {
    const std::size_t from = component_of[block];
    const std::size_t to = component_of[other];
    if (from != to) std::replace(component_of.begin(), component_of.end(), from, to);
  };
  for (std::size_t label = 0; label < labels_; ++label) {
    for (const auto& link : state_.edges.links(label))
      join(label / kLanes, state_.edges.share_weights() ? 0 : link.label / kLanes);
  }
  for (const ClassStep& labels : classes_) {
    for (std::size_t block = labels.range().first_block(); block < labels.range().last_block(); ++block)
      join(block + 1, block);
  }
  std::map<std::size_t, std::vector<std::size_t>> members;
  for (std::size_t block = 0; block < component_of.size(); ++block)
    members[component_of[block]].push_back(block);
  components_.clear();
  for (auto& [id, blocks] : members)
    components_.emplace_back(state_, std::move(blocks), classes_, random_.next());
}

void DualAscent::regularise(double lambda, double mu) {
  validate_option("lambda", lambda);
  validate_option("mu", mu);
  const auto examples = static_cast<double>(state_.rows.size());
  const double c = 1 / (lambda * examples);
  // A large constant feature slows the ascent, so it is only as large as keeps the intercept's penalty
  // slight.
  const auto intercept_square = static_cast<float>(std::clamp(400 * lambda, 0.125, 1.0));
  const bool warm = state_.node_c > 0;
  const auto growth = static_cast<float>(warm ? c / state_.node_c : 1);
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
  state_.node_c = c;
  state_.intercept_square = intercept_square;
  if (!warm) correction_.start(state_);
  state_.edges.set_c(1 / (mu * examples));
  for (ComponentAscent& component : components_) component.activate_all();
  convergence_ = {};
}

void DualAscent::step() {
  if (done()) return;
  const auto examples = static_cast<double>(state_.rows.size());
  const double gap = (convergence_.objective - convergence_.dual) * examples;
  const double allowance = std::max(gap / 50, options_.gap * gap_scale_ * examples / 4);
  if (convergence_.iterations > 0 &&
      state_.edges.penalty(/*joined=*/false) > std::max(0.7 * gap, allowance)) {
    state_.edges.admit(allowance);
    form_components();
  }

  // Measuring costs up to a pass, so it is done more rarely as the passes add up.
  const int passes =
      std::min(std::clamp(convergence_.iterations / 3, 2, 10), options_.max_passes - convergence_.iterations);
  std::vector<double> penalties(components_.size());
  options_.parallel(components_.size(), [&](std::size_t component) {
    components_[component].ascend(passes);
    penalties[component] = components_[component].penalty();
  });
  convergence_.iterations += passes;

  // The joined edges' weights stay as the losses were measured with; their running imbalances are exact
  // enough.
  LossSums all = measure();
  all.loss += correction_.loss(state_);
  all.gain += correction_.gain(state_);
  const double penalty =
      std::accumulate(penalties.begin(), penalties.end(), state_.edges.penalty(/*joined=*/true));
  state_.edges.reset(imbalances());
  convergence_.objective = (all.loss + penalty) / examples;
  convergence_.dual = (all.gain - penalty - state_.edges.penalty(/*joined=*/false)) / examples;
  convergence_.bound = all.loss / std::max(free_cells_, 1.0);
  if (!std::isfinite(convergence_.objective))
    throw Error("the loss overflowed: lambda is too small for these features");
  // A corrected loss can be negative, and the objective 0.
  gap_scale_ = (std::max(all.loss, 0.0) + penalty) / examples;
  close_gap(convergence_, options_.gap, gap_scale_);
}

LossSums DualAscent::measure() {
  const auto add_chunk = [&](LossSums& sums, std::size_t first, std::size_t end) {
    for (ComponentAscent& component : components_) component.measure(first, end, sums);
  };
  LossSums all;
  for (const LossSums& part : sum_chunks(state_.rows.size(), options_.parallel, LossSums{}, add_chunk)) {
    all.loss += part.loss;
    all.gain += part.gain;
  }
  return all;
}

std::vector<double> DualAscent::imbalances() const {
  std::vector<double> sums = disagreements();
  for (std::size_t edge = 0; edge < sums.size(); ++edge) sums[edge] -= true_disagreements_[edge];
  return sums;
}

// Σ |q_a − q_b| for each pair, over the examples that have both.
std::vector<double> DualAscent::disagreements() const {
  const std::vector<LabelPair>& pairs = state_.edges.pairs();
  std::vector<double> sums(pairs.size());
  if (pairs.empty()) return sums;
  const Kernels& simd = kernels();
  const auto add_chunk = [&](std::vector<double>& part, std::size_t first, std::size_t end) {
    const std::size_t length = blocks_for(end - first);
    std::vector<Lanes> by_label(state_.blocks.size() * kLanes * length);
    for (std::size_t index = 0; index < state_.blocks.size(); ++index) {
      const LabelBlock& block = state_.blocks[index];
      simd.by_label(&block.roles[first], &block.q[first], end - first, &by_label[index * kLanes * length]);
    }
    for (std::size_t edge = 0; edge < pairs.size(); ++edge)
      part[edge] +=
          simd.distance(&by_label[pairs[edge][0] * length], &by_label[pairs[edge][1] * length], length);
  };
  for (const std::vector<double>& part : sum_chunks(state_.rows.size(), options_.parallel, sums, add_chunk))
    std::transform(sums.begin(), sums.end(), part.begin(), sums.begin(), std::plus<>());
  return sums;
}

LinearWeights DualAscent::weights() const {
  LinearWeights found{{state_.features.columns, labels_}, {}};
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
