#include "arcut/flow/max_flow.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "arcut/error.hpp"

namespace arcut {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

[[noreturn]] void refuse(int node, std::size_t nodes) {
  if (static_cast<std::size_t>(node) < nodes) throw Error("a capacity must be a number from 0 to infinity");
  throw Error("node " + std::to_string(node) + " is not among the " + std::to_string(nodes) + " nodes");
}

void check(int node, std::size_t nodes, double capacity) {
  if (static_cast<std::size_t>(node) >= nodes || !(capacity >= 0)) refuse(node, nodes);
}

}  // namespace

void MaxFlow::reset(int nodes) {
  if (nodes < 0) throw Error("the number of nodes cannot be negative");
  nodes_.assign(nodes, Node{});
  terminal_scale_.assign(nodes, 0);
  first_arc_.assign(nodes_.size() + 1, 0);
  edges_.clear();
  arc_edge_.clear();
  first_level_ = unused_level_ = 1;
  value_ = 0;
  laid_out_ = false;
}

int MaxFlow::add_edge(int from, int to, double capacity, double reverse_capacity) {
  if (laid_out_) throw Error("edges must be added before the first solve");
  check(from, nodes_.size(), capacity);
  check(to, nodes_.size(), reverse_capacity);
  ++first_arc_[from];
  ++first_arc_[to];
  edges_.push_back({from, to, capacity, reverse_capacity});
  return static_cast<int>(edges_.size()) - 1;
}

void MaxFlow::add_terminal(int node, double from_source, double to_sink) {
  check(node, nodes_.size(), from_source);
  check(node, nodes_.size(), to_sink);
  const double supply = from_source + std::max(nodes_[node].excess, 0.0);
  const double demand = to_sink + std::max(-nodes_[node].excess, 0.0);
  value_ += std::min(supply, demand);
  const double larger = std::max(supply, demand);
  if (larger < kInfinity) terminal_scale_[node] = std::max(terminal_scale_[node], larger);
  set_excess(node, supply == demand ? 0 : supply - demand);
}

double MaxFlow::solve(FlowTrace* trace) {
  lay_out_arcs();
  if (trace != nullptr && arc_edge_.empty()) {
    arc_edge_.resize(arcs_.size());
    for (int edge = 0; const int arc : edge_arc_) arc_edge_[arc] = arc_edge_[arcs_[arc].reverse] = edge++;
  }
  sources_.clear();
  for (int node = 0; node < static_cast<int>(nodes_.size()); ++node) {
    if (nodes_[node].excess > 0) sources_.push_back(node);
  }
  run_phases(trace);
  return value_;
}

std::size_t MaxFlow::split(std::span<int> part) {
  lay_out_arcs();
  sources_.clear();
  for (const int node : part) {
    if (nodes_[node].excess > 0) sources_.push_back(node);
  }
  run_phases(nullptr);
  std::size_t reached = 0;
  for (int& node : part) {
    if (!on_source_side(node)) continue;
    for (int arc = first_arc_[node]; arc < first_arc_[node + 1]; ++arc) {
      if (!on_source_side(arcs_[arc].head)) arcs_[arcs_[arc].reverse].residual = 0;
    }
    std::swap(node, part[reached++]);
  }
  return reached;
}

double MaxFlow::flow(int edge) const {
  return laid_out_ ? arc_flow_[edge_arc_[edge]] : 0;
}

// A counting sort of the arcs by their tail. first_arc_ holds the degrees until now.
void MaxFlow::lay_out_arcs() {
  if (laid_out_) return;
  laid_out_ = true;
  for (int end = 0; int& first : first_arc_) first = end += first;
  arcs_.resize(2 * edges_.size());
  arc_flow_.assign(arcs_.size(), 0);
  edge_arc_.resize(edges_.size());
  queue_.resize(nodes_.size());
  for (std::size_t id = edges_.size(); id-- > 0;) {
    const NewEdge& edge = edges_[id];
    const int forward = --first_arc_[edge.from];
    const int backward = --first_arc_[edge.to];
    arcs_[forward] = {edge.capacity, edge.to, backward};
    arcs_[backward] = {edge.reverse_capacity, edge.from, forward};
    edge_arc_[id] = forward;
  }
}

void MaxFlow::run_phases(FlowTrace* trace) {
  while (value_ < kInfinity) {
    const bool reaches_sink = build_levels();
    FlowPhase* phase = trace != nullptr ? &trace->emplace_back() : nullptr;
    if (phase != nullptr) {
      for (const Node& node : nodes_) {
        phase->levels.push_back(node.level >= first_level_ ? static_cast<int>(node.level - first_level_)
                                                           : -1);
      }
    }
    if (!reaches_sink) return;
    for (const int sink : sinks_) fill_sink(sink, phase);
  }
}

