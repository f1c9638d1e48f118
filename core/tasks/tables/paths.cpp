#include <algorithm>
#include <cmath>
#include <memory>

#include "arcut/options.hpp"
#include "learn/loss.hpp"
#include "scoring/margins.hpp"
#include "tasks/tables/representation.hpp"
#include "tasks/tables/tuning.hpp"

namespace arcut {
namespace {

constexpr double kFirstLogisticC = 1;
constexpr double kMostLogisticC = 20000;
constexpr double kLogisticStep = 3;

// Logits need little mending, but strong regularisation shrinks them.
constexpr CalibrationPrior kLogitPrior{.slope = 1, .slope_precision = 30, .offset_precision = 10};

constexpr double kFirstGameC = 0.125;
constexpr double kMostGameC = 300;
constexpr double kGameStep = 2;
constexpr double kLooseGap = 0.03;
constexpr int kLoosePasses = 60;

// The scores of rows that a fit did not see, over all folds.
struct HeldOut {
  Matrix<float> scores;
  LabelMatrix labels;  // as recorded; blank where they were given
};

HeldOut hold_out(const Examples& examples, std::span<const Fold> folds, const ParallelFor& parallel,
                 const std::function<LinearWeights(std::size_t)>& weights_of) {
  std::vector<HeldOut> parts(folds.size());
  parallel(folds.size(), [&](std::size_t fold) {
    const std::vector<std::size_t> tested = examples.of_rows(folds[fold].test);
    const LinearWeights learned = weights_of(fold);
    parts[fold] = {linear_terms(examples.features(), tested, learned.weights, learned.intercepts),
                   examples.asked(tested)};
  });
  HeldOut all;
  for (const HeldOut& part : parts) {
    all.scores.append(part.scores);
    all.labels.append(part.labels);
  }
  return all;
}

// Of the labels as they were recorded, which with `noise` are wrong at times.
double log_loss(std::span<const Target> targets, const HeldOut& held_out, const Calibration& calibration,
                LabelNoise noise) {
  double sum = 0;
  std::vector<double> chances;
  for (std::size_t row = 0; row < held_out.labels.rows; ++row) {
    chances.assign(held_out.scores.row(row).begin(), held_out.scores.row(row).end());
    calibration.apply(targets, chances);
    to_probabilities(targets, chances);
    for_each_target(targets, [&](const Target& target, std::size_t first) {
      const bool classes = target.kind == TargetKind::kClasses;
      const LabelNoise own = classes ? noise.among(target.width()) : noise;
      for (std::size_t label = first; label < first + target.width(); ++label) {
        const double recorded_1 = own.false_alarm + (1 - own.missed - own.false_alarm) * chances[label];
        if (held_out.labels(row, label) == 1) sum -= std::log(recorded_1 + 1e-15);
        if (held_out.labels(row, label) == 0 && !classes) sum -= std::log(1 - recorded_1);
      }
    });
  }
  return sum;
}

// The cost of the errors, where an answer near its threshold counts in part: plain counts are too noisy. With
// a rate of wrong labels, it estimates their cost against the true labels.
double smoothed_cost(std::span<const Target> targets, const HeldOut& held_out,
                     const MultiLabelOptions& options) {
  const Costs costs{options.miss_cost};
  const LabelNoise noise = options.label_noise.value_or(LabelNoise());
  const double doubt = (costs.miss + costs.false_alarm) / 8;
  double sum = 0;
  const auto add = [&](const Margin& margin) {
    const double agrees = std::clamp((margin.for_recorded + doubt) / (2 * doubt), 0.0, 1.0);
    if (margin.target->kind == TargetKind::kClasses) {
      sum += 1 - noise.among(margin.target->width()).corrected(agrees);
      return;
    }
    const double says_1 = margin.recorded == 1 ? agrees : 1 - agrees;
    const double is_1 = noise.corrected(margin.recorded);
    sum += says_1 * (1 - is_1) * costs.false_alarm + (1 - says_1) * is_1 * costs.miss;
  };
  for_each_margin(with_tags_apart(targets), held_out.scores, label_threshold(options.loss, costs),
                  held_out.labels, add);
  return sum;
}

// Where, from -½ to ½, a parabola through the values at -1, 0 and 1 is lowest.
double vertex(double before, double middle, double after) {
  const double bend = before - 2 * middle + after;
  return bend > 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
}

}  // namespace

Steps<LogisticTrial> logistic_path(const Examples& examples, std::span<const Fold> folds,
                                   const MultiLabelOptions& options, std::optional<double> only_c) {
  std::vector<std::vector<std::size_t>> fits;
  for (const Fold& fold : folds) fits.push_back(fold.train);
  LogisticRegression regression = examples.logistic(std::move(fits), options.parallel);
  const auto weights_of = [&](std::size_t fold) { return regression.weights(fold); };
  const LabelNoise noise = options.label_noise.value_or(LabelNoise());

  // A row that is held out several times is still one row's evidence against the prior.
  const double repeats = std::ceil(static_cast<double>(folds.size()) / kFoldsPerDeal);
  // Wrong labels shrink the logits far more than regularisation does, so with them the slope is left freer.
  CalibrationPrior prior = noise.is_none() ? kLogitPrior : CalibrationPrior();
  prior.slope_precision *= repeats;
  prior.offset_precision *= repeats;

  LogisticTrial best{.log_loss = HUGE_VAL};
  for (double c = only_c.value_or(kFirstLogisticC); c <= only_c.value_or(kMostLogisticC);
       c *= kLogisticStep) {
    co_await regression.solve(c);
    const HeldOut held_out = hold_out(examples, folds, options.parallel, weights_of);
    Calibration calibration = calibrate(examples.targets(), held_out.scores, held_out.labels, noise, prior);
    const double loss = log_loss(examples.targets(), held_out, calibration, noise);
    const bool still_falling = loss < kClearlyBetter * best.log_loss;
    if (loss < best.log_loss) best = {c, loss, std::move(calibration)};
    if (!still_falling) break;
  }
  co_return best;
}

Steps<GameTrial> game_path(const Examples& examples, std::span<const Fold> folds,
                           const MultiLabelOptions& options, std::optional<double> only_c) {
  AscentOptions loose = ascent_options(options);
  loose.gap = kLooseGap;
  loose.max_passes = kLoosePasses;
  std::vector<std::unique_ptr<DualAscent>> learners(folds.size());
  options.parallel(folds.size(), [&](std::size_t fold) {
    learners[fold] = std::make_unique<DualAscent>(examples.problem(folds[fold].train, {}), loose);
  });
  const auto weights_of = [&](std::size_t fold) { return learners[fold]->weights(); };

  std::vector<double> costs;
  std::size_t lowest = 0;
  const double first_c = only_c.value_or(kFirstGameC);
  for (double c = first_c; c <= only_c.value_or(kMostGameC); c *= kGameStep) {
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
      // A fold has fewer rows, so its λ is larger than any that was given.
      const double lambda =
          std::min(1 / (c * static_cast<double>(folds[fold].train.size())), option_info("lambda").range.high);
      learners[fold]->regularise(lambda, lambda);
    }
    while (!std::all_of(learners.begin(), learners.end(), std::mem_fn(&DualAscent::done))) {
      options.parallel(folds.size(), [&](std::size_t fold) { learners[fold]->step(); });
      co_yield {};
    }
    costs.push_back(
        smoothed_cost(examples.targets(), hold_out(examples, folds, options.parallel, weights_of), options));
    if (costs.back() < kClearlyBetter * costs[lowest]) lowest = costs.size() - 1;

    // Under strong regularisation every fit is the constant predictor, so a flat start proves nothing.
    const std::size_t patience = lowest == 0 ? 7 : 2;
    if (costs.back() > 1.01 * costs[lowest] || costs.size() > lowest + patience) break;
  }
  auto steps = static_cast<double>(lowest);
  if (lowest > 0 && lowest + 1 < costs.size())
    steps += vertex(costs[lowest - 1], costs[lowest], costs[lowest + 1]);
  co_return {first_c * std::pow(kGameStep, steps), costs[lowest]};
}

}  // namespace arcut
