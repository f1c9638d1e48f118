#include "tasks/tables/held_out.hpp"

#include <algorithm>
#include <cmath>

#include "scoring/margins.hpp"
#include "tasks/predictor.hpp"

namespace arcut {
namespace {

constexpr double kAnchorShare = 0.2;  // of the answers
constexpr double kLeastRate = 0.02;   // a lower one changes too little to be worth a fit
constexpr double kHighestRate = 0.4;

}  // namespace

Validator::Validator(std::span<const Target> targets, const MultiLabelOptions& options, std::size_t rows)
    : targets_(with_tags_apart(targets)),
      costs_{options.miss_cost},
      threshold_(Predictor::threshold(options.loss, costs_)),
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
  const std::vector<double> ours = row_errors(first, noise);
  const std::vector<double> theirs = row_errors(second, noise);
  const auto rows = static_cast<double>(ours.size());
  double mean = 0;
  double square = 0;
  for (std::size_t row = 0; row < ours.size(); ++row) {
    mean += (theirs[row] - ours[row]) / rows;
    square += std::pow(theirs[row] - ours[row], 2) / rows;
  }
  return mean == 0 ? 0 : mean / std::sqrt((square - mean * mean) * repeats(first) / rows);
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
  std::vector<std::pair<double, bool>> answers;  // how firm, and whether the label disagrees
  for_each_margin(targets_, held_out.levels, threshold_, held_out.labels, [&](const Margin& margin) {
    answers.emplace_back(margin.for_answer, margin.answer != margin.recorded);
  });
  std::stable_sort(answers.begin(), answers.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  const double anchors = std::ceil(kAnchorShare * static_cast<double>(answers.size()));
  if (anchors == 0) return {};
  answers.resize(static_cast<std::size_t>(anchors));
  const auto wrong =
      std::count_if(answers.begin(), answers.end(), [](const auto& answer) { return answer.second; });

  // Too high a rate costs more than too low a one.
  const double share = static_cast<double>(wrong) / anchors;
  const double low = share - std::sqrt(share * (1 - share) * repeats(held_out) / anchors);
  const double rate = std::floor(100 * std::min(low, highest_rate(held_out.labels))) / 100;
  return rate < kLeastRate ? LabelNoise() : LabelNoise{rate, rate};
}

}  // namespace arcut
