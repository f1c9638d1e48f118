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
  const LabelCounts counts(outcomes);
  Jury jury;
  std::vector<std::size_t> labels;
  std::vector<std::size_t> others;
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    const bool classes = target.kind == TargetKind::kClasses;
    if (classes) jury.targets.push_back(target);
    for (std::size_t k = 0; k < target.width(); ++k) (classes ? labels : others).push_back(first + k);
  });
  const auto minority = [&](std::size_t label) { return std::min(counts.zeros[label], counts.ones[label]); };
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

// To three digits, so that a setting is short to print, and trains the same model when it is typed in again.
double rounded(double setting) {
  double power = 1;
  while (setting * power < 100) power *= 10;
  return std::round(setting * power) / power;
}

std::vector<ScalingKind> scalings_to_try(const MultiLabelOptions& options, bool sparse) {
  if (options.scaling) return {*options.scaling};
  if (sparse) return {ScalingKind::kUnitRows, ScalingKind::kRange};
  return {ScalingKind::kStandard, ScalingKind::kRange, ScalingKind::kQuantile};
}

// Linear features have a γ of 0.
MultiLabelSettings candidate_of(const MultiLabelOptions& options, ScalingKind scaling, double gamma) {
  const LabelNoise noise = options.label_noise.value_or(LabelNoise());
  return {.features = gamma > 0 ? FeatureKind::kKernel : FeatureKind::kLinear,
          .scaling = scaling,
          .edges = options.edges,
          .gamma = gamma,
          .label_noise = noise,
          .corrected = !noise.is_none()};
}

struct Tuner {
  struct Best {
    ScalingKind scaling{};
    double gamma = 0;
    double loss = HUGE_VAL;
  };

  Steps<> choose_features() {
    for (const ScalingKind scaling : scalings) {
      if (options.features != FeatureKind::kKernel) co_await try_features(scaling, 0);
    }
    if (options.features == FeatureKind::kLinear) co_return;
    for (const ScalingKind scaling : scalings) {
      // On sparse rows a kernel is too dear to try twice.
      if (!sparse || options.features || scaling == linear.scaling)
        co_await try_features(scaling, options.gamma.value_or(1));
    }
    if (options.gamma || (sparse && linear.loss < kernel.loss)) co_return;
    for (double gamma = 2; gamma <= kNarrowestGamma && kernel.gamma == gamma / 2; gamma *= 2)
      co_await try_features(kernel.scaling, gamma);
    for (double gamma = 0.5; gamma >= kWidestGamma && kernel.gamma == gamma * 2; gamma /= 2)
      co_await try_features(kernel.scaling, gamma);
  }

  Steps<> try_features(ScalingKind scaling, double gamma) {
    Tuned trial{candidate_of(options, scaling, gamma)};
    trial.representation = std::make_unique<Representation>(data.features, sparse, trial.settings, options);
    co_await *trial.representation;
    const FeatureMatrix& features = trial.representation->features();
    if (options.probabilities) {
      const Examples examples(features, jury.outcomes, jury.targets, trial.settings, options.seed);
      trial.logistic = co_await logistic_path(examples, logistic_folds, options);
    } else {
      const Examples examples(features, data.labels, data.schema.targets, trial.settings, options.seed);
      std::optional<double> only_c;
      if (options.lambda) only_c = 1 / (*options.lambda * static_cast<double>(sample.table_rows));
      trial.game = co_await game_path(examples, game_folds, options, only_c);
    }
    double loss = options.probabilities ? trial.logistic.log_loss : trial.game.cost;
    if (sparse && gamma > 0) loss *= kDenseHandicap;
    if (Best& best = gamma > 0 ? kernel : linear; loss < kClearlyBetter * best.loss)
      best = {scaling, gamma, loss};
    if (++trials == 1 || loss < kClearlyBetter * least_loss) {
      least_loss = loss;
      tuned = std::move(trial);
    }
    // The number of trials is not known ahead, so the estimate only approaches 1.
    const std::size_t expected = options.features ? scalings.size() + 2 : 2 * scalings.size() + 3;
    fraction = static_cast<double>(trials) / static_cast<double>(std::max(expected, trials + 1));
  }

  // The trials saw only the jury and no given labels, and may have left the game's C open.
  Steps<> finish_paths() {
    tuned.settings.given = options.given;
    const FeatureMatrix& features = tuned.representation->features();
    if (options.probabilities && (options.given > 0 || jury.outcomes != sample.outcomes)) {
      const Examples examples(features, sample.outcomes, data.schema.targets,
                              for_logistic(tuned.settings, data), options.seed);
      tuned.logistic = co_await logistic_path(examples, logistic_folds, options, tuned.logistic.c);
    }
    if (!options.lambda && (options.given > 0 || options.probabilities)) {
      const Examples examples(features, data.labels, data.schema.targets, tuned.settings, options.seed);
      tuned.game = co_await game_path(examples, game_folds, options);
    }
  }

  const Sample& sample;
  bool sparse;
  const MultiLabelOptions& options;
  Tuned& tuned;
  double& fraction;
  const Dataset& data = sample.data;
  std::vector<ScalingKind> scalings = scalings_to_try(options, sparse);
  std::span<const Fold> game_folds = enough_folds(sample.folds);
  // The kernels take 16 columns at a time, so a table with few labels has further folds for nothing.
  std::span<const Fold> logistic_folds = enough_folds(sample.folds, kLanes / data.labels.columns);
  Jury jury = choose_jury(data.schema.targets, sample.outcomes);
  Best linear{};
  Best kernel{};
  double least_loss = 0;
  std::size_t trials = 0;
};

}  // namespace

Steps<Tuned> tune(TableToTune table, MultiLabelOptions options, double& fraction) {
  const std::size_t rows = table.data.labels.rows;
  const std::size_t labels = table.data.labels.columns;
  if (options.gamma) options.features = FeatureKind::kKernel;
  const double first_gamma = options.features == FeatureKind::kKernel ? options.gamma.value_or(1) : 0;
  const Calibration unchanged{std::vector<float>(labels, 1), std::vector<float>(labels, 0)};
  Tuned tuned{candidate_of(options, scalings_to_try(options, table.sparse).front(), first_gamma),
              {.c = kUntunedC},
              {.c = kUntunedC, .calibration = unchanged}};

  const bool has_features = options.scaling && (options.gamma || options.features == FeatureKind::kLinear);
  if ((!has_features || !options.lambda || options.probabilities) && rows >= kLeastRows) {
    const Sample sample = draw_sample(table, options.seed);
    Tuner tuner{sample, table.sparse, options, tuned, fraction};
    co_await tuner.choose_features();
    co_await tuner.finish_paths();
    if (sample.data.labels.rows < rows) tuned.representation.reset();
  }
  tuned.settings.given = options.given;
  tuned.settings.lambda =
      options.lambda ? *options.lambda : rounded(1 / (tuned.game.c * static_cast<double>(rows)));
  tuned.settings.mu = options.mu.value_or(rounded(mu_for(tuned.settings.lambda, options)));
  co_return tuned;
}

}  // namespace arcut
