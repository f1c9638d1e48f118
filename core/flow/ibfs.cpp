// Building the graph, and starting a solve.
#include "arcut/flow/detail/ibfs.hpp"

#include <numeric>
#include <string>

#include "arcut/error.hpp"
#include "flow/arcs.hpp"

namespace arcut::detail {
namespace {

// A label has 30 bits for a level, which may reach three times the nodes.
constexpr int kMostNodes = 1 << 28;
constexpr std::size_t kMostEdges = (1U << 30U) - 1;

}  // namespace

void Ibfs::reset(int nodes, std::size_t expected_edges) {
  if (nodes < 0 || nodes > kMostNodes) throw Error("the number of nodes must be from 0 to 2^28");
  terminals_.assign(nodes, Terminals{});
  edges_.clear();
  edges_.room_for(expected_edges);
  changed_.clear();
  renumbered_.clear();
  value_ = 0;
  conserves_flow_ = true;
  stage_ = Stage::kBuilding;
}

void Ibfs::refuse(int from, int to) const {
  if (stage_ == Stage::kCut) throw Error("a cut keeps no flows to read or continue: use solve for that");
  if (!is_node(from) || !is_node(to)) {
    throw Error("node " + std::to_string(is_node(from) ? to : from) + " is not among the " +
                std::to_string(terminals_.size()) + " nodes");
  }
  throw Error("a capacity must be a number from 0 to infinity, and edges must come before the first solve");
}

double Ibfs::flow(int edge) const {
  if (stage_ == Stage::kCut) refuse(0, 0);
  return stage_ == Stage::kBuilding ? 0 : flows_[edge];
}

double Ibfs::solve(FlowTrace* trace) {
  if (stage_ == Stage::kCut) return value_;
  if (stage_ == Stage::kBuilding) {
    build_adjacency(trace);
    restart_trees();
  } else {
    apply_changes(trace);
  }
  grow_trees(trace);
  if (trace != nullptr) record_phase(*trace);
  return value_;
}

// A counting sort of the arcs by their tail, with the first phase in the same sweep.
void Ibfs::build_adjacency(FlowTrace* trace) {
  if (edges_.size() > kMostEdges) throw Error("the number of edges must be below 2^30");
  stage_ = Stage::kFlowing;
  nodes_.resize(terminals_.size());
  double through = 0;
  for (Node* node = nodes_.begin(); const Terminals& terminals : terminals_) {
    Node fresh{};
    through += add_excess(fresh, terminals.capacity[kSource], terminals.capacity[kSink]);
    *node++ = fresh;
  }
  value_ += through;
  tree_nodes_.resize(nodes_.size());
  flows_.assign(edges_.size(), 0);
  out_arcs_.resize(2 * edges_.size());
  first_out_.assign(nodes_.size() + 1, 0);
  for (const Edge& edge : edges_) {
    for (const int end : edge.ends) ++first_out_[end];
  }
  std::partial_sum(first_out_.begin(), first_out_.end(), first_out_.begin());
  if (trace != nullptr) {
    restart_trees();
    record_phase(*trace);
  }
  for (int id = static_cast<int>(edges_.size()); id-- > 0;) {
    Edge& edge = edges_[id];
    const auto [from, to] = edge.ends;
    if (from == to) edge.residual = {0, 0};
    const double first = nodes_[from].excess;
    const double second = nodes_[to].excess;
    const double wanted = std::min(std::max(first, second), -std::min(first, second));
    if (wanted > 0) augment_edge(2 * id + static_cast<int>(second > 0), wanted, trace);
    const auto forward = static_cast<unsigned>(edge.residual[0] > 0);
    const auto backward = static_cast<unsigned>(edge.residual[1] > 0);
    const int out = --first_out_[from];
    const int back = --first_out_[to];
    edge.ends = {out, back};
    out_arcs_[out] = {4U * to + 2 * backward + forward, 2 * id};
    out_arcs_[back] = {4U * from + 2 * forward + backward, 2 * id + 1};
  }
}

// The first phase's paths are single edges, so they need no search.
inline void Ibfs::augment_edge(int arc, double wanted, FlowTrace* trace) {
  const double amount = std::min(wanted, residual(arc));
  value_ += amount;
  if (amount == 0 || amount == kUnbounded) return;
  add_flow(arc, amount);
  const int from = edges_[arc >> 1].ends[arc & 1];
  const int to = edges_[arc >> 1].ends[(arc & 1) ^ 1];
  set_excess(nodes_[from], nodes_[from].excess - amount);
  set_excess(nodes_[to], nodes_[to].excess + amount);
  if (trace != nullptr) record_edge_path(from, arc, to, amount, *trace);
}

void Ibfs::clear_trees() {
  for (Tree& tree : trees_) {
    tree.depth = 0;
    tree.frontier.clear();
    tree.deferred.clear();
  }
  orphans_.clear();
}

// Makes each node a root in the frontier of the tree whose terminal it still joins, or frees it. Sums stand
// in for branches, which would be mispredicted.
template <class Nodes>
void Ibfs::make_roots(std::size_t count, const Nodes& node_at) {
  const DistanceLabel source_label = trees_[kSource].depth;
  const DistanceLabel sink_label = tree_bit(kSink) + trees_[kSink].depth;
  int* sources = trees_[kSource].frontier.room_for(count);
  int* sinks = trees_[kSink].frontier.room_for(count);
  for (std::size_t index = 0; index < count; ++index) {
    const int node = node_at(index);
    *sources = node;
    *sinks = node;
    const auto is_source = static_cast<DistanceLabel>(nodes_[node].excess > 0);
    const auto is_sink = static_cast<DistanceLabel>(nodes_[node].excess < 0);
    tree_nodes_[node] = {kFree + is_source * (source_label - kFree) + is_sink * (sink_label - kFree), kNone};
    sources += is_source;
    sinks += is_sink;
  }
  trees_[kSource].frontier.end_at(sources);
  trees_[kSink].frontier.end_at(sinks);
}

void Ibfs::make_roots(std::span<const int> nodes) {
  make_roots(nodes.size(), [&](std::size_t index) { return nodes[index]; });
}

void Ibfs::restart_trees() {
  clear_trees();
  make_roots(nodes_.size(), [](std::size_t index) { return static_cast<int>(index); });
}

}  // namespace arcut::detail
