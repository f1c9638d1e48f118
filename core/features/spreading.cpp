#include "features/spreading.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace arcut {
namespace {

constexpr double kSmoothing = 1e-2;  // of the mean that arrives; the solver's error lies below it
constexpr float kLeastVolume = 1e-20F;
constexpr std::size_t kExactNodes = 4000;

// A layer that starts from a coarser one makes a few rounds, or more while they visit no more links than the
// whole graph has.
constexpr std::size_t kLeastRounds = 4;
constexpr std::size_t kLeastWork = 1'000'000;

// A random walk crosses a merged group in one step, which is too fast, so links between groups are weakened.
constexpr float kCoarseWeight = 0.75F;
// The ends of a link below this share of a node's volume are never merged, as it may join two clusters.
constexpr float kWeakLink = 0.015F;

// Enough for the error to fall by about e⁻⁸.
int rounds_to_converge(double restart) {
  return static_cast<int>(2 + 4 / std::sqrt(2 * restart));
}

// Young's factor for over-relaxation. When there are too few rounds to converge, a smaller one does better.
float over_relaxation(double restart, int rounds) {
  const double damping = std::max(std::sqrt(restart * (2 - restart)), std::min(1.0, 3.0 / rounds));
  return static_cast<float>(2 / (1 + damping));
}

// A tie goes to the later node. One integer holds both keys, so that no comparison branches.
int strongest_neighbour(std::span<const Link> links, Link weakest) {
  const auto key = [](Link link) {
    return std::uint64_t{__builtin_bit_cast(std::uint32_t, link.weight)} << 32U |
           static_cast<std::uint32_t>(link.node);
  };
  std::uint64_t best = key(weakest);
  for (const Link& link : links) best = std::max(best, key(link));
  return static_cast<int>(best & 0xFFFFFFFFU);
}

Float4 by_restart(float first, float second) {
  return Float4{first, first, second, second};
}

}  // namespace

Spreading::Layer::Layer(CsrGraph all) : links(std::move(all)), degrees(links.nodes()), sweep(links.nodes()) {
  std::iota(sweep.begin(), sweep.end(), 0);
  sweep = links.by_length(sweep);
  for (const int node : sweep) {
    for (const Link& link : links.of(node)) degrees[node] += link.weight;
  }
}

Spreading::Spreading(std::size_t nodes, std::span<const Edge> edges, bool exact) {
  Layer& whole = layers_.emplace_back(CsrGraph(nodes, edges));
  for (const float degree : whole.degrees) whole.volumes.push_back(std::max(degree, kLeastVolume));
  mean_degree_ = static_cast<float>(std::accumulate(whole.volumes.begin(), whole.volumes.end(), 0.0) /
                                    static_cast<double>(nodes));
  if (exact || nodes <= kExactNodes) return;
  while (affordable_rounds(layers_.size() - 1) < rounds_to_converge(kLeastRestart)) {
    if (!coarsen()) return;
  }
}

// Each node joins the group of its strongest link. Returns false if too few would.
bool Spreading::coarsen() {
  Layer& fine = layers_.back();
  const auto nodes = static_cast<int>(fine.links.nodes());
  std::vector<int>& group_of = fine.group_of;
  group_of.assign(nodes, -1);
  std::vector<float> volumes;
  for (int node = 0; node < nodes; ++node) {
    if (group_of[node] < 0) {
      const int partner = strongest_neighbour(fine.links.of(node), {node, kWeakLink * fine.volumes[node]});
      if (group_of[partner] < 0) {
        group_of[partner] = static_cast<int>(volumes.size());
        volumes.push_back(0);
      }
      group_of[node] = group_of[partner];
    }
    volumes[group_of[node]] += fine.volumes[node];
  }
  if (10 * volumes.size() > 9 * group_of.size()) return false;
  layers_.emplace_back(fine.links.merged(group_of, volumes.size(), kCoarseWeight));
  layers_.back().volumes = std::move(volumes);
  return true;
}

int Spreading::affordable_rounds(std::size_t layer) const {
  const std::size_t work = std::max(kLeastWork, links().size());
  return static_cast<int>(std::max(kLeastRounds, work / (layers_[layer].links.size() + 1)));
}

// The groups of the next layer that hold these nodes or their neighbours, in the order of relaxation.
std::vector<int> Spreading::groups_around(std::size_t layer, std::span<const int> nodes) const {
  const Layer& fine = layers_[layer];
  std::vector<int> groups = layers_[layer + 1].sweep;
  if (2 * nodes.size() > fine.links.nodes()) return groups;
  std::vector<std::uint8_t> touched(groups.size());
  for (const int node : nodes) {
    touched[fine.group_of[node]] = 1;
    for (const Link& link : fine.links.of(node)) touched[fine.group_of[link.node]] = 1;
  }
  std::erase_if(groups, [&](int group) { return touched[group] == 0; });
  return groups;
}

