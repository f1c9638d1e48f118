// Adoption: keeping the trees' invariants as arcs saturate.
#pragma once

#include "arcut/flow/detail/ibfs.hpp"

namespace arcut::detail {

// With fewer arcs than this, looking at them all without a branch is faster than stopping early.
inline constexpr unsigned kManyArcs = 24;

template <class Graph>
concept HasHubs = requires(Graph graph) {
  graph.current_arc(0);
};

// An orphan is a node that was cut from its parent, or a root that ran dry.
template <class Graph>
void Ibfs<Graph>::adopt_orphans() {
  std::reverse(orphans_.begin(), orphans_.end());  // those nearest a root decide for the rest
  for (std::size_t next = 0; next < orphans_.size(); ++next) {
    const int orphan = orphans_[next];
    prefetch(orphans_, next + 2);
    const DistanceLabel label = graph.label(orphan);
    const Side side = side_of(label);
    if ((label & kDeferred) != 0 || (!graph.has_parent(orphan) && supply(side, orphan) > 0)) continue;
    if (!adopt_from_current_arc(side, orphan)) adopt_or_relabel(side, orphan);
  }
  effort_.orphans += std::ssize(orphans_);
  orphans_.clear();
  ++round_;
}

// The label of the arc's head, if that is in this tree and open towards the arc's tail; else kFree or more.
template <class Graph>
inline DistanceLabel Ibfs<Graph>::label_offered(Side side, OutArc out) const {
  return label_in(side, out.head()) | (out.bit(side ^ 1U) - 1);
}

template <class Graph>
inline bool Ibfs<Graph>::adopt_from_current_arc(Side side, int orphan) {
  if constexpr (HasHubs<Graph>) {
    const auto arcs = graph.out_arcs(orphan);
    const DistanceLabel own = label_in(side, orphan);
    if (arcs.size() < kManyArcs || own == 0) return false;
    for (int index = graph.current_arc(orphan); index < std::ssize(arcs); ++index) {
      if (label_offered(side, arcs[index]) != own - kOneLevel) continue;
      graph.make_parent(side, orphan, arcs[index]);
      graph.current_arc(orphan) = index;
      return true;
    }
  }
  return false;
}

// Takes a parent from the level below. Failing that it leaves its children orphans, and goes one level above
// its lowest neighbour: at once if that is a single step, its first in this round, and else deferred, or a
// cluster that is cut off would climb step by step. A deferred neighbour cannot be a parent, but must count
// as the lowest: it may come back at its level, and would not be scanned again to find a node that had left
// the tree.
template <class Graph>
[[gnu::always_inline]] inline void Ibfs<Graph>::adopt_or_relabel(Side side, int orphan) {
  const auto arcs = graph.out_arcs(orphan);
  int* children = orphans_.room_for(arcs.size());
  std::uint64_t lowest = ~std::uint64_t{0};  // a label, then the index of its arc
  for (unsigned index = 0; index < arcs.size(); ++index) {
    const OutArc out = arcs[index];
    lowest = std::min(lowest, std::uint64_t{label_offered(side, out)} << 32U | index);
    *children = out.head();
    children += static_cast<int>(graph.is_child(orphan, out));
  }
  const auto offer = static_cast<DistanceLabel>(lowest >> 32U);
  const DistanceLabel own = label_in(side, orphan);
  if (offer >= own || (offer & kDeferred) != 0) {
    orphans_.end_at(children);
    Tree& tree = trees_[side];
    if (offer >= tree.depth) return set_free(orphan);
    if (offer == own && own + kOneLevel == tree.depth) {
      tree.frontier.push(orphan);
    } else if (offer != own || graph.mark_relabelled(orphan, round_)) {
      graph.label(orphan) = tree_bit(side) + (offer | kDeferred) + kOneLevel;
      graph.clear_parent(orphan);
      tree.deferred.push(orphan);
      return;
    }
    graph.label(orphan) += kOneLevel;
  }
  const auto index = static_cast<unsigned>(lowest);
  if constexpr (HasHubs<Graph>) {
    if (arcs.size() >= kManyArcs) graph.current_arc(orphan) = static_cast<int>(index);
  }
  graph.make_parent(side, orphan, graph.out_arc(orphan, index));
}

template <class Graph>
inline void Ibfs<Graph>::set_free(int node) {
  graph.label(node) = kFree;
  graph.clear_parent(node);
}

// Breadth first, from the members beside them. Meanwhile a deferred node's label holds the best level offered
// to it so far. Those past the frontier go free.
template <class Graph>
void Ibfs<Graph>::relabel_deferred(Side side) {
  Tree& tree = trees_[side];
  const DistanceLabel deferred = tree_bit(side) + kDeferred;
  beside_tree_.clear();
  queue_.clear();
  for (const int node : tree.deferred) graph.label(node) = deferred + tree.depth + kOneLevel;
  for (const int node : tree.deferred) find_parent(side, node);
  for (const auto [label, node] : beside_tree_) graph.label(node) = deferred + label;
  std::sort(beside_tree_.begin(), beside_tree_.end(), [](const Candidate& a, const Candidate& b) {
    return std::pair(a.label, a.node) < std::pair(b.label, b.node);
  });
  // Merges the two lists, which are both in order of level.
  const Candidate* beside = beside_tree_.begin();
  for (std::size_t next = 0; beside != beside_tree_.end() || next < queue_.size();) {
    const bool is_lower =
        next == queue_.size() || (beside != beside_tree_.end() && beside->label < queue_[next].label);
    const auto [label, node] = is_lower ? *beside++ : queue_[next++];
    if (graph.label(node) == deferred + label) reattach(side, node, label);
  }
  for (const int node : tree.deferred) {
    if ((graph.label(node) & kDeferred) != 0) set_free(node);
  }
  tree.deferred.clear();
}

template <class Graph>
inline void Ibfs<Graph>::find_parent(Side side, int node) {
  const auto arcs = graph.out_arcs(node);
  DistanceLabel lowest = trees_[side].depth;
  unsigned best = 0;
  for (unsigned index = 0; index < arcs.size(); ++index) {
    const DistanceLabel offer = label_offered(side, arcs[index]);
    best = offer < lowest ? index : best;
    lowest = std::min(lowest, offer);
  }
  if (lowest == trees_[side].depth) return;
  graph.make_parent(side, node, graph.out_arc(node, best));
  beside_tree_.push({lowest + kOneLevel, node});
}

template <class Graph>
inline void Ibfs<Graph>::reattach(Side side, int node, DistanceLabel label) {
  graph.label(node) -= kDeferred;
  if (label == trees_[side].depth) {
    trees_[side].frontier.push(node);
    return;
  }
  const auto arcs = graph.out_arcs(node);
  for (unsigned index = 0; index < arcs.size(); ++index) {
    const OutArc out = arcs[index];
    const DistanceLabel held = label_in(side, out.head()) * out.bit(side);
    if (held <= kDeferred + label + kOneLevel || held >= kFree) continue;
    graph.label(out.head()) = tree_bit(side) + kDeferred + label + kOneLevel;
    graph.make_child(side, node, out);
    queue_.push({label + kOneLevel, out.head()});
  }
}

}  // namespace arcut::detail
