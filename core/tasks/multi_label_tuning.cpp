#include "tasks/multi_label_tuning.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/random.hpp"
#include "tasks/scoring.hpp"

namespace arcut {
namespace {

constexpr std::size_t kLeastRows = 10;  // fewer cannot tell settings apart
constexpr std::size_t kMostRows = 8000;
constexpr std::size_t kFolds = 4;
constexpr std::size_t kValidationRows = 1200;  // folds are added until they hold this many
constexpr double kLooseGap = 0.03;
constexpr int kLoosePasses = 60;
constexpr unsigned kMiddleBand = 0b010;  // asks for exact levels only between two thresholds

constexpr double kFirstC = 0.5;
constexpr double kUntunedC = 2;
constexpr double kMostC = 300;
constexpr double kPathStep = 2;
constexpr double kNarrowestGamma = 256;
constexpr double kWidestGamma = 0.25;

// A simpler setting, tried earlier, gives way only to an error this much lower.
constexpr double kClearlyBetter = 0.998;

std::vector<Fold> validation_folds(const FeatureMatrix& features, std::size_t repeats, std::uint64_t seed) {
  std::vector<Fold> folds;
  std::size_t held_out = 0;
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    for (Fold& fold : make_folds(features, kFolds, seed + repeat)) {
      if (held_out >= kValidationRows) return folds;
      held_out += fold.test.size();
      folds.push_back(std::move(fold));
    }
  }
  return folds;
}

std::vector<ScalingKind> scalings_to_try(const MultiLabelOptions& options, bool sparse) {
  if (options.scaling) return {*options.scaling};
  if (sparse) return {ScalingKind::kUnitRows, ScalingKind::kRange};
  return {ScalingKind::kStandard, ScalingKind::kRange, ScalingKind::kQuantile};
}

// Where, from -½ to ½, a parabola through the values at -1, 0 and 1 is lowest.
double vertex(double before, double middle, double after) {
  const double bend = before - 2 * middle + after;
  return bend > 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
}

}  // namespace

MultiLabelTuner::MultiLabelTuner(const Dataset& data, bool sparse, MultiLabelOptions options,
                                 std::size_t repeats)
    : options_(std::move(options)),
      sparse_(sparse),
      all_rows_(data.labels.rows),
      scalings_(scalings_to_try(options_, sparse)) {
  if (options_.gamma && !options_.features) options_.features = FeatureKind::kKernel;
  const bool settled =
      options_.scaling && options_.lambda && (options_.gamma || options_.features == FeatureKind::kLinear);
  if (settled || all_rows_ < kLeastRows) {
    trials_.push_back({*next_candidate(), kUntunedC});
    return;
  }
  std::vector<std::size_t> rows = Random(options_.seed).permutation(all_rows_);
  rows.resize(std::min(all_rows_, kMostRows));
  sample_ = {{}, data.features.select(rows), data.labels.select(rows)};
  folds_ = validation_folds(sample_.features, repeats, options_.seed);
  // With no labels given, edges move the error too little to be worth their time here.
  if (options_.given > 0) {
    graph_ = label_graph(sample_.labels, options_);
    given_ = reveal(sample_.labels, options_.given, options_.seed + 2);
  }
  start_candidate();
}

// Each scaling with linear features, then with a kernel, then other widths while they keep helping.
std::optional<MultiLabelSettings> MultiLabelTuner::next_candidate() const {
  const Trial* linear = best(FeatureKind::kLinear);
  const Trial* kernel = best(FeatureKind::kKernel);
  std::vector<MultiLabelSettings> wanted;
  const auto want = [&](FeatureKind kind, ScalingKind scaling, double gamma) {
    if (options_.features.value_or(kind) == kind)
      wanted.push_back({kind, scaling, options_.edges, 0, 0, gamma, options_.given});
  };
  for (const ScalingKind scaling : scalings_) want(FeatureKind::kLinear, scaling, 0);
  for (const ScalingKind scaling : scalings_) {
    // Kernel features make sparse rows dense, which is too dear to try twice.
    if (sparse_ && linear != nullptr && scaling != linear->settings.scaling) continue;
    want(FeatureKind::kKernel, scaling, options_.gamma.value_or(1));
  }
  if (kernel != nullptr && !options_.gamma &&
      !(sparse_ && linear != nullptr && linear->error < kernel->error)) {
    const MultiLabelSettings& from = kernel->settings;
    if (from.gamma < kNarrowestGamma) want(FeatureKind::kKernel, from.scaling, 2 * from.gamma);
    if (from.gamma > kWidestGamma) want(FeatureKind::kKernel, from.scaling, from.gamma / 2);
  }
  for (const MultiLabelSettings& candidate : wanted) {
    const auto is_it = [&](const Trial& trial) {
      return trial.settings.scaling == candidate.scaling && trial.settings.gamma == candidate.gamma;
    };
    if (std::none_of(trials_.begin(), trials_.end(), is_it)) return candidate;
  }
  return std::nullopt;
}

const MultiLabelTuner::Trial* MultiLabelTuner::best(std::optional<FeatureKind> kind) const {
  const Trial* found = nullptr;
  for (const Trial& trial : trials_) {
    if (kind.value_or(trial.settings.features) != trial.settings.features) continue;
    if (found == nullptr || trial.error < kClearlyBetter * found->error) found = &trial;
  }
  return found;
}