// Successive over-relaxation of (restart × M + α (D − W)) F = Y, where M holds the volumes.
std::vector<Float4> Spreading::solve(std::size_t layer, std::span<const Seed> seeds, int first_class,
                                     Restarts restarts, std::span<const int> wanted) const {
  const auto& [links, degrees, volumes, sweep, group_of] = layers_[layer];
  const int needed = rounds_to_converge(std::min(restarts[0], restarts[1]));
  const int rounds = layer + 1 == layers_.size() ? needed : std::min(needed, affordable_rounds(layer));
  std::vector<Float4> values(links.nodes());
  if (rounds < needed) {
    std::vector<Seed> grouped(seeds.begin(), seeds.end());
    for (Seed& seed : grouped) seed.node = group_of[seed.node];
    const std::vector<Float4> coarse =
        solve(layer + 1, grouped, first_class, restarts, groups_around(layer, wanted));
    for (std::size_t node = 0; node < values.size(); ++node) values[node] = coarse[group_of[node]];
  } else {
    wanted = sweep;
  }

  const Float4 restart = by_restart(static_cast<float>(restarts[0]), static_cast<float>(restarts[1]));
  const Float4 alpha = 1 - restart;
  const Float4 omega = by_restart(over_relaxation(restarts[0], rounds), over_relaxation(restarts[1], rounds));
  std::vector<Float4> given(links.nodes());
  for (const auto [node, of_class] : seeds)
    given[node] += Int4{0, 1, 0, 1} + first_class == of_class ? Float4{} + mean_degree_ : Float4{};
  for (int round = 0; round < rounds; ++round) {
    for (const int node : wanted) {
      Float4 around{};
      for (const Link& link : links.of(node)) around += link.weight * values[link.node];
      const Float4 gain = omega / (restart * volumes[node] + alpha * degrees[node]);
      values[node] = (1 - omega) * values[node] + gain * given[node] + gain * alpha * around;
    }
  }
  return values;
}

std::array<Matrix<float>, 2> Spreading::centred_shares(std::span<const Seed> seeds, std::size_t classes,
                                                       Restarts restarts, std::span<const int> wanted,
                                                       const ParallelFor& parallel) const {
  std::array<Matrix<float>, 2> found{Matrix<float>(wanted.size(), classes),
                                     Matrix<float>(wanted.size(), classes)};
  const std::vector<int> sweep = links().by_length(wanted);
  parallel((classes + 1) / 2, [&](std::size_t pair) {
    const std::vector<Float4> values = solve(0, seeds, static_cast<int>(2 * pair), restarts, sweep);
    for (std::size_t c = 2 * pair; c < std::min(classes, 2 * pair + 2); ++c) {
      for (std::size_t k = 0; k < wanted.size(); ++k) {
        found[0](k, c) = std::max(values[wanted[k]][c % 2], 0.0F);
        found[1](k, c) = std::max(values[wanted[k]][c % 2 + 2], 0.0F);
      }
    }
  });

  const auto all = static_cast<double>(seeds.size());
  std::vector<double> shares(classes);
  for (const Seed& seed : seeds) ++shares[seed.of_class];
  for (double& share : shares) share /= all;
  for (std::size_t f = 0; f < found.size(); ++f) {
    const double smoothing = kSmoothing * all / restarts[f] / static_cast<double>(links().nodes());
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      const std::span<float> own = found[f].row(k);
      const double total = std::accumulate(own.begin(), own.end(), 0.0);
      for (std::size_t c = 0; c < classes; ++c)
        own[c] = static_cast<float>((own[c] - total * shares[c]) / (total + smoothing));
    }
  }
  return found;
}

Matrix<float> page_rank_average(const Matrix<float>& own, const CsrGraph& graph, float damping,
                                const ParallelFor& parallel) {
  constexpr int kPageRankRounds = 10;
  constexpr std::size_t kBatchNodes = 512;
  Matrix<float> last = own;
  Matrix<float> next = own;
  const auto average = [&](std::size_t node) {
    float degree = 0;
    for (const Link& link : graph.of(node)) degree += link.weight;
    if (degree == 0) return;
    const std::span<float> sum = next.row(node);
    for (std::size_t c = 0; c < sum.size(); ++c) sum[c] = (1 - damping) * own(node, c);
    for (const Link& link : graph.of(node)) {
      const float share = damping * (link.weight / degree);
      const std::span<const float> other = last.row(link.node);
      for (std::size_t c = 0; c < sum.size(); ++c) sum[c] += share * other[c];
    }
  };
  for (int round = 0; round < kPageRankRounds; ++round) {
    for_batches(parallel, own.rows, kBatchNodes, [&](std::size_t first, std::size_t end) {
      for (std::size_t node = first; node < end; ++node) average(node);
    });
    std::swap(last, next);
  }
  return last;
}

}  // namespace arcut