// Breadth first from all sources. It goes on past the nearest sink, so that one phase serves them all.
bool MaxFlow::build_levels() {
  if (unused_level_ > std::numeric_limits<std::uint32_t>::max() - nodes_.size() - 2) {
    for (Node& node : nodes_) node.level = 0;
    unused_level_ = 1;
  }
  const std::uint32_t first_level = first_level_ = unused_level_;
  std::erase_if(sources_, [&](int node) { return nodes_[node].excess <= 0; });
  std::size_t queued = 0;
  for (const int source : sources_) {
    nodes_[source].level = first_level;
    queue_[queued++] = source;
  }
  sinks_.clear();
  std::uint32_t next_level = first_level + 1;
  for (std::size_t front = 0; front < queued; ++front) {
    const int node = queue_[front];
    next_level = nodes_[node].level + 1;
    nodes_[node].next_arc = first_arc_[node];
    if (nodes_[node].excess < 0) sinks_.push_back(node);
    for (int arc = first_arc_[node], end = first_arc_[node + 1]; arc < end; ++arc) {
      Node& head = nodes_[arcs_[arc].head];
      if (head.level >= first_level || arcs_[arc].residual <= 0) continue;
      head.level = next_level;
      queue_[queued++] = arcs_[arc].head;
    }
  }
  unused_level_ = next_level;
  return !sinks_.empty();
}

// Searches backwards: every levelled node has a way down to a source, but few have one up to a sink.
void MaxFlow::fill_sink(int sink, FlowPhase* trace) {
  path_.clear();
  while (nodes_[sink].excess < 0 && value_ < kInfinity) {
    const int node = path_.empty() ? sink : arcs_[path_.back()].head;
    if (nodes_[node].excess > 0) {
      augment(node, sink, trace);
    } else if (const int arc = arc_to_level_below(node); arc >= 0) {
      path_.push_back(arc);
    } else {
      nodes_[node].level = 0;  // a dead end for the rest of the phase
      if (path_.empty()) return;
      path_.pop_back();
    }
  }
}

int MaxFlow::arc_to_level_below(int node) {
  Node& from = nodes_[node];
  if (from.level <= first_level_) return -1;
  for (const int end = first_arc_[node + 1]; from.next_arc < end; ++from.next_arc) {
    const Arc& arc = arcs_[from.next_arc];
    if (nodes_[arc.head].level == from.level - 1 && arcs_[arc.reverse].residual > 0) return from.next_arc;
  }
  return -1;
}

// Saturates the path, then shortens it to the part that is still open to the sink.
void MaxFlow::augment(int source, int sink, FlowPhase* trace) {
  double amount = std::min(nodes_[source].excess, -nodes_[sink].excess);
  for (const int arc : path_) amount = std::min(amount, arcs_[arcs_[arc].reverse].residual);
  value_ += amount;
  if (amount == kInfinity) return;

  std::size_t open = path_.size();
  for (std::size_t step = path_.size(); step-- > 0;) {
    const int arc = arcs_[path_[step]].reverse;
    push(arc, amount);
    if (arcs_[arc].residual == 0) open = step;
  }
  set_excess(source, nodes_[source].excess - amount);
  set_excess(sink, nodes_[sink].excess + amount);
  if (trace != nullptr) trace->paths.push_back(describe_path(source, sink, amount));
  path_.resize(open);
}

void MaxFlow::push(int arc, double amount) {
  Arc& forward = arcs_[arc];
  arc_flow_[arc] += amount;
  arc_flow_[forward.reverse] -= amount;
  arcs_[forward.reverse].residual += amount;
  forward.residual -= amount;
  if (is_residue(forward.residual, std::max(amount, std::abs(arc_flow_[arc])))) forward.residual = 0;
}

void MaxFlow::set_excess(int node, double excess) {
  nodes_[node].excess = is_residue(std::abs(excess), terminal_scale_[node]) ? 0 : excess;
}

FlowPath MaxFlow::describe_path(int source, int sink, double amount) const {
  FlowPath path{{source}, {}, {}, amount, nodes_[source].excess == 0, nodes_[sink].excess == 0};
  for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
    const Arc& arc = arcs_[arcs_[*step].reverse];
    path.nodes.push_back(arc.head);
    path.edges.push_back(arc_edge_[*step]);
    if (arc.residual == 0) path.saturated.push_back(arc_edge_[*step]);
  }
  return path;
}

}  // namespace arcut
