// Continuing a solve after terminal capacities were added, on the same trees. Compare Goldberg et al.,
// "Faster and more dynamic maximum flow by incremental breadth-first search", ESA 2015.
#include "flow/arcs.hpp"

namespace arcut::detail {

void Ibfs::change_terminal(int node, double from_source, double to_sink) {
  if (stage_ == Stage::kCut) refuse(node, node);
  value_ += add_excess(nodes_[node], from_source, to_sink);
  changed_.push(node);
  prefetch_arcs(changed_, changed_.size());
}

void Ibfs::apply_changes(FlowTrace* trace) {
  // The levels are not worth mending after changes all over, or once they have crept too high: new roots join
  // at the frontier.
  if (changed_.size() > nodes_.size() / 4 ||
      std::max(trees_[kSource].depth, trees_[kSink].depth) > 2 * kOneLevel * nodes_.size()) {
    changed_.clear();
    restart_trees();
  }
  scanning_.clear();
  for (const int node : changed_) {
    TreeNode& member = tree_nodes_[node];
    if (member.label == kFree) continue;
    const double own_supply = supply(side_of(member.label), node);
    if (own_supply > 0) {
      member.parent = kNone;
    } else if (member.parent == kNone) {
      orphans_.push(node);
    }
    if (own_supply >= 0) continue;
    scanning_.push(node);
    prefetch_around(node);
  }
  adopt_orphans();
  finish_phase();
  while (!scanning_.empty()) {
    if (trace != nullptr) record_phase(*trace);
    const auto is_cancelled = [&](int node) { return cancel_deficit(node, trace); };
    scanning_.end_at(std::remove_if(scanning_.begin(), scanning_.end(), is_cancelled));
    finish_phase();
  }
  const auto is_member = [&](int node) { return tree_nodes_[node].label != kFree; };
  make_roots({changed_.begin(), std::remove_if(changed_.begin(), changed_.end(), is_member)});
  changed_.clear();
}

// Changes are scattered, so nothing near them is in the cache.
[[gnu::always_inline]] inline void Ibfs::prefetch_around(int node) const {
  for (const OutArc out : out_arcs(node)) {
    __builtin_prefetch(&edges_[out.arc >> 1]);
    __builtin_prefetch(&flows_[out.arc >> 1]);
    __builtin_prefetch(&tree_nodes_[out.head()]);
    __builtin_prefetch(&nodes_[out.head()]);
    __builtin_prefetch(out_arcs_.data() + first_out_[out.head()]);
  }
}

// A node in one tree that now joins the other terminal ends paths itself. Returns false if it is deferred
// before it is done.
bool Ibfs::cancel_deficit(int node, FlowTrace* trace) {
  const Side side = side_of(tree_nodes_[node].label);
  while (tree_nodes_[node].label != kFree && supply(side, node) < 0 && value_ < kUnbounded) {
    if ((tree_nodes_[node].label & kDeferred) != 0) return false;
    augment(side == kSource ? node : kNone, kNone, side == kSource ? kNone : node, trace);
  }
  return true;
}

}  // namespace arcut::detail
