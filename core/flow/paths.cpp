// Pushing flow along one path.
#include "flow/arcs.hpp"

namespace arcut::detail {

// The path runs down one tree, over the bridge and up the other. With no bridge it has one half.
void Ibfs::augment(int last_of_source, int bridge, int first_of_sink, FlowTrace* trace) {
  const Branch feeding = walk_to_root(kSource, last_of_source, first_of_sink);
  const Branch draining = walk_to_root(kSink, first_of_sink, last_of_source);
  const double amount =
      std::min({feeding.bottleneck, draining.bottleneck, bridge == kNone ? kUnbounded : residual(bridge)});
  value_ += amount;
  if (amount == kUnbounded) return;

  if (trace != nullptr) trace->back().paths.push_back(trace_path(last_of_source, bridge, first_of_sink));
  if (bridge != kNone) push(bridge, amount);
  push_branch(kSource, feeding, amount);
  push_branch(kSink, draining, amount);
  if (trace != nullptr) finish_path(trace->back().paths.back(), amount);
  if (!orphans_.empty()) adopt_orphans();
}

inline Ibfs::Branch Ibfs::walk_to_root(Side side, int tip, int other_tip) {
  if (tip == kNone) return {other_tip, other_tip, 0, supply(side, other_tip)};
  Branch branch{tip, tip, 0, kUnbounded};
  for (; tree_nodes_[branch.root].parent != kNone; branch.root = tree_nodes_[branch.root].parent) {
    branch.bottleneck = std::min(branch.bottleneck, residual(tree_nodes_[branch.root].parent_arc));
    ++branch.length;
  }
  branch.bottleneck = std::min(branch.bottleneck, supply(side, branch.root));
  return branch;
}

// Where only the cut matters, a long branch carries all that it can and its tip keeps the surplus, as a root,
// so that the next paths need not walk it again. Its limits keep the amount clear of rounding, and the phases
// O(n).
inline void Ibfs::push_branch(Side side, const Branch& branch, double amount) {
  constexpr int kLong = 64;
  const double sign = side == kSource ? 1 : -1;
  const bool keeps_surplus = branch.length >= kLong && !conserves_flow_ && branch.bottleneck > 2 * amount &&
                             branch.bottleneck < 0x1p20 * amount &&
                             trees_[side].depth < kOneLevel * nodes_.size();
  const double moved = keeps_surplus ? branch.bottleneck : amount;
  for (int node = branch.tip; node != branch.root; node = tree_nodes_[node].parent) {
    if (push(tree_nodes_[node].parent_arc, moved)) orphans_.push(node);
  }
  Node& root = nodes_[branch.root];
  set_excess(root, root.excess - sign * moved);
  if (root.excess == 0) orphans_.push(branch.root);
  if (!keeps_surplus) return;
  Node& tip = nodes_[branch.tip];
  widen_scale(tip, moved);
  tip.excess = sign * (moved - amount);
  tree_nodes_[branch.tip].parent = kNone;
}

}  // namespace arcut::detail
