// Keeping the trees' levels exact as arcs saturate.
#include "flow/arcs.hpp"

namespace arcut {
namespace {

// With fewer links than this, looking at them all without a branch is faster than stopping early.
constexpr int kManyLinks = 24;

}  // namespace

// An orphan is a node that was cut from its parent, or a root that ran dry.
void MaxFlow::adopt_orphans() {
  std::reverse(orphans_.begin(), orphans_.end());  // those nearest a root decide for the rest
  for (std::size_t next = 0; next < orphans_.size(); ++next) {
    const int orphan = orphans_[next];
    prefetch_links(orphans_, next + 2);
    const Rank rank = places_[orphan].rank;
    const Side side = side_of(rank);
    if ((rank & kLost) != 0 || (places_[orphan].parent == kNone && pull(side, orphan) > 0)) continue;
    if (first_link_[orphan + 1] - first_link_[orphan] < kManyLinks || !resume_search(side, orphan)) {
      rehome(side, orphan);
    }
  }
  orphans_.clear();
  ++round_;
}

// The level of the link's head, if that could be a parent in this tree; else above every level.
inline MaxFlow::Rank MaxFlow::level_offered(Side side, Link link) const {
  return level_in(side, link.head()) | (link.bit(side ^ 1U) - 1);
}

inline bool MaxFlow::resume_search(Side side, int orphan) {
  const Rank level = level_in(side, orphan);
  const int last = first_link_[orphan + 1];
  for (int at = first_link_[orphan] + nodes_[orphan].next_link; at < last && level > 0; ++at) {
    const Link link = links_[at];
    if (level_offered(side, link) != level - kLevel) continue;
    attach(orphan, places_[orphan].rank, link.head(), link.arc_for(side ^ 1U));
    nodes_[orphan].next_link = at - first_link_[orphan];
    return true;
  }
  return false;
}

// Takes a parent from the level below. Failing that it leaves its children orphans, and rises a level if it
// can. It does so once a round, or a cluster that is cut off would climb forever; else it is lost.
// A lost neighbour cannot be a parent, but may come back at the level that it holds, so the orphan must stay
// within one level of it.
inline void MaxFlow::rehome(Side side, int orphan) {
  const std::span<const Link> around = links(orphan);
  int* children = orphans_.room_for(around.size());
  std::uint64_t lowest = ~std::uint64_t{0};  // a level, then the index of its link
  for (std::uint32_t index = 0; const Link link : around) {
    lowest = std::min(lowest, std::uint64_t{level_offered(side, link)} << 32U | index++);
    const bool is_child = places_[link.head()].parent == orphan;
    *children = link.head();
    children += static_cast<int>(is_child);
  }
  const auto offer = static_cast<Rank>(lowest >> 32U);
  const Rank level = level_in(side, orphan);
  Place& node = places_[orphan];
  Rank rank = places_[orphan].rank;
  if (offer >= level || (offer & kLost) != 0) {
    orphans_.end_at(children);
    Tree& tree = trees_[side];
    if (offer >= tree.depth) {
      places_[orphan] = {kFree, kNone};
      return;
    }
    if (offer != level || node.risen_in_round == round_) {
      places_[orphan] = {first_rank(side) + (offer | kLost) + kLevel, kNone};
      tree.lost.push(orphan);
      return;
    }
    node.risen_in_round = round_;
    rank += kLevel;
    if (level + kLevel == tree.depth) tree.frontier.push(orphan);
  }
  const auto index = static_cast<std::uint32_t>(lowest);
  if (std::ssize(around) >= kManyLinks) nodes_[orphan].next_link = static_cast<int>(index);
  const Link link = around[index];
  attach(orphan, rank, link.head(), link.arc_for(side ^ 1U));
}

void MaxFlow::finish_phase() {
  for (const Side side : {kSource, kSink}) {
    if (!trees_[side].lost.empty()) relevel(side);
  }
}

// Levels the lost nodes breadth first, from the members beside them. Those past the frontier go free.
void MaxFlow::relevel(Side side) {
  Tree& tree = trees_[side];
  seeds_.clear();
  rejoining_.clear();
  for (const int node : tree.lost) places_[node].rank = first_rank(side) + kLost + tree.depth + kLevel;
  for (const int node : tree.lost) seed(side, node);
  for (const auto [level, node] : seeds_) places_[node].rank = first_rank(side) + kLost + level;
  std::sort(seeds_.begin(), seeds_.end(), [](const Seed& a, const Seed& b) {
    return std::pair(a.level, a.node) < std::pair(b.level, b.node);
  });
  const Seed* seeded = seeds_.begin();
  for (std::size_t next = 0; seeded != seeds_.end() || next < rejoining_.size();) {
    const bool from_seeds =
        next == rejoining_.size() || (seeded != seeds_.end() && seeded->level < rejoining_[next].level);
    const auto [level, node] = from_seeds ? *seeded++ : rejoining_[next++];
    if (level_in(side, node) == kLost + level) rejoin(side, node, level);
  }
  for (const int node : tree.lost) {
    if ((places_[node].rank & kLost) != 0) places_[node].rank = kFree;
  }
  tree.lost.clear();
}

// A lost node's rank holds the best level offered to it so far.
inline void MaxFlow::seed(Side side, int node) {
  Rank lowest = trees_[side].depth;
  const Link* best = nullptr;
  for (const Link& link : links(node)) {
    const Rank level = level_offered(side, link);
    best = level < lowest ? &link : best;
    lowest = std::min(lowest, level);
  }
  if (best == nullptr) return;
  attach(node, places_[node].rank, best->head(), best->arc_for(side ^ 1U));
  seeds_.push({lowest + kLevel, node});
}

inline void MaxFlow::rejoin(Side side, int node, Rank level) {
  places_[node].rank -= kLost;
  if (level == trees_[side].depth) {
    trees_[side].frontier.push(node);
    return;
  }
  for (const Link& link : links(node)) {
    const Rank held = level_in(side, link.head()) * link.bit(side);
    if (held <= kLost + level + kLevel || held >= kFree) continue;
    attach(link.head(), first_rank(side) + kLost + level + kLevel, node, link.arc_for(side));
    rejoining_.push({level + kLevel, link.head()});
  }
}

}  // namespace arcut
