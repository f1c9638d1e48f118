// It first fits all labels at a guess of λ, which also mends wrong labels. Where labels are few,
// cross-validation then tries other λs on the labels so mended, and if one is better it fits again.
#include "learn/cutting_planes/tuning.hpp"

#include <algorithm>
#include <array>

namespace arcut {
namespace {

constexpr std::array kLambdas{1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0};
constexpr int kStride = 2;  // among kLambdas, which makes a factor of ten
constexpr std::size_t kFolds = 3;
constexpr double kFoldGap = 0.1;
constexpr double kClearGain = 1;  // standard errors

// The place among kLambdas of about a third of the weights for each label, from 1e-4 to 1.
int guess_place(std::size_t labels, std::size_t weights) {
  const double most = 0.6 * static_cast<double>(weights) / static_cast<double>(labels);
  const auto* above = std::upper_bound(kLambdas.begin() + kStride + 1, kLambdas.end() - kStride, most);
  return static_cast<int>(above - kLambdas.begin()) - 1;
}

// Whether there are enough labels for folds, and so few that the guess can be bettered.
bool is_worth_tuning(std::size_t labels, std::size_t weights) {
  constexpr std::size_t kFewestLabels = 12;
  constexpr std::size_t kAmpleLabelsAWeight = 30;
  return labels >= kFewestLabels && labels < kAmpleLabelsAWeight * weights;
}

Regulariser regulariser_at(double lambda, const SharedLoss& loss, const TuningOptions& options) {
  Regulariser regulariser = shared_regulariser(loss.problem().zero, lambda, options.mu.value_or(lambda));
  for (std::size_t d = 0; d < options.least_strength.size(); ++d)
    regulariser.strength[d] = std::max(regulariser.strength[d], options.least_strength[d]);
  return regulariser;
}

// The fold that holds out each of the recorded labels. Each example goes whole to the smallest fold, unless
// one example has half of all the labels.
std::vector<std::size_t> folds_of_labels(const SharedLoss& loss) {
  const std::size_t labels = loss.recorded().size();
  std::vector<std::size_t> folds;
  std::array<std::size_t, kFolds> sizes{};
  bool has_giant = false;
  for (const SharedExample& example : loss.problem().examples) {
    std::size_t count = 0;
    for (std::size_t node = 0; node < example.labels.size(); ++node)
      count += is_scored(example, node) ? 1 : 0;
    const std::size_t smallest = std::min_element(sizes.begin(), sizes.end()) - sizes.begin();
    folds.resize(folds.size() + count, smallest);
    sizes[smallest] += count;
    has_giant = has_giant || 2 * count >= labels;
  }
  if (!has_giant) return folds;
  // The folds take turns at runs of nodes. Neighbours tend to be numbered alike, so a run keeps its edges.
  const std::size_t run = std::max<std::size_t>(labels / (4 * kFolds), 1);
  for (std::size_t label = 0; label < labels; ++label) folds[label] = label / run % kFolds;
  return folds;
}

// The problem without the labels that a fold holds out.
SharedProblem without(SharedProblem problem, std::span<const std::size_t> folds, std::size_t fold) {
  std::size_t label = 0;
  for (SharedExample& example : std::exchange(problem.examples, {})) {
    bool has_labels = false;
    for (std::size_t node = 0; node < example.labels.size(); ++node) {
      if (!is_scored(example, node)) continue;
      const bool is_held_out = folds[label++] == fold;
      if (is_held_out) example.labels[node] = kUnknown;
      has_labels = has_labels || !is_held_out;
    }
    if (has_labels) problem.examples.push_back(std::move(example));
  }
  return problem;
}

// The training of one fold, which keeps its cutting planes from one λ to the next.
struct FoldTraining {
  FoldTraining(SharedProblem problem, const Regulariser& first, const TunedFit& whole, int max_iterations)
      : loss(std::move(problem)), planes(loss.oracle(), first.centre, first, kFoldGap, max_iterations) {
    tilt = (whole.labels.changed > 0 ? loss.mend(whole.weights) : loss.correct(whole.labels.noise)).tilt;
  }

  SharedLoss loss;
  CuttingPlanes planes;
  std::vector<double> tilt;
};

using FoldTrainings = std::array<std::optional<FoldTraining>, kFolds>;

// Predicts each recorded label with the weights of the fold that holds it out.
Steps<Labelling> predict_held_out(SharedLoss& whole, std::span<const std::size_t> folds,
                                  FoldTrainings& trainings, Regulariser regulariser) {
  Labelling held_out(folds.size());
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    FoldTraining& training = trainings[fold].value();
    regulariser.tilt = training.tilt;
    training.planes.regularise(regulariser);
    co_await training.planes;
    const Labelling predicted = whole.predict(training.planes.weights());
    for (std::size_t label = 0; label < folds.size(); ++label) {
      if (folds[label] == fold) held_out[label] = predicted[label];
    }
  }
  co_return held_out;
}

// From the guess it walks down by tens, or else up, for as long as the held-out labels clearly gain.
Steps<double> choose_lambda(SharedLoss& loss, const TuningOptions& options, const TunedFit& fit, int guess) {
  const std::vector<std::size_t> folds = folds_of_labels(loss);
  FoldTrainings trainings;
  for (std::size_t fold = 0; fold < kFolds; ++fold)
    trainings[fold].emplace(without(loss.problem(), folds, fold), regulariser_at(1, loss, options), fit,
                            options.max_iterations);
  const auto predict = [&](int place) {
    return predict_held_out(loss, folds, trainings, regulariser_at(kLambdas[place], loss, options));
  };
  int best = guess;
  Labelling best_predicted = co_await predict(guess);
  for (int stride = -kStride; stride <= kStride && best == guess; stride += 2 * kStride) {
    for (int place = guess + stride; place >= 0 && place < std::ssize(kLambdas); place += stride) {
      Labelling predicted = co_await predict(place);
      if (!loss.beats(predicted, best_predicted, fit.labels.noise, kClearGain)) break;
      best = place;
      best_predicted = std::move(predicted);
    }
  }
  co_return kLambdas[best];
}

Steps<> fit_and_tune(SharedLoss& loss, TuningOptions options, int guess, TunedFit& fit) {
  co_await fit_with_noise(loss, regulariser_at(fit.lambda, loss, options), options, fit);
  if (!fit.is_tuning) co_return;
  const double chosen = co_await choose_lambda(loss, options, fit, guess);
  fit.is_tuning = false;
  if (chosen == fit.lambda) co_return;
  fit.lambda = chosen;
  co_await fit_with_noise(loss, regulariser_at(fit.lambda, loss, options), options, fit);
}

}  // namespace

Steps<> fit_tuned(SharedLoss& loss, const TuningOptions& options, TunedFit& fit) {
  const std::size_t labels = loss.recorded().size();
  fit.weights = joined(loss.problem().zero);
  const int guess = guess_place(labels, fit.weights.size());
  fit.is_tuning = !options.lambda && is_worth_tuning(labels, fit.weights.size());
  fit.lambda = options.lambda.value_or(kLambdas[guess]);
  fit.labels.noise = options.noise.value_or(LabelNoise());
  return fit_and_tune(loss, options, guess, fit);
}

}  // namespace arcut
