// Moving excess in bulk, for flows that travel far: Hochbaum, "The pseudoflow algorithm", Operations Research
// 2008, in the highest-label form of Chandran and Hochbaum, 2009.
//
// An augmenting path is walked once for each small amount that it carries. Here the nodes form a forest in
// which only roots hold excess. A tree with excess is hung from a node one level nearer to a deficit, and its
// excess moves towards the new root. The tree splits wherever an arc is too narrow.
//
// It only improves the flow, and may stop at any point. The search of Ibfs then finishes, and decides ties.
// Levels are plain numbers here, kept in the nodes' labels. They never fall from a parent to its child.
#pragma once

#include "arcut/flow/detail/nodes.hpp"
#include "arcut/flow/detail/work_list.hpp"

namespace arcut::detail {

template <class Graph>
class Pseudoflow {
 public:
  using Amount = typename Graph::Amount;

  explicit Pseudoflow(Graph& graph) : graph_(graph) { next_root_.resize(graph.size()); }

  // Starts from the search's trees, between two phases. Stops when no excess can reach a deficit, or when its
  // turn is over. Returns the flow gained.
  Amount run(Part part, DistanceLabel sink_depth, std::int64_t turn) {
    constexpr int kLooksPerArc = 64;
    arcs_left_ = turn * kLooksPerArc * take_levels(part, sink_depth);
    while (arcs_left_ > 0) {
      while (highest_ > 0 && levels_[highest_].first_root == kNone) --highest_;
      const int root = levels_[highest_].first_root;
      if (root == kNone) break;
      levels_[highest_].first_root = next_root_[root];
      if (highest_ > 0 && levels_[highest_ - 1].nodes == 0) {
        set_free(root);
      } else {
        merge_or_raise(root);
      }
    }
    return gained_;
  }

 private:
  using OutArc = typename Graph::OutArc;

  // Its roots with excess wait in a queue.
  struct Level {
    int nodes = 0;
    int first_root = kNone;
    int last_root = kNone;
  };

  // The sink's tree has its nodes' distances from a deficit, and all other nodes are at least as far as its
  // frontier. Returns the number of arcs.
  std::int64_t take_levels(Part part, DistanceLabel sink_depth) {
    levels_.assign(sink_depth / kOneLevel + 2, {});
    std::int64_t arcs = 0;
    for (int index = 0; index < part.size; ++index) {
      const int node = part[index];
      const DistanceLabel level =
          std::min(graph_.label(node) ^ tree_bit(kSink), sink_depth + kOneLevel) / kOneLevel;
      graph_.label(node) = level;
      graph_.clear_parent(node);
      ++levels_[level].nodes;
      if (graph_.excess(node).value > 0) add_root(node);
      arcs += graph_.out_arcs(node).size();
    }
    return arcs;
  }

  void add_root(int node) {
    Level& level = levels_[graph_.label(node)];
    (level.first_root == kNone ? level.first_root : next_root_[level.last_root]) = node;
    level.last_root = node;
    next_root_[node] = kNone;
    highest_ = std::max(highest_, graph_.label(node));
  }

  // Searches the tree's nodes on the root's level, depth first, for an open arc to the level below. Each
  // node that has none rises.
  void merge_or_raise(int root) {
    const DistanceLabel level = graph_.label(root);
    int raised = 0;
    visits_.clear();
    visits_.push(root);
    while (!visits_.empty()) {
      const int node = visits_.pop();
      if (graph_.label(node) != level) continue;  // parallel edges list a child twice
      const auto arcs = graph_.out_arcs(node);
      arcs_left_ -= arcs.size();
      int* children = visits_.room_for(arcs.size());
      int down = kNone;
      for (unsigned index = 0; index < arcs.size(); ++index) {
        const OutArc out = arcs[index];
        const DistanceLabel label = graph_.label(out.head());
        const unsigned leads_down = out.bit(kSource) & static_cast<unsigned>(label + 1 == level);
        down = leads_down != 0 ? static_cast<int>(index) : down;
        *children = out.head();
        children += static_cast<int>(label == level) & static_cast<int>(graph_.is_child(node, out));
      }
      if (down != kNone) {
        raised -= hang(node, graph_.out_arc(node, down));
        break;
      }
      visits_.end_at(children);
      ++graph_.label(node);
      ++raised;
    }
    if (level + 1 == levels_.size()) levels_.push({});
    levels_[level].nodes -= raised;
    levels_[level + 1].nodes += raised;
    if (graph_.has_parent(root)) {
      push_excess(root);
    } else {
      add_root(root);
    }
  }

  // Makes the arc's head the node's parent, and turns round the path from the node to its old root. The nodes
  // on that path rose before all their children were searched, so they fall back. Returns how many they are.
  int hang(int node, OutArc out) {
    bool has_parent = graph_.has_parent(node);
    OutArc up = has_parent ? graph_.to_parent(node) : out;
    graph_.make_parent(kSink, node, out);
    int length = 0;
    for (; has_parent; ++length) {
      const int parent = up.head();
      has_parent = graph_.has_parent(parent);
      const OutArc next = has_parent ? graph_.to_parent(parent) : up;
      graph_.make_child(kSink, node, up);
      --graph_.label(parent);
      node = parent;
      up = next;
    }
    return length;
  }

  // Moves a node's excess towards its root. Where an arc is too narrow, what stays behind makes a new root.
  void push_excess(int node) {
    bool had_excess = true;
    while (graph_.has_parent(node) && graph_.excess(node).value > 0) {
      const auto arc = graph_.parent_arc(kSink, node);
      const int parent = graph_.parent(node);
      const Amount amount = graph_.excess(node).up_to(graph_.residual(arc));
      if (amount == kUnbounded<Amount>) {  // an infinite excess cannot be moved, so the search takes over
        arcs_left_ = 0;
        return;
      }
      if (amount > 0) graph_.push(arc, amount);
      graph_.excess(node).add(-amount);
      if (graph_.excess(node).value > 0) {
        graph_.clear_parent(node);
        add_root(node);
      }
      node = parent;
      had_excess = graph_.excess(node).value > 0;
      gained_ += cancelled(+graph_.excess(node).value, amount);
      graph_.excess(node).add(amount);
    }
    if (!had_excess && graph_.excess(node).value > 0) add_root(node);
  }

  // No path to a deficit crosses an empty level, so a tree above one keeps its excess.
  void set_free(int root) {
    visits_.clear();
    visits_.push(root);
    while (!visits_.empty()) {
      const int node = visits_.pop();
      if (graph_.label(node) == kFree) continue;
      --levels_[std::exchange(graph_.label(node), kFree)].nodes;
      const auto arcs = graph_.out_arcs(node);
      for (unsigned index = 0; index < arcs.size(); ++index) {
        if (graph_.is_child(node, arcs[index])) visits_.push(arcs[index].head());
      }
    }
  }

  Graph& graph_;
  WorkList<Level> levels_;
  WorkList<int> next_root_;
  WorkList<int> visits_;
  DistanceLabel highest_ = 0;  // no higher level has a root with excess
  std::int64_t arcs_left_ = 0;
  Amount gained_ = 0;
};

}  // namespace arcut::detail
