#include "features/spreading.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace arcut {
namespace {

constexpr double kFaint = 1e-2;  // of the mean that arrives; the solver's error lies below it
constexpr float kLeastMass = 1e-20F;
constexpr std::size_t kExactNodes = 4000;

// A level that starts from a coarser one makes a few rounds, or more while they visit no more links than the
// whole graph has.
constexpr std::size_t kLeastRounds = 4;
constexpr std::size_t kLeastWork = 1'000'000;

// A group is as if its members were tied together, so a walk would cross it too fast.
constexpr float kSlackening = 0.75F;
// Of a node's mass. A weaker link may be all that joins two clusters, so its ends stay apart.
constexpr float kWeakLink = 0.015F;

// Enough for the error to fall by about e⁻⁸.
int rounds_to_converge(double fading) {
  return static_cast<int>(2 + 4 / std::sqrt(2 * fading));
}

// Young's factor for over-relaxation. Fewer rounds than it needs do better with less.
float over_relaxation(double fading, int rounds) {
  const double damping = std::max(std::sqrt(fading * (2 - fading)), std::min(1.0, 3.0 / rounds));
  return static_cast<float>(2 / (1 + damping));
}

// Rises with the weight, and ends in the node. The greatest is found with no branch.
std::uint64_t rank_of(Link link) {
  return std::uint64_t{__builtin_bit_cast(std::uint32_t, link.weight)} << 32U |
         static_cast<std::uint32_t>(link.node);
}

Floats by_fading(float first, float second) {
  return Floats{first, first, second, second};
}

}  // namespace

Spreading::Level::Level(Links all) : links(std::move(all)), degrees(links.nodes()), sweep(links.nodes()) {
  std::iota(sweep.begin(), sweep.end(), 0);
  sweep = links.by_length(sweep);
  for (const int node : sweep) {
    float degree = 0;
    for (const Link& link : links.of(node)) degree += link.weight;
    degrees[node] = degree;
  }
}

Spreading::Spreading(std::size_t nodes, std::span<const Edge> edges) {
  Level& whole = levels_.emplace_back(Links(nodes, edges));
  for (const float degree : whole.degrees) whole.masses.push_back(std::max(degree, kLeastMass));
  mean_degree_ = static_cast<float>(std::accumulate(whole.masses.begin(), whole.masses.end(), 0.0) /
                                    static_cast<double>(nodes));
  if (nodes <= kExactNodes) return;
  while (affordable_rounds(levels_.size() - 1) < rounds_to_converge(kLeastFading) && coarsen()) {
  }
}

// Each node joins the group of its strongest link. Returns false if too few would.
bool Spreading::coarsen() {
  Level& fine = levels_.back();
  const auto nodes = static_cast<int>(fine.links.nodes());
  std::vector<int> partners(nodes);
  for (const int node : fine.sweep) {
    std::uint64_t strongest = rank_of({node, kWeakLink * fine.masses[node]});
    for (const Link& link : fine.links.of(node)) strongest = std::max(strongest, rank_of(link));
    partners[node] = static_cast<int>(strongest & 0xFFFFFFFFU);
  }
  std::vector<int>& group_of = fine.group_of;
  group_of.assign(nodes, -1);
  std::vector<float> masses;
  for (int node = 0; node < nodes; ++node) {
    if (group_of[node] < 0) {
      const int partner = partners[node];
      if (group_of[partner] < 0) {
        group_of[partner] = static_cast<int>(masses.size());
        masses.push_back(0);
      }
      group_of[node] = group_of[partner];
    }
    masses[group_of[node]] += fine.masses[node];
  }
  if (10 * masses.size() > 9 * group_of.size()) return false;
  Links links = fine.links.merged(group_of, masses.size(), kSlackening);
  levels_.emplace_back(std::move(links)).masses = std::move(masses);
  return true;
}

int Spreading::affordable_rounds(std::size_t level) const {
  const std::size_t work = std::max(kLeastWork, links().size());
  return static_cast<int>(std::max(kLeastRounds, work / (levels_[level].links.size() + 1)));
}

