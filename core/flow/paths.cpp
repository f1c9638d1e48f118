// Pushing flow along one path.
#include "flow/arcs.hpp"

namespace arcut {

// The path runs down one tree, over the bridge and up the other. With no bridge it has one half.
void MaxFlow::augment(int last_of_source, int bridge, int first_of_sink, FlowTrace* trace) {
  const Branch feeding = climb(kSource, last_of_source, first_of_sink);
  const Branch draining = climb(kSink, first_of_sink, last_of_source);
  const double amount =
      std::min({feeding.room, draining.room, bridge == kNone ? kUnbounded : residual(bridge)});
  value_ += amount;
  if (amount == kUnbounded) return;

  if (trace != nullptr) trace->back().paths.push_back(trace_path(last_of_source, bridge, first_of_sink));
  if (bridge != kNone) push(bridge, amount);
  fill(kSource, feeding, amount);
  fill(kSink, draining, amount);
  if (trace != nullptr) finish_path(trace->back().paths.back(), amount);
  if (!orphans_.empty()) adopt_orphans();
}

inline MaxFlow::Branch MaxFlow::climb(Side side, int tip, int other_tip) {
  if (tip == kNone) return {other_tip, other_tip, 0, pull(side, other_tip)};
  Branch branch{tip, tip, 0, kUnbounded};
  for (; places_[branch.root].parent != kNone; branch.root = places_[branch.root].parent) {
    branch.room = std::min(branch.room, residual(places_[branch.root].parent_arc));
    ++branch.length;
  }
  branch.room = std::min(branch.room, pull(side, branch.root));
  return branch;
}

// Where only the cut matters, a long branch carries all that it can and its tip keeps the surplus, as a root,
// so that the next paths need not walk it again. Its limits keep the amount clear of rounding, and the phases
// O(n).
inline void MaxFlow::fill(Side side, const Branch& branch, double amount) {
  constexpr int kLong = 64;
  const double sign = side == kSource ? 1 : -1;
  const bool in_bulk = branch.length >= kLong && !conserves_flow_ && branch.room > 2 * amount &&
                       branch.room < 0x1p20 * amount && trees_[side].depth < kLevel * nodes_.size();
  const double moved = in_bulk ? branch.room : amount;
  for (int node = branch.tip; node != branch.root; node = places_[node].parent) {
    if (push(places_[node].parent_arc, moved)) orphans_.push(node);
  }
  Node& root = nodes_[branch.root];
  set_excess(root, root.excess - sign * moved);
  if (root.excess == 0) orphans_.push(branch.root);
  if (!in_bulk) return;
  Node& tip = nodes_[branch.tip];
  widen_scale(tip, moved);
  tip.excess = sign * (moved - amount);
  places_[branch.tip].parent = kNone;
}

}  // namespace arcut
