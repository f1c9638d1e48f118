// Dividing a graph into parts that no flow joins, for parametric cuts.
#include "flow/arcs.hpp"

namespace arcut {

std::size_t MaxFlow::split(std::span<int> part, double shift) {
  conserves_flow_ = false;
  if (stage_ == Stage::kBuilding) {
    for (const int node : part) pulls_[node].terminals += Pair{std::max(shift, 0.0), std::max(-shift, 0.0)};
    lay_out(nullptr);
    if (part.size() < nodes_.size()) plant_all();
  } else {
    for (const int node : part) {
      widen_scale(nodes_[node], std::abs(shift) + std::abs(nodes_[node].excess));
      set_excess(nodes_[node], nodes_[node].excess + shift);
    }
  }
  clear_trees();
  plant(part);
  run_phases(nullptr);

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
    int* open = outward_.room_for(links(node).size());
    for (const Link link : links(node)) {
      *open = link.arc_for(side ^ 1U);
      open += link.bit(side ^ 1U) & static_cast<unsigned>(is_reached(link.head()) != (side == kSource));
    }
    outward_.end_at(open);
  }
  for (const int arc : outward_) close(arc);
  outward_.clear();
  return reached;
}

// Breadth first. A node's parent is only a mark here: the next split plants it anew.
std::span<const int> MaxFlow::separate(std::span<int> part) {
  constexpr int kUnseen = -2;
  if (stage_ == Stage::kBuilding) {
    lay_out(nullptr);
    plant_all();
  }
  for (const int node : part) places_[node].parent = kUnseen;
  piece_ends_.clear();
  scanning_.clear();
  int* const order = scanning_.room_for(part.size() + 1);
  int seen = 0;
  int next = 0;
  for (const int first : part) {
    if (places_[first].parent != kUnseen) continue;
    places_[first].parent = kNone;
    for (order[seen++] = first; next < seen; ++next) {
      for (const Link link : links(order[next])) {
        int& mark = places_[link.head()].parent;
        const int is_new =
            static_cast<int>(link.bit(kSource) | link.bit(kSink)) & static_cast<int>(mark == kUnseen);
        order[seen] = link.head();
        seen += is_new;
        mark += is_new;
      }
    }
    piece_ends_.push(seen);
  }
  std::copy_n(order, part.size(), part.begin());
  return {piece_ends_.data(), piece_ends_.size()};
}

}  // namespace arcut