// In the order of their sweep.
std::vector<int> Spreading::groups_around(std::size_t level, std::span<const int> nodes) const {
  const Level& fine = levels_[level];
  std::vector<int> groups = levels_[level + 1].sweep;
  if (2 * nodes.size() > fine.links.nodes()) return groups;
  std::vector<std::uint8_t> touched(groups.size());
  for (const int node : nodes) {
    touched[fine.group_of[node]] = 1;
    for (const Link& link : fine.links.of(node)) touched[fine.group_of[link.node]] = 1;
  }
  std::erase_if(groups, [&](int group) { return touched[group] == 0; });
  return groups;
}

// Successive over-relaxation of (fading × M + α (D − W)) F = Y, where M holds the masses.
std::vector<Floats> Spreading::solve(std::size_t level, std::span<const Source> sources, int first_class,
                                     Fadings fadings, std::span<const int> wanted) const {
  const auto& [links, degrees, masses, sweep, group_of] = levels_[level];
  const int needed = rounds_to_converge(std::min(fadings[0], fadings[1]));
  const int rounds = level + 1 == levels_.size() ? needed : std::min(needed, affordable_rounds(level));
  std::vector<Floats> values(links.nodes());
  if (rounds < needed) {
    std::vector<Source> grouped(sources.begin(), sources.end());
    for (Source& source : grouped) source.node = group_of[source.node];
    const std::vector<Floats> coarse =
        solve(level + 1, grouped, first_class, fadings, groups_around(level, wanted));
    for (std::size_t node = 0; node < values.size(); ++node) values[node] = coarse[group_of[node]];
  } else {
    wanted = sweep;
  }

  const Floats fading = by_fading(static_cast<float>(fadings[0]), static_cast<float>(fadings[1]));
  const Floats alpha = 1 - fading;
  const Floats omega = by_fading(over_relaxation(fadings[0], rounds), over_relaxation(fadings[1], rounds));
  std::vector<Floats> given(links.nodes());
  for (const auto [node, of_class] : sources)
    given[node] += Ints{0, 1, 0, 1} + first_class == of_class ? Floats{} + mean_degree_ : Floats{};
  for (int round = 0; round < rounds; ++round) {
    for (const int node : wanted) {
      Floats around{};
      for (const Link& link : links.of(node)) around += link.weight * values[link.node];
      const Floats gain = omega / (fading * masses[node] + alpha * degrees[node]);
      values[node] = (1 - omega) * values[node] + gain * given[node] + gain * alpha * around;
    }
  }
  return values;
}

std::array<Matrix<float>, 2> Spreading::surplus(std::span<const Source> sources, std::size_t classes,
                                                Fadings fadings, std::span<const int> wanted,
                                                const ParallelFor& parallel) const {
  std::array<Matrix<float>, 2> found{Matrix<float>(wanted.size(), classes),
                                     Matrix<float>(wanted.size(), classes)};
  const std::vector<int> sweep = links().by_length(wanted);
  parallel((classes + 1) / 2, [&](std::size_t pair) {
    const std::vector<Floats> values = solve(0, sources, static_cast<int>(2 * pair), fadings, sweep);
    for (std::size_t c = 2 * pair; c < std::min(classes, 2 * pair + 2); ++c) {
      for (std::size_t k = 0; k < wanted.size(); ++k) {
        found[0](k, c) = std::max(values[wanted[k]][c % 2], 0.0F);
        found[1](k, c) = std::max(values[wanted[k]][c % 2 + 2], 0.0F);
      }
    }
  });

  const auto all = static_cast<double>(sources.size());
  std::vector<double> shares(classes);
  for (const Source& source : sources) ++shares[source.of_class];
  for (double& share : shares) share /= all;
  for (std::size_t f = 0; f < found.size(); ++f) {
    const double faint = kFaint * all / fadings[f] / static_cast<double>(links().nodes());
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      const std::span<float> own = found[f].row(k);
      const double total = std::accumulate(own.begin(), own.end(), 0.0);
      for (std::size_t c = 0; c < classes; ++c)
        own[c] = static_cast<float>((own[c] - total * shares[c]) / (total + faint));
    }
  }
  return found;
}

}  // namespace arcut
