// Alpha-expansion, on any layout of the graph. Every move cuts the same graph with other capacities, and
// starts from the flow of its class's last move, as in Alahari, Kohli and Torr, "Reduce, reuse & recycle",
// CVPR 2008. So after the first sweep a move has little to do but near what has changed.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "arcut/flow/detail/nodes.hpp"
#include "arcut/flow/work_list.hpp"
#include "arcut/game/potts.hpp"

namespace arcut {

// An edge in the two-class game of a move, in halves of its weight. If its ends differ now, it costs w unless
// both take α: w/2 for each end that stays, and w/2 if just one does.
struct MoveTerms {
  MoveTerms(int first, int second, int alpha) {
    const int first_moves = static_cast<int>(first != alpha);
    const int second_moves = static_cast<int>(second != alpha);
    const int differ = static_cast<int>(first != second);
    first_gains = first_moves * (2 - second_moves) * differ;
    second_gains = second_moves * (2 - first_moves) * differ;
    weight = first_moves * second_moves * (2 - differ);
  }

  int first_gains;
  int second_gains;
  int weight;
};

// A Layout has a Value type, and:
//   edges(), for_each_edge(visit(edge, a, b, weight)), excess(node), on_source_side(node);
//   cut(capacities, flows), which continues from the flows and leaves its own there.
// Its moves count in halves, so that whole numbers stay whole.
template <class Layout>
class Expansion {
 public:
  using Value = typename Layout::Value;
  using Amount = typename Layout::Amount;

  // `unary` has a row of classes a node. With no `labels`, each starts from its own best. Takes all as valid.
  void start(Layout& layout, std::span<const Value> unary, int classes, std::span<const int> labels,
             int max_sweeps) {
    layout_ = &layout;
    unary_ = unary;
    classes_ = classes;
    alpha_ = 0;
    quiet_moves_ = 0;
    sweeps_ = 0;
    max_sweeps_ = max_sweeps;
    capacities_.assign(layout.edges(), 0);
    flows_.resize(layout.edges() <= kMostKeptFlows / classes ? classes : 1);
    labels_.resize(unary.size() / classes);
    held_.resize(labels_.size());
    for (std::size_t node = 0; node < labels_.size(); ++node) {
      const Value* const row = &unary[node * classes];
      const auto favourite = [&] { return static_cast<int>(std::max_element(row, row + classes) - row); };
      labels_[node] = labels.empty() ? favourite() : labels[node];
      held_[node] = row[labels_[node]];
    }
  }

  int alpha() const { return alpha_; }
  const ClassLabelling& labels() const { return labels_; }

  // A move that changed something need not be repeated until another has.
  bool converged() const { return labels_.empty() || quiet_moves_ == classes_; }
  bool done() const { return converged() || sweeps_ == max_sweeps_; }

  // Returns how many nodes took α.
  int step() {
    WorkList<Value>& flows = flows_[alpha_ % flows_.size()];
    if (sweeps_ == 0 || flows_.size() == 1) flows.assign(layout_->edges(), 0);
    load_nodes();
    load_edges(flows);
    layout_->cut(capacities_, flows);
    const int changed = apply_move();
    quiet_moves_ = changed > 0 ? 1 : quiet_moves_ + 1;
    alpha_ = (alpha_ + 1) % classes_;
    sweeps_ += static_cast<int>(alpha_ == 0);
    return changed;
  }

 private:
  static constexpr std::size_t kMostKeptFlows = std::size_t{1} << 26U;

  Value evidence(std::size_t node) const { return unary_[node * classes_ + alpha_]; }

  void load_nodes() {
    for (int node = 0; node < std::ssize(labels_); ++node) {
      detail::Excess<Amount> gain(2 * static_cast<Amount>(evidence(node)));
      gain.add(-2 * static_cast<Amount>(held_[node]));
      layout_->excess(node) = gain;
    }
  }

  void load_edges(WorkList<Value>& flows) {
    const int alpha = alpha_;
    layout_->for_each_edge([&](std::size_t edge, int a, int b, Value weight) {
      const MoveTerms terms(labels_[a], labels_[b], alpha);
      const Value capacity = terms.weight * weight;
      const Value flow = std::min(std::max(flows[edge], -capacity), capacity);
      capacities_[edge] = capacity;
      flows[edge] = flow;
      layout_->excess(a).add_difference(terms.first_gains * weight, flow);
      layout_->excess(b).add_difference(terms.second_gains * weight, -flow);
    });
  }

  int apply_move() {
    int changed = 0;
    for (int node = 0; node < std::ssize(labels_); ++node) {
      if (!layout_->on_source_side(node)) continue;
      labels_[node] = alpha_;
      held_[node] = evidence(node);
      ++changed;
    }
    return changed;
  }

  Layout* layout_ = nullptr;
  std::span<const Value> unary_;
  int classes_ = 0;
  int max_sweeps_ = 0;

  ClassLabelling labels_;
  std::vector<Value> held_;  // each node's evidence for its label
  WorkList<Value> capacities_;
  std::vector<WorkList<Value>> flows_;  // by class, or just one where they would take too much memory
  int alpha_ = 0;
  int quiet_moves_ = 0;  // since the last change, with the move that made it
  int sweeps_ = 0;
};

}  // namespace arcut
