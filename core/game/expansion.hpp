// Alpha-expansion, on any layout of the graph. Every move cuts the same graph with other capacities, and
// starts from the flow of its class's last move, as in Alahari, Kohli and Torr, "Reduce, reuse & recycle",
// CVPR 2008.
//
// That flow left no node with an excess, so a new excess can only appear where a label has changed since. A
// move therefore loads only those nodes into the solver, and then the neighbours of each node that its search
// reaches. Its cost follows what could change, and not the size of the graph.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "arcut/flow/detail/nodes.hpp"
#include "arcut/flow/detail/work_list.hpp"
#include "arcut/game/potts.hpp"
#include "game/distances.hpp"
#include "game/settling.hpp"

namespace arcut {

// An edge in the two-class game of a move, seen from one end, in halves of its weight. These terms give each
// of the four outcomes its true cost, and the triangle inequality keeps the weight from being negative.
template <class Value>
struct MoveTerms {
  MoveTerms(const Distances<Value>& distance, int own, int other, int alpha) {
    const Value now = distance(own, other);
    const Value if_other_moves = distance(alpha, own);
    const Value if_own_moves = distance(alpha, other);
    gain = if_other_moves - if_own_moves + now;
    weight = std::max<Value>(if_other_moves + if_own_moves - now, 0);
  }

  Value gain;    // of this end, if it takes α
  Value weight;  // lost if only one end takes α
};

// A Layout is a graph of weighted edges together with its max-flow solver. It has the types Value and Amount,
// and these members:
//   edges(), excess(node), label(node);
//   for_each_edge(visit(edge, a, b, weight)), and cut(capacities, flows), which cuts the whole graph;
//   for_each_arc(node, visit(arc)), where an arc has an `edge`, a `head`, a `weight` and a `sign`, which is 1
//     if the edge's flow counts away from the node;
//   load_arcs(node, weigh(arc)), which takes each arc's capacity and the flow that leaves by it from `weigh`;
//   cut_near(capacities, flows, seeds, load_around), as Ibfs::grow_near, and unload(node), which frees a
//   node.
// Its moves count in halves, so that whole numbers stay whole.
template <class Layout>
class Expansion {
 public:
  using Value = typename Layout::Value;
  using Amount = typename Layout::Amount;

  // `unary` has a row of classes a node. `known` and the `labels` to start from may be empty. All arguments
  // are taken as valid.
  void start(Layout& layout, std::span<const Value> unary, Distances<Value> distances,
             std::span<const int> known, std::span<const int> labels, ExpansionOptions options) {
    layout_ = &layout;
    unary_ = unary;
    distances_ = distances;
    nodes_ = static_cast<int>(unary.size() / classes());
    moves_ = 0;
    quiet_moves_ = 0;
    max_sweeps_ = options.max_sweeps;
    flows_.resize(layout.edges() <= kMostKeptFlows / classes() ? classes() : 1);
    capacities_.assign(layout.edges(), 0);
    fixed_.assign(known.begin(), known.end());
    fixed_.resize(nodes_, kUnknown);
    if (options.settle) {
      settling_.run(layout, unary, classes(), known);
      if (distances.table.empty()) fixed_ = settling_.settled();
      if (labels.empty()) labels = settling_.labels();
    }
    take_labels(labels);
  }

  int alpha() const { return moves_ % classes(); }
  const ClassLabelling& labels() const { return labels_; }
  bool is_fixed(int node) const { return fixed_[node] != kUnknown; }

  // A move that changed something need not be repeated until another has.
  bool converged() const { return all_fixed_ || quiet_moves_ == classes(); }
  bool done() const { return converged() || moves_ / classes() == max_sweeps_; }

  // Returns how many nodes took α.
  int step() {
    alpha_ = alpha();
    WorkList<Value>& flows = flows_[alpha_ % flows_.size()];
    load_seeds(flows);
    if (!cut_near_seeds(flows)) {
      for (int node = 0; node < nodes_; ++node) load_late(node);
      layout_->cut(capacities_, flows);
    }
    const int changed = apply_move();
    quiet_moves_ = changed > 0 ? 1 : quiet_moves_ + 1;
    ++moves_;
    return changed;
  }

 private:
  static constexpr std::size_t kMostKeptFlows = std::size_t{1} << 26U;

  int classes() const { return distances_.classes; }
  const Value* row(int node) const { return &unary_[static_cast<std::size_t>(node) * classes()]; }

  void take_labels(std::span<const int> labels) {
    labels_.resize(nodes_);
    for (int node = 0; node < nodes_; ++node) {
      const auto favourite = [&] { return std::max_element(row(node), row(node) + classes()) - row(node); };
      labels_[node] = is_fixed(node) ? fixed_[node] : labels.empty() ? favourite() : labels[node];
      layout_->unload(node);
    }
    all_fixed_ = std::find(fixed_.begin(), fixed_.end(), kUnknown) == fixed_.end();
    is_loaded_.assign(nodes_, 0);
    touched_in_.assign(nodes_, -1);
    bars_.resize(nodes_);
    for (int node = 0; node < nodes_; ++node) set_bar(node);
  }

