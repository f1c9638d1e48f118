// Growing the two trees until they meet.
#include "flow/arcs.hpp"

namespace arcut {

// The source's tree is complete when its frontier is empty, whatever the sink's has reached.
void MaxFlow::run_phases(FlowTrace* trace) {
  for (Side side = kSource; !trees_[kSource].frontier.empty() && value_ < kUnbounded; side ^= 1U) {
    Tree& tree = trees_[side];
    if (tree.frontier.empty()) continue;
    if (trace != nullptr) record_phase(*trace);
    scanning_.swap(tree.frontier);
    tree.frontier.clear();
    const Rank rank = first_rank(side) + tree.depth;
    tree.depth += kLevel;
    for (std::size_t next = 0; next < scanning_.size(); ++next) {
      prefetch_links(scanning_, next + 4);
      if (places_[scanning_[next]].rank == rank) scan(side, scanning_[next], trace);
    }
    finish_phase();
  }
}

inline void MaxFlow::scan(Side side, int node, FlowTrace* trace) {
  const Rank rank = places_[node].rank;
  const int first = first_link_[node];
  const int last = first_link_[node + 1];
  int* const outward = outward_.room_for(last - first);
  unsigned count = 0;
  for (int at = first; at < last; ++at) {
    outward[count] = at;
    count += links_[at].bit(side) & static_cast<unsigned>(level_in(side, links_[at].head()) >= kFree);
  }
  for (const int at : std::span(outward, count)) {
    const Link& link = links_[at];
    const int head = link.head();
    while (level_in(side ^ 1U, head) < kFree && link.extends(side)) {
      augment(side == kSource ? node : head, link.arc_for(side), side == kSource ? head : node, trace);
      if (places_[node].rank != rank || value_ == kUnbounded) return;
    }
    if (places_[head].rank != kFree || !link.extends(side)) continue;
    attach(head, rank + kLevel, node, link.arc_for(side));
    trees_[side].frontier.push(head);
  }
}

}  // namespace arcut
