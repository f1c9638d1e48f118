#include "arcut/scoring/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace arcut {
namespace {

constexpr int kMostSteps = 50;
constexpr double kSettled = 1e-3;
constexpr double kLongestStep = 1;  // a full Newton step can overshoot from far away

constexpr double kSurestLogit = 30;
constexpr double kLeastLead = 0.01;  // of an answer's logit; it still shows in a printed probability

double sigmoid(double logit) {
  return 1 / (1 + std::exp(-std::clamp(logit, -kSurestLogit, kSurestLogit)));
}

// A lead that is too small, or negative, becomes a small positive one. The function never falls.
double at_least_slight(double lead) {
  return lead >= kLeastLead ? lead : kLeastLead / (1 + kLeastLead - lead);
}

void softmax(std::span<double> logits) {
  const double highest = *std::max_element(logits.begin(), logits.end());
  for (double& logit : logits) logit = logit == highest ? 1 : std::exp(logit - highest);
  const double total = std::accumulate(logits.begin(), logits.end(), 0.0);
  for (double& logit : logits) logit /= total;
}

// Changes the logits so that their softmax has this share spread evenly. Infinite ones stay as they are.
void smooth_softmax(std::span<double> logits, double share) {
  const double highest = *std::max_element(logits.begin(), logits.end());
  if (std::isinf(highest)) return;
  double total = 0;
  for (const double logit : logits) total += std::exp(logit - highest);
  const double least = share / static_cast<double>(logits.size());
  for (double& logit : logits) {
    if (!std::isinf(logit)) logit = std::log(least + (1 - share) * std::exp(logit - highest) / total);
  }
}

struct Line {
  double slope = 0;
  double offset = 0;
};

// Fisher scoring of the recorded labels' likelihood, which is Newton's method where none is wrong.
Line fit_sigmoid(const Matrix<float>& scores, const LabelMatrix& labels, std::size_t label, LabelNoise noise,
                 CalibrationPrior prior) {
  const double kept = 1 - noise.missed - noise.false_alarm;
  Line line{prior.slope};
  for (int step = 0; step < kMostSteps; ++step) {
    Line gradient{prior.slope_precision * (prior.slope - line.slope), -prior.offset_precision * line.offset};
    Line information{prior.slope_precision, prior.offset_precision};
    double cross = 0;
    for (std::size_t row = 0; row < labels.rows; ++row) {
      if (labels(row, label) == kUnknown) continue;
      const double score = scores(row, label);
      const double p = sigmoid(line.slope * score + line.offset);
      const double recorded_1 = noise.false_alarm + kept * p;
      const double rise = kept * p * (1 - p);
      const double weight = rise / (recorded_1 * (1 - recorded_1));
      const double residual = weight * (labels(row, label) - recorded_1);
      gradient.slope += residual * score;
      gradient.offset += residual;
      information.slope += weight * rise * score * score;
      information.offset += weight * rise;
      cross += weight * rise * score;
    }
    const double determinant = information.slope * information.offset - cross * cross;
    Line move;
    move.slope = (information.offset * gradient.slope - cross * gradient.offset) / determinant;
    // Scores that fit worse than chance are worth nothing, and not their opposite.
    move.slope = std::max(move.slope, -line.slope);
    move.offset = (gradient.offset - cross * move.slope) / information.offset;
    const double length = std::hypot(move.slope, move.offset);
    const double share = kLongestStep / std::max(length, kLongestStep);
    line.slope += share * move.slope;
    line.offset += share * move.offset;
    if (length < kSettled) break;
  }
  return line;
}

// The same for the one slope of a softmax.
double fit_softmax(const Matrix<float>& scores, const LabelMatrix& labels, const Target& target,
                   std::size_t first, LabelNoise noise, CalibrationPrior prior) {
  const double kept = 1 - noise.missed - noise.false_alarm;
  std::vector<double> p(target.width());
  double slope = prior.slope;
  for (int step = 0; step < kMostSteps; ++step) {
    double gradient = prior.slope_precision * (prior.slope - slope);
    double information = prior.slope_precision;
    for (std::size_t row = 0; row < labels.rows; ++row) {
      if (labels(row, first) == kUnknown) continue;
      const std::span<const float> score = scores.row(row).subspan(first, p.size());
      for (std::size_t k = 0; k < p.size(); ++k) p[k] = slope * score[k];
      softmax(p);
      const double mean = std::inner_product(p.begin(), p.end(), score.begin(), 0.0);
      for (std::size_t k = 0; k < p.size(); ++k) {
        const double true_share =
            noise.is_none() ? 1 : kept * p[k] / (noise.false_alarm + kept * p[k] + 1e-300);
        const double pull = true_share * (score[k] - mean);
        if (labels(row, first + k) == 1) gradient += pull;
        information += pull * kept * p[k] * (score[k] - mean);
      }
    }
    const double move = std::clamp(gradient / information, -kLongestStep, kLongestStep);
    slope += move;
    if (std::abs(move) < kSettled) break;
  }
  return std::max(slope, 0.0);
}

}  // namespace

void Calibration::apply(std::span<const Target> targets, std::span<double> scores) const {
  for (std::size_t label = 0; label < scores.size(); ++label) {
    if (!std::isinf(scores[label])) scores[label] = slopes[label] * scores[label] + offsets[label];
  }
  if (!smoothing) return;
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    const std::span<double> logits = scores.subspan(first, target.width());
    if (target.kind == TargetKind::kClasses) return smooth_softmax(logits, *smoothing);
    for (double& logit : logits) {
      std::array<double, 2> both{0, logit};
      smooth_softmax(both, *smoothing);
      logit = both[1] - both[0];
    }
  });
}

void agree_with_answers(std::span<const Target> targets, std::span<const Label> answers, double threshold,
                        std::span<double> logits) {
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    const std::span<double> own = logits.subspan(first, target.width());
    if (target.kind != TargetKind::kClasses) {
      for (std::size_t k = 0; k < own.size(); ++k) {
        const double side = answers[first + k] == 1 ? 1 : -1;
        own[k] = threshold + side * at_least_slight(side * (own[k] - threshold));
      }
      return;
    }
    double& answered = own[target.class_of(answers.subspan(first, own.size()))];
    const double logit = std::exchange(answered, -HUGE_VAL);
    const double rival = *std::max_element(own.begin(), own.end());
    answered = std::isinf(rival) ? logit : rival + at_least_slight(logit - rival);
  });
}

void to_probabilities(std::span<const Target> targets, std::span<double> logits) {
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    const std::span<double> own = logits.subspan(first, target.width());
    if (target.kind == TargetKind::kClasses) return softmax(own);
    for (double& logit : own) logit = std::isinf(logit) ? static_cast<double>(logit > 0) : sigmoid(logit);
  });
}

Calibration calibrate(std::span<const Target> targets, const Matrix<float>& scores, const LabelMatrix& labels,
                      LabelNoise noise, CalibrationPrior prior) {
  Calibration calibration;
  const auto add = [&](std::size_t count, Line line) {
    calibration.slopes.insert(calibration.slopes.end(), count, static_cast<float>(line.slope));
    calibration.offsets.insert(calibration.offsets.end(), count, static_cast<float>(line.offset));
  };
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind == TargetKind::kClasses) {
      add(target.width(), {fit_softmax(scores, labels, target, first, noise.among(target.width()), prior)});
      return;
    }
    for (std::size_t label = first; label < first + target.width(); ++label)
      add(1, fit_sigmoid(scores, labels, label, noise, prior));
  });
  return calibration;
}

}  // namespace arcut
