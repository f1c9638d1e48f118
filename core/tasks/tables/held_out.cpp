#include "tasks/tables/held_out.hpp"

#include <algorithm>
#include <cmath>

#include "learn/loss.hpp"
#include "scoring/margins.hpp"

namespace arcut {
namespace {

constexpr double kAnchorShare = 0.2;  // of the answers
constexpr double kLeastRate = 0.02;   // a lower one changes too little to be worth a fit
constexpr double kHighestRate = 0.4;

struct Mean {
  double value = 0;
  double standard_error = 0;
};

Mean mean_of(std::span<const double> values, double repeats) {
  const double count = std::max(static_cast<double>(values.size()), 1.0);
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double variance = 0;
  for (const double value : values) variance += (value - mean) * (value - mean) / count;
  return {mean, std::sqrt(variance * repeats / count)};
}

// Its mean is the rate of wrong labels. Similar classes are confused on clean rows too, so only a recorded
// class among the less likely half counts.
double sign_of_noise(const Margin& margin, const Matrix<float>& levels) {
  if (margin.answer == margin.recorded) return 0;
  if (margin.target->kind == TargetKind::kTwoValued) return 1;
  const std::span<const float> own = levels.row(margin.row).subspan(margin.label, margin.target->width());
  const auto below =
      std::count_if(own.begin(), own.end(), [&](float level) { return level < own[margin.recorded]; });
  const std::ptrdiff_t half = std::ssize(own) / 2;
  return below < half ? static_cast<double>(own.size() - 1) / static_cast<double>(half) : 0;
}

}  // namespace

Validator::Validator(std::span<const Target> targets, const MultiLabelOptions& options, std::size_t rows)
    : targets_(with_tags_apart(targets)),
      costs_{options.miss_cost},
      threshold_(label_threshold(options.loss, costs_)),
      rows_(rows) {}

// A row that was held out several times is still one row to a standard error.
double Validator::repeats(const HeldOut& held_out) const {
  return std::max(static_cast<double>(held_out.labels.rows) / static_cast<double>(rows_), 1.0);
}

std::vector<double> Validator::row_errors(const HeldOut& held_out, LabelNoise noise) const {
  const double doubt = (costs_.miss + costs_.false_alarm) / 8;
  std::vector<double> errors(held_out.labels.rows);
  for_each_margin(targets_, held_out.levels, threshold_, held_out.labels, [&](const Margin& margin) {
    const double agrees = std::clamp((margin.for_recorded + doubt) / (2 * doubt), 0.0, 1.0);
    if (margin.target->kind == TargetKind::kClasses) {
      errors[margin.row] += 1 - noise.among(margin.target->width()).corrected(agrees);
      return;
    }
    const double says_1 = margin.recorded == 1 ? agrees : 1 - agrees;
    const double is_1 = noise.corrected(margin.recorded);
    errors[margin.row] += says_1 * (1 - is_1) * costs_.false_alarm + (1 - says_1) * is_1 * costs_.miss;
  });
  return errors;
}

double Validator::error(const HeldOut& held_out, LabelNoise noise) const {
  const std::vector<double> errors = row_errors(held_out, noise);
  return std::accumulate(errors.begin(), errors.end(), 0.0);
}

double Validator::lead(const HeldOut& first, const HeldOut& second, LabelNoise noise) const {
  std::vector<double> gains = row_errors(second, noise);
  const std::vector<double> ours = row_errors(first, noise);
  std::transform(gains.begin(), gains.end(), ours.begin(), gains.begin(), std::minus<>());
  const Mean mean = mean_of(gains, repeats(first));
  return mean.value == 0 ? 0 : mean.value / mean.standard_error;
}

// Wrong labels alone would make each class this common, so the rarest one bounds their rate.
double Validator::highest_rate(const LabelMatrix& labels) const {
  double highest = kHighestRate;
  for_each_target(targets_, [&](const Target& target, std::size_t first) {
    std::vector<double> counts(target.classes.size());
    for (std::size_t row = 0; row < labels.rows; ++row) {
      const auto recorded =
          static_cast<std::size_t>(target.class_of(labels.row(row).subspan(first, target.width())));
      if (recorded < counts.size()) ++counts[recorded];
    }
    const double rows = std::accumulate(counts.begin(), counts.end(), 0.0);
    const double rarest = *std::min_element(counts.begin(), counts.end());
    const auto rivals = static_cast<double>(counts.size() - 1);
    if (rows > 0) highest = std::min(highest, rivals * (rarest + 3 * std::sqrt(rarest)) / rows);
  });
  return highest;
}

LabelNoise Validator::estimate_noise(const HeldOut& held_out) const {
  std::vector<std::pair<double, double>> answers;  // how firm, and the sign of noise
  for_each_margin(targets_, held_out.levels, threshold_, held_out.labels, [&](const Margin& margin) {
    answers.emplace_back(margin.for_answer, sign_of_noise(margin, held_out.levels));
  });
  std::stable_sort(answers.begin(), answers.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  answers.resize(static_cast<std::size_t>(kAnchorShare * static_cast<double>(answers.size())));
  std::vector<double> signs;
  for (const auto& [firmness, sign] : answers) signs.push_back(sign);
  const Mean mean = mean_of(signs, repeats(held_out));

  // Too high a rate costs more than too low a one.
  const double low = mean.value - mean.standard_error;
  const double rate = std::floor(100 * std::min(low, highest_rate(held_out.labels))) / 100;
  return rate < kLeastRate ? LabelNoise() : LabelNoise{rate, rate};
}

}  // namespace arcut
