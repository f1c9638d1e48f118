// Growth: the two trees take turns to grow by a level.
#include "flow/arcs.hpp"

namespace arcut::detail {

// The source's tree is complete when its frontier is empty, whatever the sink's has reached.
void Ibfs::grow_trees(FlowTrace* trace) {
  for (Side side = kSource; !trees_[kSource].frontier.empty() && value_ < kUnbounded; side ^= 1U) {
    Tree& tree = trees_[side];
    if (tree.frontier.empty()) continue;
    if (trace != nullptr) record_phase(*trace);
    scanning_.swap(tree.frontier);
    tree.frontier.clear();
    const DistanceLabel label = tree_bit(side) + tree.depth;
    tree.depth += kOneLevel;
    for (std::size_t next = 0; next < scanning_.size(); ++next) {
      prefetch_arcs(scanning_, next + 4);
      if (tree_nodes_[scanning_[next]].label == label) scan(side, scanning_[next], trace);
    }
    finish_phase();
  }
}

inline void Ibfs::scan(Side side, int node, FlowTrace* trace) {
  const DistanceLabel label = tree_nodes_[node].label;
  const int first = first_out_[node];
  const int last = first_out_[node + 1];
  int* const outward = outward_.room_for(last - first);
  unsigned count = 0;
  for (int at = first; at < last; ++at) {
    outward[count] = at;
    count += out_arcs_[at].bit(side) & static_cast<unsigned>(label_in(side, out_arcs_[at].head()) >= kFree);
  }
  for (const int at : std::span(outward, count)) {
    const OutArc& out = out_arcs_[at];
    const int head = out.head();
    while (label_in(side ^ 1U, head) < kFree && out.extends(side)) {
      augment(side == kSource ? node : head, out.arc_for(side), side == kSource ? head : node, trace);
      if (tree_nodes_[node].label != label || value_ == kUnbounded) return;
    }
    if (tree_nodes_[head].label != kFree || !out.extends(side)) continue;
    attach(head, label + kOneLevel, node, out.arc_for(side));
    trees_[side].frontier.push(head);
  }
}

}  // namespace arcut::detail
