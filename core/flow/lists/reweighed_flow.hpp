// Many minimum cuts of one graph whose capacities change, and are the same both ways. Ties go as in MaxFlow.
#pragma once

#include "flow/lists/listing.hpp"

namespace arcut {

class ReweighedFlow {
 public:
  // Each of the edges has ends `a` and `b`.
  template <class Edges>
  void reset(std::size_t nodes, const Edges& edges) {
    detail::ArcLists& graph = ibfs_.graph;
    graph.nodes.assign(nodes, {});
    graph.edges.clear();
    graph.edges.room_for(edges.size());
    ends_.clear();
    ends_.room_for(edges.size());
    for (const auto& edge : edges) {
      ends_.push({edge.a, edge.b});
      graph.edges.push({{}, {edge.a, edge.b}});
    }
    detail::sort_arcs(graph, [](std::size_t, int, int) {});
  }

  // The caller sets these before each cut, net of the flows that it starts from.
  detail::Excess<double>& excess(int node) const { return ibfs_.graph.excess(node); }

  // Continues from the flows, and leaves its own there.
  void cut(const WorkList<double>& capacities, WorkList<double>& flows) {
    detail::ArcLists& graph = ibfs_.graph;
    graph.flows.swap(flows);
    for (std::size_t id = 0; id < ends_.size(); ++id) {
      const auto [from, to] = ends_[id];
      graph.edges[id].residual = {capacities[id] - graph.flows[id], capacities[id] + graph.flows[id]};
      detail::gather(graph, id, from, to);
      detail::list_arcs(graph, id, from, to);
    }
    ibfs_.value = 0;
    ibfs_.make_roots(ibfs_.whole());
    ibfs_.grow_trees(ibfs_.whole());
    graph.flows.swap(flows);
  }

  bool on_source_side(int node) const { return ibfs_.is_reached(node); }

 private:
  detail::Ibfs<detail::ArcLists> ibfs_;
  WorkList<std::array<int, 2>> ends_;
};

}  // namespace arcut
