#include "tasks/tables/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/random.hpp"

namespace arcut {
namespace {

constexpr std::size_t kLeastRows = 10;  // fewer cannot tell settings apart
constexpr std::size_t kMostRows = 8000;
constexpr std::size_t kValidationRows = 1200;  // folds are added until they hold this many

constexpr double kUntunedC = 2;
constexpr double kNarrowestGamma = 256;
constexpr double kWidestGamma = 0.25;

// Kernel features make sparse rows dense, and training several times as slow, so there they must win clearly.
constexpr double kDenseHandicap = 1.03;

// The rows that tuning works on.
struct Sample {
  Dataset data;
  LabelMatrix outcomes;
  std::size_t table_rows = 0;
  std::vector<Fold> folds;
};

Sample draw_sample(const TableToTune& table, std::uint64_t seed) {
  Random random(seed);
  std::vector<std::size_t> rows = random.permutation(table.data.labels.rows);
  rows.resize(std::min(rows.size(), kMostRows));
  std::sort(rows.begin(), rows.end());
  Sample sample{table.data.select(rows), table.outcomes.select(rows), table.outcomes.rows};
  for (std::size_t repeat = 0; repeat < table.repeats; ++repeat) {
    for (Fold& fold : make_folds(sample.data, kFoldsPerDeal, random.next())) {
      random.shuffle(fold.train);  // dual ascent is slow on rows that are sorted by class
      sample.folds.push_back(std::move(fold));
    }
  }
  return sample;
}

// The outcomes that candidates are compared on: every target of classes, and the other labels that vary most.
// A few of those tell features apart about as well as hundreds do.
struct Jury {
  std::vector<Target> targets;
  LabelMatrix outcomes;
};

Jury choose_jury(std::span<const Target> targets, const LabelMatrix& outcomes) {
  std::vector<std::array<std::size_t, 2>> counts(outcomes.columns);
  for (std::size_t cell = 0; cell < outcomes.values.size(); ++cell) {
    if (outcomes.values[cell] != kUnknown) ++counts[cell % outcomes.columns][outcomes.values[cell]];
  }
  Jury jury;
  std::vector<std::size_t> labels;
  std::vector<std::size_t> others;
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    const bool classes = target.kind == TargetKind::kClasses;
    if (classes) jury.targets.push_back(target);
    for (std::size_t k = 0; k < target.width(); ++k) (classes ? labels : others).push_back(first + k);
  });
  const auto minority = [&](std::size_t label) { return std::min(counts[label][0], counts[label][1]); };
  std::stable_sort(others.begin(), others.end(),
                   [&](std::size_t a, std::size_t b) { return minority(a) > minority(b); });
  others.resize(std::min(others.size(), kLanes));
  jury.targets.resize(jury.targets.size() + others.size());
  labels.insert(labels.end(), others.begin(), others.end());

  jury.outcomes = {outcomes.rows, labels.size()};
  for (std::size_t row = 0; row < outcomes.rows; ++row) {
    for (std::size_t k = 0; k < labels.size(); ++k) jury.outcomes(row, k) = outcomes(row, labels[k]);
  }
  return jury;
}

// The first folds, which hold out enough rows; or more, up to `free_folds`.
std::span<const Fold> enough_folds(std::span<const Fold> folds, std::size_t free_folds = 1) {
  std::size_t count = 0;
  for (std::size_t held_out = 0; count < folds.size() && held_out < kValidationRows; ++count)
    held_out += folds[count].test.size();
  return folds.first(std::min(std::max(count, free_folds), folds.size()));
}

// The candidates for the features, and what those that were tried have scored.
class Candidates {
 public:
  Candidates(const MultiLabelOptions& options, bool sparse)
      : options_(options), sparse_(sparse), kind_(options.gamma ? FeatureKind::kKernel : options.features) {
    scalings_ = {ScalingKind::kStandard, ScalingKind::kRange, ScalingKind::kQuantile};
    if (sparse) scalings_ = {ScalingKind::kUnitRows, ScalingKind::kRange};
    if (options.scaling) scalings_ = {*options.scaling};
  }

  bool is_settled() const { return options_.scaling && (options_.gamma || kind_ == FeatureKind::kLinear); }

  std::optional<MultiLabelSettings> next() const {
    const LabelNoise noise = options_.label_noise.value_or(LabelNoise());
    for (const Trial& wanted : wanted_now()) {
      const auto is_it = [&](const Trial& tried) {
        return tried.scaling == wanted.scaling && tried.gamma == wanted.gamma;
      };
      if (kind_.value_or(wanted.kind) != wanted.kind || std::any_of(tried_.begin(), tried_.end(), is_it))
        continue;
      return MultiLabelSettings{.features = wanted.kind,
                                .scaling = wanted.scaling,
                                .edges = options_.edges,
                                .gamma = wanted.gamma,
                                .label_noise = noise,
                                .corrected = !noise.is_none()};
    }
    return std::nullopt;
  }

  // Returns whether the candidate is the best so far.
  bool record(const MultiLabelSettings& candidate, double score) {
    if (sparse_ && candidate.features == FeatureKind::kKernel) score *= kDenseHandicap;
    tried_.push_back({candidate.features, candidate.scaling, candidate.gamma, score});
    return best(std::nullopt) == &tried_.back();
  }

  // The number of candidates is not known ahead, so the estimate only approaches 1.
  double fraction() const {
    const std::size_t expected = kind_ ? scalings_.size() + 2 : 2 * scalings_.size() + 3;
    return static_cast<double>(tried_.size()) / static_cast<double>(std::max(expected, tried_.size() + 1));
  }

