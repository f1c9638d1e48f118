// Dividing a graph into parts that no flow joins, for parametric cuts.
#include "arcut/flow/detail/list_flow.hpp"
#include "flow/lists/listing.hpp"

namespace arcut::detail {

std::size_t ListFlow::split(std::span<int> part, double shift) {
  ArcLists& graph = ibfs_.graph;
  ibfs_.conserves_flow = false;
  if (stage_ == Stage::kBuilding) {
    for (const int node : part)
      terminals_[node].capacity += Pair{std::max(shift, 0.0), std::max(-shift, 0.0)};
    build();
  } else {
    for (const int node : part) graph.excess(node).add(shift);
  }
  const Part nodes{.size = static_cast<int>(part.size()), .listed = part.data()};
  ibfs_.make_roots(nodes);
  ibfs_.grow_trees(nodes);

  std::size_t reached = 0;
  for (int& node : part) {
    const bool stays = ibfs_.is_reached(node);
    std::swap(node, part[reached]);
    reached += static_cast<std::size_t>(stays);
  }
  // Only arcs into the source side are open across the cut, and the smaller side finds them sooner.
  const Side side = 2 * reached < part.size() ? kSource : kSink;
  found_.clear();
  for (const int node : side == kSource ? part.first(reached) : part.subspan(reached)) {
    int* open = found_.room_for(graph.out_arcs(node).size());
    for (const ArcLists::OutArc out : graph.out_arcs(node)) {
      *open = ArcLists::arc_for(side ^ 1U, node, out);
      open += out.bit(side ^ 1U) & static_cast<unsigned>(ibfs_.is_reached(out.head()) != (side == kSource));
    }
    found_.end_at(open);
  }
  for (const int arc : found_) graph.close(arc);
  return reached;
}

// Breadth first. A node's parent is only a mark here: the next split sets it anew.
std::span<const int> ListFlow::separate(std::span<int> part) {
  constexpr int kUnseen = -2;
  if (stage_ == Stage::kBuilding) build();
  const ArcLists& graph = ibfs_.graph;
  for (const int node : part) graph.tree_nodes[node].parent = kUnseen;
  piece_ends_.clear();
  found_.clear();
  int* const order = found_.room_for(part.size() + 1);
  int seen = 0;
  int next = 0;
  for (const int first : part) {
    if (graph.parent(first) != kUnseen) continue;
    graph.clear_parent(first);
    order[seen++] = first;
    for (; next < seen; ++next) {
      for (const ArcLists::OutArc out : graph.out_arcs(order[next])) {
        int& mark = graph.tree_nodes[out.head()].parent;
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
