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

  // Calls visit(edge, head, sign) on each arc of a node. The sign is 1 where the node is the edge's end `a`.
  template <class Visit>
  void for_each_arc(int node, const Visit& visit) const {
    for (const auto out : ibfs_.graph.out_arcs(node)) visit(out.arc / 2, out.head(), 1 - 2 * (out.arc % 2));
  }

  // Sets an arc as its tail sees it. The flow counts from the tail.
  void load_arc(int edge, int head, int sign, double capacity, double outflow) {
    const int end = (1 - sign) / 2;
    auto& [residual, places] = ibfs_.graph.edges[edge];
    residual[end] = detail::without_residue(capacity - outflow, capacity);
    residual[1 - end] = detail::without_residue(capacity + outflow, capacity);
    const auto outwards = static_cast<unsigned>(residual[end] > 0);
    const auto inwards = static_cast<unsigned>(residual[1 - end] > 0);
    ibfs_.graph.lists[places[end]].bits = 4U * head + 2 * inwards + outwards;
  }

  // Cuts a graph of which only the seeds are loaded, as Ibfs::grow_near does.
  bool cut_near(const WorkList<double>& /*capacities*/, WorkList<double>& flows, detail::Part seeds,
                const detail::LoadAround& load_around) {
    ibfs_.graph.flows.swap(flows);
    const bool is_finished = ibfs_.grow_near(seeds, load_around);
    ibfs_.graph.flows.swap(flows);
    return is_finished;
  }

  detail::DistanceLabel& label(int node) const { return ibfs_.graph.label(node); }
  void unload(int node) const {
    ibfs_.graph.tree_nodes[node] = {detail::kFree, detail::kNone};
    ibfs_.graph.current_arc(node) = 0;
  }

 private:
  detail::Ibfs<detail::ArcLists> ibfs_;
  WorkList<std::array<int, 2>> ends_;
};

}  // namespace arcut
