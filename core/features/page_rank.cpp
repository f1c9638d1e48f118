#include "features/page_rank.hpp"

#include <utility>

namespace arcut {
namespace {

constexpr int kRounds = 10;
constexpr std::size_t kBatchNodes = 512;

}  // namespace

Matrix<float> page_rank_average(const Matrix<float>& own, const CsrGraph& graph, float onward,
                                const ParallelFor& parallel) {
  Matrix<float> last = own;
  Matrix<float> next = own;
  const auto average = [&](std::size_t node) {
    float degree = 0;
    for (const Link& link : graph.of(node)) degree += link.weight;
    if (degree == 0) return;
    const std::span<float> sum = next.row(node);
    for (std::size_t c = 0; c < sum.size(); ++c) sum[c] = (1 - onward) * own(node, c);
    for (const Link& link : graph.of(node)) {
      const float share = onward * (link.weight / degree);
      const std::span<const float> other = last.row(link.node);
      for (std::size_t c = 0; c < sum.size(); ++c) sum[c] += share * other[c];
    }
  };
  for (int round = 0; round < kRounds; ++round) {
    for_batches(parallel, own.rows, kBatchNodes, [&](std::size_t first, std::size_t end) {
      for (std::size_t node = first; node < end; ++node) average(node);
    });
    std::swap(last, next);
  }
  return last;
}

}  // namespace arcut