  void set_bar(int node) {
    bars_[node] = detail::kUnbounded<Amount>;
    if (is_fixed(node)) return;
    Amount bar = row(node)[labels_[node]];
    layout_->for_each_arc(
        node, [&](auto arc) { bar -= arc.weight * distances_(labels_[node], labels_[arc.head]); });
    bars_[node] = bar;
  }

  // Loads every node that may have an excess.
  void load_seeds(WorkList<Value>& flows) {
    const bool has_no_flow = moves_ < classes() || flows_.size() == 1;
    if (has_no_flow) flows.assign(layout_->edges(), 0);
    flows_of_move_ = flows.data();
    loaded_.clear();
    if (has_no_flow) {
      for (int node = 0; node < nodes_; ++node) {
        if (!is_fixed(node) && row(node)[alpha_] >= bars_[node] && labels_[node] != alpha_) load(node);
      }
    } else {
      const int last_move = moves_ - classes();
      for (int node = 0; node < nodes_; ++node) {
        if (touched_in_[node] > last_move) load(node);
      }
    }
  }

  // Returns whether that finished the move. If not, the flow so far still counts.
  bool cut_near_seeds(WorkList<Value>& flows) {
    const detail::Part seeds{.size = static_cast<int>(loaded_.size()), .listed = loaded_.data()};
    if (seeds.size > nodes_ / 3) return false;  // their neighbours would be most of the graph
    return layout_->cut_near(capacities_, flows, seeds, [this](std::span<const int> nodes) {
      for (const int node : nodes) layout_->for_each_arc(node, [this](auto arc) { load_late(arc.head); });
    });
  }

  // No node but the seeds has an excess, rounding apart, so each of the others is free or a root of the sink.
  void load_late(int node) {
    if (is_loaded_[node] != 0) return;
    load(node);
    detail::Excess<Amount>& excess = layout_->excess(node);
    if (excess.value > 0) excess.value = 0;
    layout_->label(node) = excess.value < 0 ? detail::tree_bit(detail::kSink) : detail::kFree;
  }

  // Gives the solver a node's excess and its arcs in this move. A flow that no longer fits its edge is cut
  // down, and both ends of the edge work that out alike.
  void load(int node) {
    const int own = labels_[node];
    Value* const flows = flows_of_move_;
    detail::Excess<Amount> excess(2 * static_cast<Amount>(row(node)[alpha_]));
    excess.add(-2 * static_cast<Amount>(row(node)[own]));
    layout_->load_arcs(node, [&](auto arc) {
      const MoveTerms terms(distances_, own, labels_[arc.head], alpha_);
      const Value capacity = terms.weight * arc.weight;
      capacities_[arc.edge] = capacity;
      flows[arc.edge] = std::min(std::max(flows[arc.edge], -capacity), capacity);
      const Value outflow = arc.sign * flows[arc.edge];
      excess.add_difference(terms.gain * arc.weight, outflow);
      return std::pair(capacity, outflow);
    });
    layout_->excess(node) = is_fixed(node) ? detail::Excess(-detail::kCertain<Amount>) : excess;
    is_loaded_[node] = 1;
    loaded_.push(node);
  }

  int apply_move() {
    changed_.clear();
    for (const int node : loaded_) {
      if (layout_->label(node) < detail::kFree) changed_.push(node);
      layout_->unload(node);
      is_loaded_[node] = 0;
    }
    for (const int node : changed_) labels_[node] = alpha_;
    const auto touch = [this](int node) {
      if (!is_fixed(node) && std::exchange(touched_in_[node], moves_) != moves_) set_bar(node);
    };
    for (const int node : changed_) {
      touch(node);
      layout_->for_each_arc(node, [&](auto arc) { touch(arc.head); });
    }
    return static_cast<int>(changed_.size());
  }

  Layout* layout_ = nullptr;
  std::span<const Value> unary_;
  Distances<Value> distances_;
  int nodes_ = 0;
  int max_sweeps_ = 0;
  Settling<Layout> settling_;

  ClassLabelling labels_;
  ClassLabelling fixed_;  // the class of each node that is known or settled, and kUnknown for the others
  bool all_fixed_ = true;

  // A node's unary less the cost of its edges. While no flow has moved, a class with a lower unary cannot
  // give the node an excess.
  std::vector<Amount> bars_;
  std::vector<int> touched_in_;         // the last move that changed the node or a neighbour
  std::vector<WorkList<Value>> flows_;  // by class, or just one where they would take too much memory
  int moves_ = 0;
  int quiet_moves_ = 0;  // since the last change, with the move that made it

  int alpha_ = 0;
  Value* flows_of_move_ = nullptr;
  WorkList<Value> capacities_;
  WorkList<int> loaded_;
  std::vector<std::int16_t> is_loaded_;
  WorkList<int> changed_;
};

}  // namespace arcut
