// Sending flow along a path, and paying the debts that this leaves.
#pragma once

#include "flow/ibfs/adoption.hpp"
#include "flow/ibfs/tracing.hpp"

namespace arcut::detail {

// The path runs down one tree, over the bridge and up the other.
template <class Graph>
void Ibfs<Graph>::augment(int last_of_source, Arc bridge, int first_of_sink) {
  const Amount capacity = graph.residual(bridge);
  const Branch feeding = walk_to_root(kSource, last_of_source, capacity);
  const Branch draining = walk_to_root(kSink, first_of_sink, capacity);
  const Amount amount = amount_to_send(capacity, feeding, draining);
  ++effort_.paths;
  effort_.path_arcs += feeding.length + draining.length;
  if (amount == kUnbounded<Amount>) {
    value = amount;
    return;
  }
  record_path(last_of_source, bridge, first_of_sink);
  graph.push(bridge, amount);
  const Amount fed = drain(kSource, last_of_source, amount);
  const Amount drained = drain(kSink, first_of_sink, amount);
  value += (std::max(fed, drained) - amount) + std::min(fed, drained);  // in the order that rounds least
  finish_path(amount);
  if (!orphans_.empty()) repair();
}

template <class Graph>
inline auto Ibfs<Graph>::walk_to_root(Side side, int node, Amount limit) -> Branch {
  int length = 0;
  for (; graph.has_parent(node); node = graph.parent(node)) {
    limit = std::min(limit, graph.residual(graph.parent_arc(side, node)));
    ++length;
  }
  return {std::min(limit, supply(side, node)), supply(side, node), length};
}

// More than the bottleneck saves walking the same branches again. That is all that one branch can carry, or
// else all that the bridge and both roots can, though not so much that the bottleneck is lost in its
// rounding. On a path that is long beside the frontier, as in a chain, it counts on further roots in
// proportion.
template <class Graph>
inline auto Ibfs<Graph>::amount_to_send(Amount bridge, Branch feeding, Branch draining) const -> Amount {
  constexpr int kMostBottlenecks = 256;
  constexpr std::size_t kLong = 8;
  const Amount bottleneck = std::min(feeding.bottleneck, draining.bottleneck);
  const Amount one_branch = std::max(feeding.bottleneck, draining.bottleneck);
  const DistanceLabel depth = std::max(trees_[kSource].depth, trees_[kSink].depth);
  if (conserves_flow || one_branch == kUnbounded<Amount> || depth > kOneLevel * graph.size())
    return bottleneck;
  Amount supplies = std::min({feeding.supply, draining.supply, bridge});
  const std::size_t length = std::max(feeding.length, draining.length);
  const std::size_t long_path = kLong * (scanning_.size() + 1);
  if (length >= long_path) supplies *= static_cast<int>(1 + length / long_path);
  return std::max(one_branch, std::min({bridge, supplies, kMostBottlenecks * bottleneck}));
}

// Passes a debt up to the root, and returns how much of it the root's supply covers. Where an arc is too
// narrow, the rest stays behind.
template <class Graph>
inline auto Ibfs<Graph>::drain(Side side, int node, Amount debt) -> Amount {
  for (; graph.has_parent(node); node = graph.parent(node)) {
    const Arc arc = graph.parent_arc(side, node);
    const Amount capacity = graph.residual(arc);
    if (debt > capacity) {
      graph.excess(node).add_difference(-sign_of(side) * debt, -sign_of(side) * capacity);
      debtors_.push(node);
      if (capacity == 0) return 0;
      debt = capacity;
    }
    if (graph.push(arc, debt)) orphans_.push(node);
  }
  Amount covered = 0;
  while (node != kNone) {
    covered += std::clamp<Amount>(supply(side, node), 0, debt);
    graph.excess(node).add(-sign_of(side) * debt);
    if (supply(side, node) <= 0) orphans_.push(node);
    if (supply(side, node) >= 0) break;
    debtors_.push(node);
    node = pass_to_next_root(side, node, debt);
  }
  return covered;
}

// A root that is overdrawn passes its debt to a root beside it, and returns that one or kNone. Adopting it
// first would relabel its whole subtree for each root that the debt empties.
template <class Graph>
inline int Ibfs<Graph>::pass_to_next_root(Side side, int root, Amount& debt) {
  if (conserves_flow) return kNone;
  const auto arcs = graph.out_arcs(root);
  for (unsigned index = 0; index < arcs.size(); ++index) {
    const OutArc out = arcs[index];
    if (label_offered(side, out) > label_in(side, root) + kOneLevel || supply(side, out.head()) <= 0)
      continue;
    const Arc arc = graph.arc_for(side ^ 1U, root, out);
    debt = std::min(-supply(side, root), graph.residual(arc));
    if (debt == kUnbounded<Amount>) break;
    graph.push(arc, debt);
    graph.excess(root).add(sign_of(side) * debt);
    return out.head();
  }
  return kNone;
}

template <class Graph>
void Ibfs<Graph>::repair() {
  adopt_orphans();
  while (!debtors_.empty() && value < kUnbounded<Amount>) {
    paying_.swap(debtors_);
    debtors_.clear();
    for (const int debtor : paying_) pay(debtor);
    adopt_orphans();
  }
}

// A node may be listed twice, or have been paid meanwhile.
template <class Graph>
inline void Ibfs<Graph>::pay(int debtor) {
  const Amount excess = graph.excess(debtor).value;
  if (excess == 0) return;
  const Side own = excess > 0 ? kSource : kSink;
  const DistanceLabel label = graph.label(debtor);
  if (label == kFree) {
    graph.label(debtor) = tree_bit(own) + trees_[own].depth;
    trees_[own].frontier.push(debtor);
    return;
  }
  const Side side = side_of(label);
  if (side == own) return;
  if ((label & kDeferred) != 0) {
    deferred_debtors_.push(debtor);
    return;
  }
  Amount amount = std::abs(excess);
  if (conserves_flow || amount == kUnbounded<Amount> || !graph.has_parent(debtor)) {
    debtors_.push(debtor);
    amount = walk_to_root(side, debtor, amount).bottleneck;
    if (amount == kUnbounded<Amount>) value = amount;
    if (amount == kUnbounded<Amount> || amount <= 0) return;
  }
  record_path(side == kSource ? debtor : kNone, Arc{}, side == kSource ? kNone : debtor);
  graph.excess(debtor).add(sign_of(side) * amount);
  value += drain(side, debtor, amount);
  finish_path(amount);
}

template <class Graph>
void Ibfs<Graph>::finish_phase() {
  while (true) {
    for (const Side side : {kSource, kSink}) {
      if (!trees_[side].deferred.empty()) relabel_deferred(side);
    }
    if (deferred_debtors_.empty() || value == kUnbounded<Amount>) return;
    record_phase();
    debtors_.swap(deferred_debtors_);
    repair();
  }
}

}  // namespace arcut::detail
