// Where a solve begins: from new roots, from trees that were grown apart, or after excesses have changed.
#pragma once

#include "flow/ibfs/growth.hpp"

namespace arcut::detail {

template <class Graph>
void Ibfs<Graph>::clear_trees() {
  for (Tree& tree : trees_) {
    tree.depth = 0;
    tree.frontier.clear();
    tree.deferred.clear();
  }
  orphans_.clear();
  debtors_.clear();
  deferred_debtors_.clear();
}

// Makes each node a root in the frontier of the tree whose terminal it still joins, or frees it. Sums stand
// in for branches, which would be mispredicted.
template <class Graph>
void Ibfs<Graph>::make_roots(Part part) {
  clear_trees();
  int* sources = trees_[kSource].frontier.room_for(part.size);
  int* sinks = trees_[kSink].frontier.room_for(part.size);
  for (int index = 0; index < part.size; ++index) {
    const int node = part[index];
    *sources = node;
    *sinks = node;
    const auto is_source = static_cast<DistanceLabel>(graph.excess(node).value > 0);
    const auto is_sink = static_cast<DistanceLabel>(graph.excess(node).value < 0);
    graph.label(node) = kFree - is_source * kFree + is_sink * (tree_bit(kSink) - kFree);
    graph.clear_parent(node);
    sources += is_source;
    sinks += is_sink;
  }
  trees_[kSource].frontier.end_at(sources);
  trees_[kSink].frontier.end_at(sinks);
}

// Brings finished trees down to level 0, parents and all, so that a new arc breaks no invariant once its ends
// are reopened.
template <class Graph>
void Ibfs<Graph>::flatten(int first, int end) {
  for (int node = first; node < end; ++node) {
    const DistanceLabel label = graph.label(node);
    graph.label(node) = label == kFree ? kFree : label & tree_bit(kSink);
  }
}

// Of a flattened part of the same graph.
template <class Graph>
void Ibfs<Graph>::take_frontiers(const Ibfs& part) {
  for (const Tree& tree : part.trees_) {
    for (const int node : tree.frontier) reopen(node);
  }
}

// Has the next solve scan a node of flattened trees.
template <class Graph>
void Ibfs<Graph>::reopen(int node) {
  for (Tree& tree : trees_) tree.depth = kOneLevel;
  if (graph.label(node) != kFree) trees_[side_of(graph.label(node))].reopened.push(node);
}

template <class Graph>
void Ibfs<Graph>::apply_changes(std::span<const int> changed) {
  // The levels are not worth mending after changes all over, or once they have crept too high: new roots join
  // at the frontier.
  const DistanceLabel depth = std::max(trees_[kSource].depth, trees_[kSink].depth);
  if (std::ssize(changed) > graph.size() / 4 || depth > kOneLevel * graph.size()) {
    make_roots(whole());
    return;
  }
  for (const int node : changed) {
    debtors_.push(node);
    if (graph.label(node) == kFree) continue;
    if (supply(side_of(graph.label(node)), node) > 0) {
      graph.clear_parent(node);
    } else if (!graph.has_parent(node)) {
      orphans_.push(node);
    }
  }
  adopt_orphans();
  finish_phase();
  record_phase();
  repair();
  finish_phase();
}

}  // namespace arcut::detail