void MultiLabelTuner::start_candidate() {
  learners_.clear();
  path_.clear();
  representation_.reset();
  trying_ = next_candidate();
  if (trying_)
    representation_.emplace(sample_.features, sparse_, *trying_, options_.max_rank, options_.seed,
                            options_.parallel);
  c_ = options_.lambda ? 1 / (*options_.lambda * static_cast<double>(all_rows_)) : kFirstC;
}

void MultiLabelTuner::step() {
  if (!representation_->done()) {
    representation_->step(options_.parallel);
    return;
  }
  if (learners_.empty()) start_fits();
  options_.parallel(learners_.size(), [&](std::size_t fold) { learners_[fold]->step(); });
  if (std::all_of(learners_.begin(), learners_.end(), [](const auto& learner) { return learner->done(); }))
    finish_fits();
}

void MultiLabelTuner::start_fits() {
  learners_.resize(folds_.size());
  options_.parallel(folds_.size(), [&](std::size_t fold) {
    if (!learners_[fold]) {
      LabelOptions loose = label_options(options_);
      loose.gap = kLooseGap;
      loose.max_passes = kLoosePasses;
      learners_[fold] = std::make_unique<LabelLearner>(
          label_problem(representation_->features(), sample_.labels, folds_[fold].train, graph_, options_),
          loose);
    }
    const double lambda = 1 / (c_ * static_cast<double>(folds_[fold].train.size()));
    learners_[fold]->regularise(lambda, mu_for(lambda, options_));
  });
}

void MultiLabelTuner::finish_fits() {
  std::vector<double> errors(folds_.size());
  options_.parallel(folds_.size(), [&](std::size_t fold) {
    errors[fold] = validation_error(*learners_[fold], folds_[fold]);
  });
  path_.push_back({*trying_, c_, std::accumulate(errors.begin(), errors.end(), 0.0)});

  std::size_t lowest = 0;
  for (std::size_t k = 1; k < path_.size(); ++k) {
    if (path_[k].error < kClearlyBetter * path_[lowest].error) lowest = k;
  }
  // Under strong regularisation every fit is the constant predictor, so a flat start proves nothing.
  const std::size_t patience = lowest == 0 ? 5 : 2;
  const bool turned = path_.back().error > 1.01 * path_[lowest].error || path_.size() > lowest + patience;
  c_ *= kPathStep;
  if (!options_.lambda && !turned && c_ <= kMostC) {
    start_fits();
    return;
  }
  Trial found = path_[lowest];
  if (lowest > 0 && lowest + 1 < path_.size()) {
    found.c *= std::pow(kPathStep, vertex(path_[lowest - 1].error, found.error, path_[lowest + 1].error));
  }
  trials_.push_back(found);
  start_candidate();
}

// The cost of the errors, where a label near its threshold counts in part: plain counts are too noisy.
double MultiLabelTuner::validation_error(const LabelLearner& learner, const Fold& fold) const {
  LabelWeights learned = learner.weights();
  const Matrix<float> unary =
      linear_terms(representation_->features(), fold.test, learned.weights, learned.intercepts);
  Game game{{}, std::move(learned.edges), {}, {options_.miss_cost}};
  const double threshold = Predictor::threshold(options_.loss, game.costs);
  const double doubt = (game.costs.miss + game.costs.false_alarm) / 8;
  const std::array doubtful{threshold - doubt, threshold + doubt};
  LevelSolver solver;
  double error = 0;
  for (std::size_t i = 0; i < fold.test.size(); ++i) {
    const std::size_t row = fold.test[i];
    game.unary.assign(unary.row(i).begin(), unary.row(i).end());
    if (given_.rows > 0) game.known.assign(given_.row(row).begin(), given_.row(row).end());
    solver.solve(game, doubtful, kMiddleBand);
    for (std::size_t label = 0; label < unary.columns; ++label) {
      const Label truth = sample_.labels(row, label);
      if (truth == kUnknown) continue;
      const double says_1 = std::clamp((solver.levels()[label] - doubtful[0]) / (2 * doubt), 0.0, 1.0);
      error += says_1 * game.costs.of(1, truth) + (1 - says_1) * game.costs.of(0, truth);
    }
  }
  return error;
}

double MultiLabelTuner::fraction() const {
  if (done()) return 1;
  // The number of candidates is not known ahead, so the estimate only approaches 1.
  const double tried =
      static_cast<double>(trials_.size()) + std::min(static_cast<double>(path_.size()) / 6, 0.9);
  const auto expected =
      static_cast<double>(options_.features ? scalings_.size() + 1 : 2 * scalings_.size() + 2);
  return tried / std::max(expected, tried + 1);
}

MultiLabelSettings MultiLabelTuner::chosen() const {
  const Trial& winner = *best(std::nullopt);
  MultiLabelSettings settings = winner.settings;
  settings.lambda = options_.lambda.value_or(1 / (winner.c * static_cast<double>(all_rows_)));
  settings.mu = mu_for(settings.lambda, options_);
  return settings;
}

}  // namespace arcut
