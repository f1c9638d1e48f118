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
    : place_(nodes), links_(2 * edges.size()), strengths_(nodes) {
  std::iota(place_.begin(), place_.end(), 0);
  link(edges);
  place_neighbours_together();
  link(edges);
}

void Spreading::link(std::span<const Edge> edges) {
  std::vector<double> degrees(place_.size());
  first_link_.assign(place_.size() + 1, 0);
  for (const Edge& edge : edges) {
    for (const int end : {place_[edge.a], place_[edge.b]}) {
      ++first_link_[end];
      degrees[end] += edge.weight;
    }
  }
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
  for (const Edge& edge : edges) {
    const int a = place_[edge.a];
    const int b = place_[edge.b];
    links_[--first_link_[a]] = {b, static_cast<float>(edge.weight / degrees[a])};
    links_[--first_link_[b]] = {a, static_cast<float>(edge.weight / degrees[b])};
  }
  const double mean =
      std::accumulate(degrees.begin(), degrees.end(), 0.0) / static_cast<double>(degrees.size());
  for (std::size_t node = 0; node < degrees.size(); ++node) {
    strengths_[node] = degrees[node] > 0 ? static_cast<float>(mean / degrees[node]) : 1;
  }
}

// In breadth-first order a node's neighbours are still in the cache.
void Spreading::place_neighbours_together() {
  std::fill(place_.begin(), place_.end(), -1);
  std::vector<int> order;
  const auto reach = [&](int node) {
    if (place_[node] >= 0) return;
    place_[node] = static_cast<int>(order.size());
    order.push_back(node);
  };
  std::size_t next = 0;
  for (int root = 0; root < static_cast<int>(place_.size()); ++root) {
    for (reach(root); next < order.size(); ++next) {
      for (std::size_t k = first_link_[order[next]]; k < first_link_[order[next] + 1]; ++k)
        reach(links_[k].node);
    }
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
    sources(place_[node], known[node]) = strengths_[place_[node]];
    ++counts[known[node]];
  }
  Matrix<float> arrived = solve(sources, fading, parallel);
  for (float& value : arrived.values) value = std::max(value, 0.0F);

  const double all = std::accumulate(counts.begin(), counts.end(), 0.0);
  const double faint = kFaint * all / fading / static_cast<double>(known.size());
  Matrix<float> surplus(known.size(), classes);
  for (std::size_t node = 0; node < known.size(); ++node) {
    const std::span<const float> own = arrived.row(place_[node]);
    const double total = std::accumulate(own.begin(), own.end(), 0.0);
    for (std::size_t c = 0; c < classes; ++c) {
      surplus(node, c) = static_cast<float>((own[c] - total * counts[c] / all) / (total + faint));
    }
  }
  return surplus;
}

}  // namespace arcut::tables
