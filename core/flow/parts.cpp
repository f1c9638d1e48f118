// Dividing a graph into parts that no flow joins, for parametric cuts.
#include "flow/arcs.hpp"

namespace arcut::detail {

std::size_t Ibfs::split(std::span<int> part, double shift) {
  conserves_flow_ = false;
  if (stage_ == Stage::kBuilding) {
    for (const int node : part)
      terminals_[node].capacity += Pair{std::max(shift, 0.0), std::max(-shift, 0.0)};
    build_adjacency(nullptr);
    if (part.size() < nodes_.size()) restart_trees();
  } else {
    for (const int node : part) {
      widen_scale(nodes_[node], std::abs(shift) + std::abs(nodes_[node].excess));
      set_excess(nodes_[node], nodes_[node].excess + shift);
    }
  }
  clear_trees();
  make_roots(part);
  grow_trees(nullptr);

  std::size_t reached = 0;
  for (int& node : part) {
    const bool stays = is_reached(node);
    std::swap(node, part[reached]);
    reached += static_cast<std::size_t>(stays);
  }
  // Only arcs into the source side are open across the cut, and the smaller side finds them sooner.
  const Side side = 2 * reached < part.size() ? kSource : kSink;
  outward_.clear();
  for (const int node : side == kSource ? part.first(reached) : part.subspan(reached)) {
    int* open = outward_.room_for(out_arcs(node).size());
    for (const OutArc out : out_arcs(node)) {
      *open = out.arc_for(side ^ 1U);
      open += out.bit(side ^ 1U) & static_cast<unsigned>(is_reached(out.head()) != (side == kSource));
    }
    outward_.end_at(open);
  }
  for (const int arc : outward_) close(arc);
  outward_.clear();
  return reached;
}

// Breadth first. A node's parent is only a mark here: the next split sets it anew.
std::span<const int> Ibfs::separate(std::span<int> part) {
  constexpr int kUnseen = -2;
  if (stage_ == Stage::kBuilding) {
    build_adjacency(nullptr);
    restart_trees();
  }
  for (const int node : part) tree_nodes_[node].parent = kUnseen;
  piece_ends_.clear();
  scanning_.clear();
  int* const order = scanning_.room_for(part.size() + 1);
  int seen = 0;
  int next = 0;
  for (const int first : part) {
    if (tree_nodes_[first].parent != kUnseen) continue;
    tree_nodes_[first].parent = kNone;
    order[seen++] = first;
    for (; next < seen; ++next) {
      for (const OutArc out : out_arcs(order[next])) {
        int& mark = tree_nodes_[out.head()].parent;
        const int is_new =
            static_cast<int>(out.bit(kSource) | out.bit(kSink)) & static_cast<int>(mark == kUnseen);
        order[seen] = out.head();
        seen += is_new;
        mark += is_new;
      }
    }
    piece_ends_.push(seen);
  }
  std::copy_n(order, part.size(), part.begin());
  return {piece_ends_.data(), piece_ends_.size()};
}

}  // namespace arcut::detail
