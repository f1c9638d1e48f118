// Adoption: keeping the trees' invariants as arcs saturate.
#include "flow/arcs.hpp"

namespace arcut::detail {
namespace {

// With fewer arcs than this, looking at them all without a branch is faster than stopping early.
constexpr int kManyArcs = 24;

}  // namespace

// An orphan is a node that was cut from its parent, or a root that ran dry.
void Ibfs::adopt_orphans() {
  std::reverse(orphans_.begin(), orphans_.end());  // those nearest a root decide for the rest
  for (std::size_t next = 0; next < orphans_.size(); ++next) {
    const int orphan = orphans_[next];
    prefetch_arcs(orphans_, next + 2);
    const DistanceLabel label = tree_nodes_[orphan].label;
    const Side side = side_of(label);
    if ((label & kDeferred) != 0 || (tree_nodes_[orphan].parent == kNone && supply(side, orphan) > 0))
      continue;
    if (first_out_[orphan + 1] - first_out_[orphan] < kManyArcs || !adopt_from_current_arc(side, orphan)) {
      adopt_or_relabel(side, orphan);
    }
  }
  orphans_.clear();
  ++round_;
}

// The label of the arc's head, if that is in this tree and open towards the arc's tail; else kFree or more.
inline Ibfs::DistanceLabel Ibfs::label_offered(Side side, OutArc out) const {
  return label_in(side, out.head()) | (out.bit(side ^ 1U) - 1);
}

inline bool Ibfs::adopt_from_current_arc(Side side, int orphan) {
  const DistanceLabel own = label_in(side, orphan);
  const int last = first_out_[orphan + 1];
  for (int at = first_out_[orphan] + nodes_[orphan].current_arc; at < last && own > 0; ++at) {
    const OutArc out = out_arcs_[at];
    if (label_offered(side, out) != own - kOneLevel) continue;
    attach(orphan, tree_nodes_[orphan].label, out.head(), out.arc_for(side ^ 1U));
    nodes_[orphan].current_arc = at - first_out_[orphan];
    return true;
  }
  return false;
}

// Takes a parent from the level below. Failing that it leaves its children orphans, and goes one level above
// its lowest neighbour: at once if that is a single step, its first in this round, and else deferred, or a
// cluster that is cut off would climb step by step. A deferred neighbour cannot be a parent, but must count
// as the lowest: it may come back at its level, and would not be scanned again to find a node that had left
// the tree.
inline void Ibfs::adopt_or_relabel(Side side, int orphan) {
  const std::span<const OutArc> arcs = out_arcs(orphan);
  int* children = orphans_.room_for(arcs.size());
  std::uint64_t lowest = ~std::uint64_t{0};  // a label, then the index of its arc
  for (std::uint32_t index = 0; const OutArc out : arcs) {
    lowest = std::min(lowest, std::uint64_t{label_offered(side, out)} << 32U | index);
    ++index;
    const bool is_child = tree_nodes_[out.head()].parent == orphan;
    *children = out.head();
    children += static_cast<int>(is_child);
  }
  const auto offer = static_cast<DistanceLabel>(lowest >> 32U);
  const DistanceLabel own = label_in(side, orphan);
  TreeNode& node = tree_nodes_[orphan];
  if (offer >= own || (offer & kDeferred) != 0) {
    orphans_.end_at(children);
    Tree& tree = trees_[side];
    if (offer >= tree.depth) {
      node = {kFree, kNone};
      return;
    }
    if (offer != own || node.relabelled_in_round == round_) {
      node = {tree_bit(side) + (offer | kDeferred) + kOneLevel, kNone};
      tree.deferred.push(orphan);
      return;
    }
    node.relabelled_in_round = round_;
    node.label += kOneLevel;
    if (own + kOneLevel == tree.depth) tree.frontier.push(orphan);
  }
  const auto index = static_cast<std::uint32_t>(lowest);
  if (std::ssize(arcs) >= kManyArcs) nodes_[orphan].current_arc = static_cast<int>(index);
  const OutArc out = arcs[index];
  attach(orphan, node.label, out.head(), out.arc_for(side ^ 1U));
}

void Ibfs::finish_phase() {
  for (const Side side : {kSource, kSink}) {
    if (!trees_[side].deferred.empty()) relabel_deferred(side);
  }
}

// Breadth first, from the members beside them. Meanwhile a deferred node's label holds the best level offered
// to it so far. Those past the frontier go free.
void Ibfs::relabel_deferred(Side side) {
  Tree& tree = trees_[side];
  const DistanceLabel deferred = tree_bit(side) + kDeferred;
  beside_tree_.clear();
  queue_.clear();
  for (const int node : tree.deferred) tree_nodes_[node].label = deferred + tree.depth + kOneLevel;
  for (const int node : tree.deferred) find_parent(side, node);
  for (const auto [label, node] : beside_tree_) tree_nodes_[node].label = deferred + label;
  std::sort(beside_tree_.begin(), beside_tree_.end(), [](const Candidate& a, const Candidate& b) {
    return std::pair(a.label, a.node) < std::pair(b.label, b.node);
  });
  // Merges the two lists, which are both in order of level.
  const Candidate* beside = beside_tree_.begin();
  for (std::size_t next = 0; beside != beside_tree_.end() || next < queue_.size();) {
    const bool is_lower =
        next == queue_.size() || (beside != beside_tree_.end() && beside->label < queue_[next].label);
    const auto [label, node] = is_lower ? *beside++ : queue_[next++];
    if (tree_nodes_[node].label == deferred + label) reattach(side, node, label);
  }
  for (const int node : tree.deferred) {
    if ((tree_nodes_[node].label & kDeferred) != 0) tree_nodes_[node].label = kFree;
  }
  tree.deferred.clear();
}

inline void Ibfs::find_parent(Side side, int node) {
  DistanceLabel lowest = trees_[side].depth;
  const OutArc* best = nullptr;
  for (const OutArc& out : out_arcs(node)) {
    const DistanceLabel offer = label_offered(side, out);
    best = offer < lowest ? &out : best;
    lowest = std::min(lowest, offer);
  }
  if (best == nullptr) return;
  attach(node, tree_nodes_[node].label, best->head(), best->arc_for(side ^ 1U));
  beside_tree_.push({lowest + kOneLevel, node});
}

inline void Ibfs::reattach(Side side, int node, DistanceLabel label) {
  tree_nodes_[node].label -= kDeferred;
  if (label == trees_[side].depth) {
    trees_[side].frontier.push(node);
    return;
  }
  for (const OutArc& out : out_arcs(node)) {
    const DistanceLabel held = label_in(side, out.head()) * out.bit(side);
    if (held <= kDeferred + label + kOneLevel || held >= kFree) continue;
    attach(out.head(), tree_bit(side) + kDeferred + label + kOneLevel, node, out.arc_for(side));
    queue_.push({label + kOneLevel, out.head()});
  }
}

}  // namespace arcut::detail
