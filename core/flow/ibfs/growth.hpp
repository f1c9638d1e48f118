// Growth: the two trees take turns to grow by a level.
#pragma once

#include "flow/ibfs/paths.hpp"

namespace arcut::detail {

// The source's tree is complete when its frontier is empty, whatever the sink's has reached.
template <class Graph>
void Ibfs<Graph>::grow_trees() {
  scan_reopened();
  for (Side side = kSource; !trees_[kSource].frontier.empty() && value < kUnbounded<Amount>; side ^= 1U) {
    if (!trees_[side].frontier.empty()) run_phase(side);
  }
}

template <class Graph>
void Ibfs<Graph>::scan_reopened() {
  for (const Side side : {kSource, kSink}) {
    for (const int node : trees_[side].reopened) {
      if (label_in(side, node) == 0) scan(side, node);
    }
    trees_[side].reopened.clear();
    finish_phase();
  }
}

template <class Graph>
void Ibfs<Graph>::run_phase(Side side) {
  record_phase();
  Tree& tree = trees_[side];
  scanning_.swap(tree.frontier);
  tree.frontier.clear();
  const DistanceLabel label = tree_bit(side) + tree.depth;
  tree.depth += kOneLevel;
  for (std::size_t next = 0; next < scanning_.size(); ++next) {
    prefetch(scanning_, next + 4);
    if (graph.label(scanning_[next]) == label) scan(side, scanning_[next]);
  }
  finish_phase();
}

template <class Graph>
[[gnu::always_inline]] inline void Ibfs<Graph>::scan(Side side, int node) {
  const DistanceLabel label = graph.label(node);
  const auto arcs = graph.out_arcs(node);
  int* const outward = outward_.room_for(arcs.size());
  unsigned count = 0;
  for (unsigned index = 0; index < arcs.size(); ++index) {
    outward[count] = static_cast<int>(index);
    count += arcs[index].bit(side) & static_cast<unsigned>(label_in(side, arcs[index].head()) >= kFree);
  }
  for (const int index : std::span(outward, count)) {
    OutArc out = graph.out_arc(node, index);
    const int head = out.head();
    while (label_in(side ^ 1U, head) < kFree && out.bit(side) != 0) {
      augment(side == kSource ? node : head, graph.arc_for(side, node, out), side == kSource ? head : node);
      if (graph.label(node) != label || value == kUnbounded<Amount>) return;
      out = graph.out_arc(node, index);
    }
    if (graph.label(head) != kFree || out.bit(side) == 0) continue;
    graph.label(head) = label + kOneLevel;
    graph.make_child(side, node, out);
    trees_[side].frontier.push(head);
  }
}

}  // namespace arcut::detail
