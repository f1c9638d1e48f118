// Finds nodes that have one class in every best labelling. Kovtun (DAGM 2003) cuts each class against the
// best of the rest. Here, after Gridchyn and Kolmogorov (ICCV 2013), cuts between halves of the classes first
// leave each node the one class that it could settle on, so that 1 + log₂ k cuts do for k.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <span>
#include <vector>

#include "arcut/flow/detail/nodes.hpp"
#include "arcut/flow/detail/work_list.hpp"
#include "arcut/game/potts.hpp"

namespace arcut {

// Expansion describes the Layout.
template <class Layout>
class Settling {
 public:
  using Value = typename Layout::Value;
  using Amount = typename Layout::Amount;

  // `unary` has a row of classes a node, and `known` may be empty. Takes both as valid.
  void run(Layout& layout, std::span<const Value> unary, int classes, std::span<const int> known) {
    layout_ = &layout;
    unary_ = unary;
    classes_ = classes;
    known_ = known;
    labels_.assign(unary.size() / classes, 0);
    capacities_.assign(layout.edges(), 0);
    for (auto half = static_cast<int>(std::bit_ceil(static_cast<unsigned>(classes)) / 2); half > 0;
         half /= 2) {
      halve(half);
    }
    settle();
  }

  // A fair start for the nodes that are not settled.
  const ClassLabelling& labels() const { return labels_; }

  // The class of each node that is known or settled, and kUnknown for the others.
  const ClassLabelling& settled() const { return settled_; }

 private:
  static constexpr Amount kCertain = detail::kCertain<Amount>;

  bool is_reached(int node) const { return layout_->label(node) < detail::kFree; }
  bool is_known(int node) const { return !known_.empty() && known_[node] != kUnknown; }

  // Of the classes from `first` to `end`, as far as there are any.
  Amount best_unary(int node, int first, int end) const {
    const Value* const row = &unary_[static_cast<std::size_t>(node) * classes_];
    Value best = std::numeric_limits<Value>::lowest();
    for (int label = first; label < std::min(end, classes_); ++label) best = std::max(best, row[label]);
    return best;
  }

  void set_excess(int node, Amount gained, Amount lost) const {
    layout_->excess(node) = detail::Excess<Amount>(gained);
    layout_->excess(node).add(-lost);
  }

  // Each node has 2 × `half` classes left, from its label on, and keeps the lower or the upper ones.
  void halve(int half) {
    for (int node = 0; node < std::ssize(labels_); ++node) {
      const int middle = labels_[node] + half;
      if (is_known(node)) {
        set_excess(node, known_[node] >= middle ? kCertain : -kCertain, 0);
      } else if (middle >= classes_) {
        set_excess(node, 0, 0);
      } else {
        set_excess(node, best_unary(node, middle, middle + half), best_unary(node, middle - half, middle));
      }
    }
    cut_within_classes([](int, int, Value) {});
    for (int node = 0; node < std::ssize(labels_); ++node) labels_[node] += is_reached(node) * half;
  }

  // Kovtun's cuts, all in one, since no node is a candidate in two.
  void settle() {
    for (int node = 0; node < std::ssize(labels_); ++node) {
      const int own = labels_[node];
      const Amount rest = std::max(best_unary(node, 0, own), best_unary(node, own + 1, classes_));
      set_excess(node, is_known(node) ? kCertain : best_unary(node, own, own + 1), rest);
    }
    cut_within_classes([&](int a, int b, Value lost) {
      layout_->excess(a).add(-lost);
      layout_->excess(b).add(-lost);
    });
    settled_.resize(labels_.size());
    for (int node = 0; node < std::ssize(labels_); ++node) {
      settled_[node] = is_reached(node) ? labels_[node] : kUnknown;
    }
  }

  // Calls across(a, b, weight) on each edge, with the weight that the cut leaves out.
  template <class Across>
  void cut_within_classes(const Across& across) {
    flows_.assign(layout_->edges(), 0);
    layout_->for_each_edge([&](std::size_t edge, int a, int b, Value weight) {
      const Value within = static_cast<Value>(labels_[a] == labels_[b]) * weight;
      capacities_[edge] = within;
      across(a, b, weight - within);
    });
    layout_->cut(capacities_, flows_);
  }

  Layout* layout_ = nullptr;
  std::span<const Value> unary_;
  int classes_ = 0;
  std::span<const int> known_;

  ClassLabelling labels_;  // the lowest of the classes that each node has left
  ClassLabelling settled_;
  WorkList<Value> capacities_;
  WorkList<Value> flows_;
};

}  // namespace arcut
