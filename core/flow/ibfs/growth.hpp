// Growth: the two trees take turns to grow by a level.
#pragma once

#include "flow/ibfs/paths.hpp"
#include "flow/ibfs/pseudoflow.hpp"

namespace arcut::detail {

// The source's tree is complete when its frontier is empty, whatever the sink's has reached. Where the flow
// is long, pseudoflow takes a turn, and the trees then start again. Each method's turn is twice as long as
// its last, so that neither holds the other up for long.
template <class Graph>
void Ibfs<Graph>::grow_trees(Part part) {
  effort_ = {frontier_size()};
  std::int64_t turn = 1;
  scan_reopened();
  for (Side side = kSource; !trees_[kSource].frontier.empty() && value < kUnbounded<Amount>; side ^= 1U) {
    if (is_flow_long(part.size, turn)) {
      run_pseudoflow(part, turn);
      effort_ = {frontier_size()};
      turn *= 2;
    }
    if (!trees_[side].frontier.empty()) run_phase(side);
  }
}

// For a graph whose excess lies among a few seeds. Only the source's tree grows, so the rest of the graph is
// never looked at. A search from one side is slow where the flow travels far, so it gives up once it has cost
// about as much as a solve of the whole graph. Returns whether it finished.
template <class Graph>
bool Ibfs<Graph>::grow_near(Part seeds, const LoadAround& load_around) {
  constexpr std::int64_t kWorkPerNode = 4;
  value = 0;
  effort_ = {};
  make_roots(seeds);
  const WorkList<int>& frontier = trees_[kSource].frontier;
  while (!frontier.empty() && effort_.path_arcs + effort_.orphans <= kWorkPerNode * graph.size()) {
    load_around({frontier.data(), frontier.size()});
    run_phase(kSource);
  }
  return frontier.empty();
}

// Pseudoflow steers by the trees' levels, so they must have covered most of the graph. It then pays if they
// are deep and have not even met, as on either side of a seam, or if long paths keep breaking them. Among
// many roots it is slow, so each root raises the bar.
template <class Graph>
bool Ibfs<Graph>::is_flow_long(std::int64_t nodes, std::int64_t turn) const {
  constexpr int kLongPath = 16;
  constexpr int kWorkPerNode = 160;
  if (conserves_flow || trees_[kSink].frontier.empty() || 4 * effort_.scans < 3 * nodes) return false;
  if (frontier_size() <= 2) return false;  // a chain, whose paths carry their excess in bulk already
  if (effort_.paths == 0) return turn == 1 && trees_[kSource].depth >= kLongPath * kOneLevel;
  // However long the paths are, there must be about an orphan for each node.
  const auto length = std::min<std::int64_t>(effort_.path_arcs / effort_.paths, kWorkPerNode);
  const std::int64_t bar = turn * kWorkPerNode * (nodes + kNodesPerRoot * effort_.roots);
  return length >= kLongPath && effort_.orphans > bar / length;
}

// While all the flow has yet to cross, pseudoflow gains from exact distances to the deficits, so the sink's
// tree first grows over the source's. Later it would lose by them, as trapped excess must then climb further.
// Inlined, this function would slow the many small solves that never call it.
template <class Graph>
[[gnu::noinline]] void Ibfs<Graph>::run_pseudoflow(Part part, std::int64_t turn) {
  if (effort_.paths == 0) {
    for (int index = 0; index < part.size; ++index) {
      if (is_reached(part[index])) graph.label(part[index]) = kFree;
    }
    while (!trees_[kSink].frontier.empty()) run_phase(kSink);
  }
  value += Pseudoflow(graph).run(part, trees_[kSink].depth, turn);
  make_roots(part);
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
  effort_.scans += std::ssize(scanning_);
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
