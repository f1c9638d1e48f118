#include "tasks/tables/spreading.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace arcut::tables {
namespace {

constexpr std::size_t kBatch = 4096;
constexpr double kFaint = 1e-2;  // of the mean that arrives; the solver's error lies below it

}  // namespace

Spreading::Spreading(std::size_t nodes, std::span<const Edge> edges)
    : first_link_(nodes + 1), links_(2 * edges.size()), strengths_(nodes) {
  std::vector<double> degrees(nodes);
  for (const auto& [a, b, weight] : edges) {
    for (const int end : {a, b}) {
      ++first_link_[end];
      degrees[end] += weight;
    }
  }
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
  for (const auto& [a, b, weight] : edges) {
    links_[--first_link_[a]] = {b, static_cast<float>(weight / degrees[a])};
    links_[--first_link_[b]] = {a, static_cast<float>(weight / degrees[b])};
  }
  const double mean = std::accumulate(degrees.begin(), degrees.end(), 0.0) / static_cast<double>(nodes);
  for (std::size_t node = 0; node < nodes; ++node) {
    strengths_[node] = degrees[node] > 0 ? static_cast<float>(mean / degrees[node]) : 1;
  }
}

// Chebyshev's iteration for F = sources + α P F. The walk P has real eigenvalues within ±1, so the number of
// rounds is known ahead. It solves two columns at a time.
Matrix<float> Spreading::solve(const Matrix<float>& sources, double fading,
                               const ParallelFor& parallel) const {
  const double alpha = 1 - fading;
  const auto rounds = static_cast<int>(2 + 6 / std::sqrt(2 * fading));
  Matrix<float> now = sources;
  Matrix<float> before(sources.rows, sources.columns);
  double omega = 2;
  for (int round = 0; round < rounds; ++round) {
    omega = 1 / (1 - alpha * alpha * omega / 4);
    parallel((now.rows + kBatch - 1) / kBatch, [&](std::size_t batch) {
      for (std::size_t node = batch * kBatch; node < std::min(now.rows, (batch + 1) * kBatch); ++node) {
        for (std::size_t c = 0; c < now.columns; c += 2) {
          std::array<float, 2> mean{};
          for (std::size_t k = first_link_[node]; k < first_link_[node + 1]; ++k) {
            const float* theirs = &now(links_[k].node, c);
            mean = {mean[0] + links_[k].share * theirs[0], mean[1] + links_[k].share * theirs[1]};
          }
          for (std::size_t k = 0; k < mean.size(); ++k) {
            float& value = before(node, c + k);
            value += static_cast<float>(omega * (sources(node, c + k) + alpha * mean[k] - value));
          }
        }
      }
    });
    std::swap(now, before);
  }
  return now;
}

Matrix<float> Spreading::surplus(std::span<const int> known, std::size_t classes, double fading,
                                 const ParallelFor& parallel) const {
  Matrix<float> sources(known.size(), classes + classes % 2);
  std::vector<double> counts(classes);
  for (std::size_t node = 0; node < known.size(); ++node) {
    if (known[node] < 0) continue;
    sources(node, known[node]) = strengths_[node];
    ++counts[known[node]];
  }
  Matrix<float> arrived = solve(sources, fading, parallel);
  for (float& value : arrived.values) value = std::max(value, 0.0F);

  const double all = std::accumulate(counts.begin(), counts.end(), 0.0);
  const double faint = kFaint * all / fading / static_cast<double>(known.size());
  Matrix<float> surplus(known.size(), classes);
  for (std::size_t node = 0; node < known.size(); ++node) {
    const double total = std::accumulate(arrived.row(node).begin(), arrived.row(node).end(), 0.0);
    for (std::size_t c = 0; c < classes; ++c) {
      surplus(node, c) = static_cast<float>((arrived(node, c) - total * counts[c] / all) / (total + faint));
    }
  }
  return surplus;
}

}  // namespace arcut::tables
