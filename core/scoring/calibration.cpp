#include "arcut/scoring/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace arcut {
namespace {

constexpr int kMostSteps = 50;
constexpr double kSettled = 1e-3;
constexpr double kLongestStep = 1;  // a full Newton step can overshoot from far away

// A Gaussian prior keeps the slope finite where no held-out answer is wrong, and sane where a label is rare.
constexpr double kUsualSlope = 2;
constexpr double kPrecision = 0.1;

double sigmoid(double logit) {
  return 1 / (1 + std::exp(-logit));
}

void softmax(std::span<double> logits) {
  const double highest = *std::max_element(logits.begin(), logits.end());
  for (double& logit : logits) logit = std::exp(logit - highest);
  const double total = std::accumulate(logits.begin(), logits.end(), 0.0);
  for (double& logit : logits) logit /= total;
}

struct Line {
  double slope = kUsualSlope;
  double offset = 0;
};

// Fisher scoring of the recorded labels' likelihood, which is Newton's method where none is wrong.
Line fit_sigmoid(const Matrix<float>& levels, const LabelMatrix& labels, std::size_t label,
                 LabelNoise noise) {
  const double kept = 1 - noise.missed - noise.false_alarm;
  Line line;
  for (int step = 0; step < kMostSteps; ++step) {
    Line gradient{kPrecision * (kUsualSlope - line.slope), -kPrecision * line.offset};
    Line information{kPrecision, kPrecision};
    double cross = 0;
    for (std::size_t row = 0; row < labels.rows; ++row) {
      if (labels(row, label) == kUnknown) continue;
      const double level = levels(row, label);
      const double p = sigmoid(std::clamp(line.slope * level + line.offset, -30.0, 30.0));
      const double recorded_1 = noise.false_alarm + kept * p;
      const double rise = kept * p * (1 - p);
      const double weight = rise / (recorded_1 * (1 - recorded_1));
      const double residual = weight * (labels(row, label) - recorded_1);
      gradient.slope += residual * level;
      gradient.offset += residual;
      information.slope += weight * rise * level * level;
      information.offset += weight * rise;
      cross += weight * rise * level;
    }
    const double determinant = information.slope * information.offset - cross * cross;
    const Line move{(information.offset * gradient.slope - cross * gradient.offset) / determinant,
                    (information.slope * gradient.offset - cross * gradient.slope) / determinant};
    const double length = std::hypot(move.slope, move.offset);
    const double share = kLongestStep / std::max(length, kLongestStep);
    line.slope += share * move.slope;
    line.offset += share * move.offset;
    if (length < kSettled) break;
  }
  return line;
}

// The same for the one slope of a softmax.
double fit_softmax(const Matrix<float>& levels, const LabelMatrix& labels, const Target& target,
                   std::size_t first, LabelNoise noise) {
  const double kept = 1 - noise.missed - noise.false_alarm;
  std::vector<double> p(target.width());
  double slope = kUsualSlope;
  for (int step = 0; step < kMostSteps; ++step) {
    double gradient = kPrecision * (kUsualSlope - slope);
    double information = kPrecision;
    for (std::size_t row = 0; row < labels.rows; ++row) {
      if (labels(row, first) == kUnknown) continue;
      const std::span<const float> level = levels.row(row).subspan(first, p.size());
      for (std::size_t k = 0; k < p.size(); ++k) p[k] = slope * level[k];
      softmax(p);
      const double mean = std::inner_product(p.begin(), p.end(), level.begin(), 0.0);
      for (std::size_t k = 0; k < p.size(); ++k) {
        const double true_share =
            noise.is_none() ? 1 : kept * p[k] / (noise.false_alarm + kept * p[k] + 1e-300);
        const double score = true_share * (level[k] - mean);
        if (labels(row, first + k) == 1) gradient += score;
        information += score * kept * p[k] * (level[k] - mean);
      }
    }
    const double move = std::clamp(gradient / information, -kLongestStep, kLongestStep);
    slope += move;
    if (std::abs(move) < kSettled) break;
  }
  return std::max(slope, 0.0);
}

}  // namespace

void Calibration::apply(std::span<const Target> targets, std::span<const double> levels,
                        std::span<double> probabilities) const {
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    const bool classes = target.kind == TargetKind::kClasses;
    constexpr double kSure = 1e9;
    for (std::size_t label = first; label < first + target.width(); ++label) {
      const double level = levels[label];
      const double logit =
          std::isinf(level) ? std::copysign(kSure, level) : slopes[label] * level + offsets[label];
      probabilities[label] = classes ? logit : sigmoid(logit);
    }
    if (classes) softmax(probabilities.subspan(first, target.width()));
  });
}

Calibration calibrate(std::span<const Target> targets, const Matrix<float>& levels, const LabelMatrix& labels,
                      LabelNoise noise) {
  Calibration calibration;
  const auto add = [&](std::size_t count, Line line) {
    calibration.slopes.insert(calibration.slopes.end(), count, static_cast<float>(line.slope));
    calibration.offsets.insert(calibration.offsets.end(), count, static_cast<float>(line.offset));
  };
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind == TargetKind::kClasses) {
      add(target.width(), {fit_softmax(levels, labels, target, first, noise.among(target.width()))});
      return;
    }
    for (std::size_t label = first; label < first + target.width(); ++label)
      add(1, fit_sigmoid(levels, labels, label, noise));
  });
  return calibration;
}

}  // namespace arcut
