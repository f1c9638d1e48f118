#include "tasks/tables/tuning.hpp"

#include <algorithm>

#include "arcut/random.hpp"

namespace arcut {
namespace {

constexpr std::size_t kLeastRows = 10;  // fewer cannot tell settings apart
constexpr std::size_t kMostRows = 8000;
constexpr std::size_t kFolds = 4;
constexpr std::size_t kValidationRows = 1200;  // folds are added until they hold this many

// Hard rows alone make a few firm answers wrong, so a low rate must prove itself, by some standard errors.
constexpr double kPlainRate = 0.1;
constexpr double kClearLead = 2;

constexpr double kUntunedC = 2;
constexpr double kNarrowestGamma = 256;
constexpr double kWidestGamma = 0.25;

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

}  // namespace

MultiLabelTuner::MultiLabelTuner(const Dataset& data, bool sparse, const MultiLabelOptions& options,
                                 std::size_t repeats)
    : data_{options, sparse, data.labels.rows, {}, {}, {data.schema.targets, options, data.labels.rows}},
      scalings_(scalings_to_try(options, sparse)) {
  if (options.gamma && !options.features) data_.options.features = FeatureKind::kKernel;
  const bool settled =
      options.scaling && options.lambda && (options.gamma || options.features == FeatureKind::kLinear);
  if (settled || data_.all_rows < kLeastRows) {
    winner_ = {*next_features(), kUntunedC};
    stage_ = Stage::kDone;
    return;
  }
  std::vector<std::size_t> rows = Random(options.seed).permutation(data_.all_rows);
  rows.resize(std::min(rows.size(), kMostRows));
  data_.sample = {data.schema, data.features.select(rows), data.labels.select(rows)};
  data_.folds = validation_folds(data_.sample.features, repeats, options.seed);
}

void MultiLabelTuner::step() {
  if (!path_) {
    if (const auto candidate = next_candidate()) path_.emplace(data_, *candidate);
    return;
  }
  path_->step();
  if (!path_->done()) return;
  record(path_->take_best());
  path_.reset();
  ++finished_paths_;
}

// Moves on to the next stage that has something to try.
std::optional<MultiLabelSettings> MultiLabelTuner::next_candidate() {
  const MultiLabelOptions& options = data_.options;
  if (stage_ == Stage::kFeatures) {
    if (auto candidate = next_features()) return candidate;
    stage_ = Stage::kCompletion;
    winner_.settings.given = options.given;
    if (options.given > 0) return winner_.settings;
  }
  if (stage_ == Stage::kCompletion && !options.label_noise && options.loss == Loss::kArc) {
    stage_ = Stage::kNoise;
    MultiLabelSettings noisy = winner_.settings;
    noisy.label_noise = data_.validator.estimate_noise(winner_.held_out);
    noisy.corrected = !noisy.label_noise.is_none();
    if (noisy.corrected) return noisy;
  }
  stage_ = Stage::kDone;
  return std::nullopt;
}

void MultiLabelTuner::record(Trial trial) {
  if (stage_ == Stage::kFeatures) {
    trials_.push_back({trial.settings, trial.c, trial.error});
    if (best(std::nullopt) != &trials_.back()) return;
  }
  if (stage_ == Stage::kNoise) {
    const LabelNoise noise = trial.settings.label_noise;
    const bool plain = noise.missed >= kPlainRate;
    if (plain) winner_.settings.label_noise = noise;
    if (data_.validator.lead(trial.held_out, winner_.held_out, noise) <= (plain ? 0 : kClearLead)) return;
  }
  winner_ = std::move(trial);
}

std::optional<MultiLabelSettings> MultiLabelTuner::next_features() const {
  const Trial* linear = best(FeatureKind::kLinear);
  const Trial* kernel = best(FeatureKind::kKernel);
  const LabelNoise noise = data_.options.label_noise.value_or(LabelNoise());
  std::vector<MultiLabelSettings> wanted;
  const auto want = [&](FeatureKind kind, ScalingKind scaling, double gamma) {
    if (data_.options.features.value_or(kind) != kind) return;
    wanted.push_back({.features = kind,
                      .scaling = scaling,
                      .edges = data_.options.edges,
                      .gamma = gamma,
                      .label_noise = noise,
                      .corrected = !noise.is_none()});
  };
  for (const ScalingKind scaling : scalings_) want(FeatureKind::kLinear, scaling, 0);
  for (const ScalingKind scaling : scalings_) {
    // Kernel features make sparse rows dense, which is too dear to try twice.
    if (data_.sparse && linear != nullptr && scaling != linear->settings.scaling) continue;
    want(FeatureKind::kKernel, scaling, data_.options.gamma.value_or(1));
  }
  if (kernel != nullptr && !data_.options.gamma &&
      !(data_.sparse && linear != nullptr && linear->error < kernel->error)) {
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

const Trial* MultiLabelTuner::best(std::optional<FeatureKind> kind) const {
  const Trial* found = nullptr;
  for (const Trial& trial : trials_) {
    if (kind.value_or(trial.settings.features) != trial.settings.features) continue;
    if (found == nullptr || trial.error < kClearlyBetter * found->error) found = &trial;
  }
  return found;
}

double MultiLabelTuner::fraction() const {
  if (done()) return 1;
  // The number of candidates is not known ahead, so the estimate only approaches 1.
  const double of_path = path_ ? std::min(static_cast<double>(path_->length()) / 6, 0.9) : 0;
  const double tried = static_cast<double>(finished_paths_) + of_path;
  const auto expected =
      static_cast<double>(data_.options.features ? scalings_.size() + 2 : 2 * scalings_.size() + 3);
  return tried / std::max(expected, tried + 1);
}

MultiLabelSettings MultiLabelTuner::chosen() const {
  MultiLabelSettings settings = winner_.settings;
  settings.lambda = data_.options.lambda.value_or(1 / (winner_.c * static_cast<double>(data_.all_rows)));
  settings.mu = mu_for(settings.lambda, data_.options);
  settings.given = data_.options.given;
  return settings;
}

Calibration MultiLabelTuner::calibration() const {
  const auto& [levels, labels] = winner_.held_out;
  if (levels.rows == 0) return {};
  return calibrate(data_.sample.schema.targets, levels, labels, winner_.settings.label_noise);
}

}  // namespace arcut