 private:
  struct Trial {
    FeatureKind kind;
    ScalingKind scaling;
    double gamma = 0;
    double score = 0;
  };

  std::vector<Trial> wanted_now() const {
    const Trial* linear = best(FeatureKind::kLinear);
    const Trial* kernel = best(FeatureKind::kKernel);
    std::vector<Trial> wanted;
    for (const ScalingKind scaling : scalings_) wanted.push_back({FeatureKind::kLinear, scaling});
    for (const ScalingKind scaling : scalings_) {
      // On sparse rows a kernel is too dear to try twice.
      if (sparse_ && linear != nullptr && scaling != linear->scaling) continue;
      wanted.push_back({FeatureKind::kKernel, scaling, options_.gamma.value_or(1)});
    }
    if (kernel == nullptr || options_.gamma) return wanted;
    if (sparse_ && linear != nullptr && linear->score < kernel->score) return wanted;
    if (kernel->gamma < kNarrowestGamma) wanted.push_back({kernel->kind, kernel->scaling, 2 * kernel->gamma});
    if (kernel->gamma > kWidestGamma) wanted.push_back({kernel->kind, kernel->scaling, kernel->gamma / 2});
    return wanted;
  }

  const Trial* best(std::optional<FeatureKind> kind) const {
    const Trial* found = nullptr;
    for (const Trial& trial : tried_) {
      if (kind.value_or(trial.kind) != trial.kind) continue;
      if (found == nullptr || trial.score < kClearlyBetter * found->score) found = &trial;
    }
    return found;
  }

  const MultiLabelOptions& options_;
  bool sparse_;
  std::optional<FeatureKind> kind_;
  std::vector<ScalingKind> scalings_;
  std::vector<Trial> tried_;
};

// To three digits, so that a setting is short to print, and trains the same model when it is typed in again.
double rounded(double setting) {
  double power = 1;
  while (setting * power < 100) power *= 10;
  return std::round(setting * power) / power;
}

std::optional<double> given_c(const MultiLabelOptions& options, std::size_t rows) {
  if (!options.lambda) return std::nullopt;
  return 1 / (*options.lambda * static_cast<double>(rows));
}

Steps<> validate_settings(const Sample& sample, bool sparse, const MultiLabelOptions& options, Tuned& tuned,
                          double& fraction) {
  const Dataset& data = sample.data;
  const std::vector<Target>& targets = data.schema.targets;
  const std::span<const Fold> game_folds = enough_folds(sample.folds);
  // The kernels take 16 columns at a time, so a table with few labels has further folds for nothing.
  const std::span<const Fold> logistic_folds = enough_folds(sample.folds, kLanes / data.labels.columns);
  const Jury jury = choose_jury(targets, sample.outcomes);

  Candidates candidates(options, sparse);
  while (const std::optional<MultiLabelSettings> candidate = candidates.next()) {
    Tuned trial{*candidate};
    trial.representation = std::make_unique<Representation>(data.features, sparse, *candidate, options);
    co_await *trial.representation;
    const FeatureMatrix& features = trial.representation->features();
    if (options.probabilities) {
      const Examples examples(features, jury.outcomes, jury.targets, *candidate, options.seed);
      trial.logistic = co_await logistic_path(examples, logistic_folds, options);
    } else {
      const Examples examples(features, data.labels, targets, *candidate, options.seed);
      trial.game = co_await game_path(examples, game_folds, options, given_c(options, sample.table_rows));
    }
    const double score = options.probabilities ? trial.logistic.log_loss : trial.game.cost;
    if (candidates.record(*candidate, score)) tuned = std::move(trial);
    fraction = candidates.fraction();
  }

  tuned.settings.given = options.given;
  const FeatureMatrix& features = tuned.representation->features();
  if (options.probabilities && (options.given > 0 || jury.outcomes != sample.outcomes)) {
    const Examples examples(features, sample.outcomes, targets, for_logistic(tuned.settings, data),
                            options.seed);
    tuned.logistic = co_await logistic_path(examples, logistic_folds, options, tuned.logistic.c);
  }
  if (!options.lambda && (options.given > 0 || options.probabilities)) {
    const Examples examples(features, data.labels, targets, tuned.settings, options.seed);
    tuned.game = co_await game_path(examples, game_folds, options);
  }
}

}  // namespace

Steps<Tuned> tune(TableToTune table, MultiLabelOptions options, double& fraction) {
  const std::size_t rows = table.data.labels.rows;
  const std::size_t labels = table.data.labels.columns;
  const Candidates candidates(options, table.sparse);
  const Calibration unchanged{std::vector<float>(labels, 1), std::vector<float>(labels, 0)};
  Tuned tuned{candidates.next().value(), {.c = kUntunedC}, {.c = kUntunedC, .calibration = unchanged}};

  const bool has_choices = !candidates.is_settled() || !options.lambda || options.probabilities;
  if (has_choices && rows >= kLeastRows) {
    const Sample sample = draw_sample(table, options.seed);
    co_await validate_settings(sample, table.sparse, options, tuned, fraction);
    if (sample.data.labels.rows < rows) tuned.representation.reset();
  }
  tuned.settings.given = options.given;
  tuned.settings.lambda =
      options.lambda ? *options.lambda : rounded(1 / (tuned.game.c * static_cast<double>(rows)));
  tuned.settings.mu = options.mu.value_or(rounded(mu_for(tuned.settings.lambda, options)));
  co_return tuned;
}

}  // namespace arcut
