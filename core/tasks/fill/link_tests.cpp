#include "tasks/fill/link_tests.hpp"

#include <cmath>
#include <vector>

namespace arcut::filling {
namespace {

// In standard errors.
constexpr double kClearlyWorse = 2;
constexpr double kClearlyAlike = 3;

// The standard error of the difference between the two means. A row that is hard for one view tends to be
// hard for the other, so the scores of a row that both views hid are paired.
double paired_standard_error(const BrierScores& a, const BrierScores& b) {
  std::map<std::size_t, double> deviations;
  const auto add = [&](const BrierScores& scores, double sign) {
    const double mean = mean_of(scores);
    for (const auto& [row, score] : scores)
      deviations[row] += sign * (score - mean) / static_cast<double>(scores.size());
  };
  add(a, 1);
  add(b, -1);
  double variance = 0;
  for (const auto& [row, deviation] : deviations) variance += deviation * deviation;
  return std::sqrt(variance);
}

// Tests the numerator of Moran's I: the sum, over the links, of the inner product of their ends' centred
// points. The centre counts a row once for each of its links, so that if the ends were paired at random, each
// term would have a mean of 0 however unequal the degrees are.
bool linked_rows_are_alike(const Matrix<float>& points, std::span<const Edge> links) {
  std::vector<double> centre(points.columns);
  const auto ends = static_cast<double>(2 * links.size());
  for (const Edge& link : links) {
    for (std::size_t c = 0; c < points.columns; ++c)
      centre[c] += (points(link.a, c) + points(link.b, c)) / ends;
  }
  double sum = 0;
  double squares = 0;
  for (const Edge& link : links) {
    double product = 0;
    for (std::size_t c = 0; c < points.columns; ++c)
      product += link.weight * (points(link.a, c) - centre[c]) * (points(link.b, c) - centre[c]);
    sum += product;
    squares += product * product;
  }
  return sum > kClearlyAlike * std::sqrt(squares);
}

}  // namespace

double mean_of(const BrierScores& scores) {
  double sum = 0;
  for (const auto& [row, score] : scores) sum += score;
  return sum / static_cast<double>(scores.size());
}

bool evidence_is_against_links(const BrierScores& with_links, const BrierScores& without_links,
                               const Matrix<float>& points, std::span<const Edge> links) {
  const double harm = mean_of(with_links) - mean_of(without_links);
  if (harm <= 0) return false;
  if (harm > kClearlyWorse * paired_standard_error(with_links, without_links)) return true;
  return !linked_rows_are_alike(points, links);
}

}  // namespace arcut::filling
