// Building a graph edge by edge, and starting or continuing a solve.
#include "arcut/flow/detail/list_flow.hpp"

#include <string>

#include "arcut/error.hpp"
#include "flow/lists/listing.hpp"

namespace arcut::detail {
namespace {

constexpr std::size_t kMostEdges = (1U << 30U) - 1;

// The first phase's paths are single edges, so they need no search.
inline void augment_edge(Ibfs<ArcLists>& ibfs, std::size_t id, int from, int to) {
  ArcLists& graph = ibfs.graph;
  const double first = graph.excess(from).value;
  const double wanted = cancelled(first, +graph.excess(to).value);
  if (wanted == 0) return;
  const int arc = 2 * static_cast<int>(id) + static_cast<int>(first < 0);
  const double amount = std::min(wanted, graph.residual(arc));
  ibfs.value += amount;
  if (amount == 0 || amount == kUnbounded<double>) return;
  add_first_flow(graph, id, from, to, first < 0 ? -amount : amount);
  if (ibfs.trace == nullptr) return;
  trace_path(graph, first < 0 ? to : from, arc, first < 0 ? from : to, *ibfs.trace);
  trace_amount(graph, amount, *ibfs.trace);
}

}  // namespace

template class Ibfs<ArcLists>;

void ListFlow::reset(int nodes, std::size_t expected_edges) {
  if (nodes < 0 || nodes > kMostNodes) throw Error("the number of nodes must be from 0 to 2^28");
  terminals_.assign(nodes, Terminals{});
  ibfs_.graph.edges.clear();
  ibfs_.graph.edges.room_for(expected_edges);
  ibfs_.value = 0;
  ibfs_.conserves_flow = true;
  ibfs_.trace = nullptr;
  changed_.clear();
  renumbered_.clear();
  stage_ = Stage::kBuilding;
}

void ListFlow::refuse_after_cut() {
  throw Error("a cut keeps no flows to read or continue: use solve for that");
}

void ListFlow::refuse_node(int node) const {
  throw Error("node " + std::to_string(node) + " is not among the " + std::to_string(terminals_.size()) +
              " nodes");
}

void ListFlow::refuse(int from, int to) const {
  if (stage_ == Stage::kCut) refuse_after_cut();
  require_node(from);
  require_node(to);
  throw Error("a capacity must be a number from 0 to infinity, and edges must come before the first solve");
}

double ListFlow::flow(int edge) const {
  require_flows();
  if (const std::size_t edges = ibfs_.graph.edges.size(); static_cast<std::size_t>(edge) >= edges)
    throw Error("edge " + std::to_string(edge) + " is not among the " + std::to_string(edges) + " edges");
  return stage_ == Stage::kBuilding ? 0 : ibfs_.graph.flows[edge];
}

void ListFlow::change_terminal(int node, double from_source, double to_sink) {
  if (stage_ == Stage::kCut) refuse_after_cut();
  ibfs_.value += add_terminals(ibfs_.graph.excess(node), from_source, to_sink);
  changed_.push(node);
  ibfs_.graph.prefetch(node);
}

double ListFlow::solve(FlowTrace* trace) {
  if (stage_ == Stage::kCut) return ibfs_.value;
  if (trace != nullptr) require_flows();
  ibfs_.trace = trace;
  if (stage_ == Stage::kBuilding) {
    solve_from_start();
  } else {
    ibfs_.apply_changes({changed_.data(), changed_.size()});
    changed_.clear();
    ibfs_.grow_trees(ibfs_.whole());
  }
  ibfs_.record_phase();
  ibfs_.trace = nullptr;
  return ibfs_.value;
}

void ListFlow::solve_from_start() {
  build();
  ibfs_.make_roots(ibfs_.whole());
  ibfs_.grow_trees(ibfs_.whole());
}

void ListFlow::build() {
  ArcLists& graph = ibfs_.graph;
  if (graph.edges.size() > kMostEdges) throw Error("the number of edges must be below 2^30");
  stage_ = Stage::kFlowing;
  graph.nodes.resize(terminals_.size());
  double found = 0;
  for (ArcLists::Node* node = graph.nodes.begin(); const Terminals& terminals : terminals_) {
    *node = {Excess(0.0), 0};
    found += add_terminals(node->excess, terminals.capacity[kSource], terminals.capacity[kSink]);
    ++node;
  }
  if (ibfs_.trace != nullptr) {
    graph.tree_nodes.resize(graph.nodes.size());
    ibfs_.make_roots(ibfs_.whole());
    ibfs_.record_phase();
  }
  sort_arcs(graph, [&](std::size_t id, int from, int to) {
    if (ibfs_.conserves_flow) {
      augment_edge(ibfs_, id, from, to);
    } else {
      found += gather(graph, id, from, to);
    }
  });
  ibfs_.value += found;
}

}  // namespace arcut::detail
