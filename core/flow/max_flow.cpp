#include "arcut/flow/max_flow.hpp"

#include <algorithm>
#include <string>

#include "arcut/error.hpp"

namespace arcut {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double without_residue(double excess, double scale) {
  return MaxFlow::is_residue(std::abs(excess), scale) ? 0 : excess;
}

}  // namespace

void MaxFlow::reset(int nodes, std::size_t expected_edges) {
  if (nodes < 0) throw Error("the number of nodes cannot be negative");
  nodes_.assign(nodes, Node{});
  first_link_.assign(nodes_.size() + 1, 0);
  edges_.clear();
  edges_.reserve(expected_edges);
  queue_.clear();
  orphans_.clear();
  lost_.clear();
  value_ = 0;
  laid_out_ = false;
}

void MaxFlow::refuse(int from, int to) const {
  if (!is_node(from) || !is_node(to)) {
    throw Error("node " + std::to_string(is_node(from) ? to : from) + " is not among the " +
                std::to_string(nodes_.size()) + " nodes");
  }
  throw Error("a capacity must be a number from 0 to infinity, and edges must come before the first solve");
}

void MaxFlow::add_terminal(int node, double from_source, double to_sink) {
  if (!is_node(node) || !(from_source >= 0 && to_sink >= 0)) refuse(node, node);
  add_excess(nodes_[node], from_source, to_sink);
  const double excess = nodes_[node].excess;
  const int level = nodes_[node].level;
  const bool keeps_level = level == 0 ? excess > 0 : (level == kUnreached ? excess <= 0 : excess == 0);
  if (!laid_out_ || keeps_level) return;
  nodes_[node].parent_arc = kNoArc;
  nodes_[node].next_link = first_link_[node + 1];
  orphans_.push_back(node);
}

inline void MaxFlow::add_excess(Node& node, double from_source, double to_sink) {
  const double supply = from_source + std::max(node.excess, 0.0);
  const double demand = to_sink + std::max(-node.excess, 0.0);
  value_ += std::min(supply, demand);
  const auto larger = static_cast<float>(std::max(supply, demand));
  if (larger < kInfinity) node.scale = std::max(node.scale, larger);
  node.excess = supply == demand ? 0 : without_residue(supply - demand, node.scale);
}

double MaxFlow::solve(FlowTrace* trace) {
  if (laid_out_) {
    adopt_orphans();
  } else {
    lay_out_links();
    join_neighbours(trace);
    for (int node = 0; node < static_cast<int>(nodes_.size()); ++node) {
      if (nodes_[node].excess > 0) set_level(node, 0, kNoArc, nullptr);
    }
  }
  run_phases(trace);
  return value_;
}

std::size_t MaxFlow::split(std::span<int> part, double shift) {
  for (const int node : part) add_excess(nodes_[node], std::max(shift, 0.0), std::max(-shift, 0.0));
  if (!laid_out_) {
    lay_out_links();
    join_neighbours(nullptr);
  }
  for (const int node : part) {
    nodes_[node].level = kUnreached;
    nodes_[node].parent_arc = kNoArc;
    if (nodes_[node].excess > 0) set_level(node, 0, kNoArc, nullptr);
  }
  run_phases(nullptr);
  std::size_t reached = 0;
  for (int& node : part) {
    if (!on_source_side(node)) continue;
    for (const Link& link : links(node)) {
      if (!on_source_side(link.head)) residual(link.arc ^ 1) = 0;
    }
    std::swap(node, part[reached++]);
  }
  return reached;
}

// A counting sort of the arcs by their tail. first_link_ holds the degrees until now.
void MaxFlow::lay_out_links() {
  laid_out_ = true;
  for (int end = 0; int& first : first_link_) first = end += first;
  links_.resize(2 * edges_.size());
  for (int edge = static_cast<int>(edges_.size()); edge-- > 0;) {
    const auto [from, to] = edges_[edge].ends;
    links_[--first_link_[from]] = {to, 2 * edge};
    links_[--first_link_[to]] = {from, 2 * edge + 1};
  }
}

// The first phase. Its paths are single edges, so one sweep finds them with no search.
void MaxFlow::join_neighbours(FlowTrace* trace) {
  FlowPhase* phase = open_phase(trace);
  for (std::size_t node = 0; phase != nullptr && node < nodes_.size(); ++node) {
    if (nodes_[node].excess <= 0) continue;
    phase->levels[node] = 0;
    for (const auto& [head, arc] : links(static_cast<int>(node))) {
      if (nodes_[head].excess <= 0 && residual(arc) > 0) phase->levels[head] = 1;
    }
  }
  for (int edge = 0; edge < static_cast<int>(edges_.size()); ++edge) {
    const double first = nodes_[edges_[edge].ends[0]].excess;
    const double second = nodes_[edges_[edge].ends[1]].excess;
    const double amount = std::min(std::max(first, second), -std::min(first, second));
    if (amount <= 0) continue;
    const int arc = 2 * edge + static_cast<int>(second > 0);
    const double sent = std::min(amount, residual(arc));
    if (sent == 0) continue;
    value_ += sent;
    if (sent == kInfinity) return;
    push(arc, sent);
    Node& source = nodes_[tail(arc)];
    Node& sink = nodes_[tail(arc ^ 1)];
    source.excess = without_residue(source.excess - sent, source.scale);
    sink.excess = without_residue(sink.excess + sent, sink.scale);
    if (phase != nullptr) phase->paths.push_back(describe_path({arc}, tail(arc ^ 1), sent));
  }
  if (phase != nullptr && phase->paths.empty()) trace->pop_back();
}

void MaxFlow::run_phases(FlowTrace* trace) {
  FlowPhase* phase = nullptr;
  do {
    seed_lost_nodes();
    phase = open_phase(trace);
    grow(phase);
  } while (value_ < kInfinity && (!lost_.empty() || (phase != nullptr && !phase->paths.empty())));
}

// Gives each lost node the level that its neighbours which kept theirs allow, and sorts them by it.
void MaxFlow::seed_lost_nodes() {
  seeds_.clear();
  int lowest = kUnreached;
  int highest = 0;
  for (const int node : lost_) nodes_[node].level = kUnreached;
  for (const int node : lost_) {
    Seed seed{-1, node, kNoArc};
    if (nodes_[node].excess <= 0) {
      seed.level = kUnreached;
      for (const auto& [head, arc] : links(node)) {
        if (nodes_[head].level < seed.level && residual(arc ^ 1) > 0)
          seed = {nodes_[head].level, node, arc ^ 1};
      }
      if (seed.level == kUnreached) continue;
    }
    ++seed.level;
    lowest = std::min(lowest, seed.level);
    highest = std::max(highest, seed.level);
    seeds_.push_back(seed);
  }
  lost_.clear();
  sorted_seeds_.resize(seeds_.size());
  if (seeds_.empty()) return;
  counts_.assign(highest - lowest + 2, 0);
  for (const Seed& seed : seeds_) ++counts_[seed.level - lowest + 1];
  for (int sum = 0; int& count : counts_) count = sum += count;
  for (const Seed& seed : seeds_) {
    sorted_seeds_[counts_[seed.level - lowest]++] = seed;
    Node& node = nodes_[seed.node];
    node.level = seed.level;
    node.parent_arc = seed.parent_arc;
    node.next_link = first_link_[seed.node];
  }
}

// Breadth first from the seeds. A sink is filled when it is met, and the search passes it only if it filled.
void MaxFlow::grow(FlowPhase* trace) {
  std::size_t front = 0;
  auto seed = sorted_seeds_.cbegin();
  for (int level = 0; front < queue_.size() || seed != sorted_seeds_.cend(); ++level) {
    if (front == queue_.size()) level = seed->level;
    for (; seed != sorted_seeds_.cend() && seed->level == level; ++seed) {
      if (nodes_[seed->node].level == level) queue_.push_back(seed->node);
    }
    for (const std::size_t end = queue_.size(); front < end; ++front) visit(queue_[front], level, trace);
  }
  queue_.clear();
}

inline void MaxFlow::visit(int node, int level, FlowPhase* trace) {
  while (nodes_[node].excess < 0 && nodes_[node].level == level && value_ < kInfinity) augment(node, trace);
  if (nodes_[node].level != level) return;
  for (const auto& [head, arc] : links(node)) {
    if (nodes_[head].level > level + 1 && residual(arc) > 0) set_level(head, level + 1, arc, trace);
  }
}

inline void MaxFlow::set_level(int node, int level, int parent_arc, FlowPhase* trace) {
  nodes_[node].level = level;
  nodes_[node].parent_arc = parent_arc;
  nodes_[node].next_link = first_link_[node];
  queue_.push_back(node);
  if (trace != nullptr) trace->levels[node] = level;
}

inline void MaxFlow::augment(int sink, FlowPhase* trace) {
  double amount = -nodes_[sink].excess;
  int source = sink;
  path_.clear();
  for (int arc = nodes_[sink].parent_arc; arc != kNoArc; arc = nodes_[source].parent_arc) {
    path_.push_back(arc);
    amount = std::min(amount, residual(arc));
    source = tail(arc);
  }
  amount = std::min(amount, nodes_[source].excess);
  value_ += amount;
  if (amount == kInfinity) return;

  for (const int arc : path_) {
    if (!push(arc, amount)) continue;
    nodes_[tail(arc ^ 1)].parent_arc = kNoArc;
    orphans_.push_back(tail(arc ^ 1));
  }
  nodes_[sink].excess = without_residue(nodes_[sink].excess + amount, nodes_[sink].scale);
  nodes_[source].excess = without_residue(nodes_[source].excess - amount, nodes_[source].scale);
  if (nodes_[source].excess == 0) orphans_.push_back(source);
  if (trace != nullptr) trace->paths.push_back(describe_path(path_, sink, amount));
  adopt_orphans();
}

// An orphan takes another arc from the level below, or is lost and leaves its children orphans.
void MaxFlow::adopt_orphans() {
  while (!orphans_.empty()) {
    const int orphan = orphans_.back();
    orphans_.pop_back();
    Node& node = nodes_[orphan];
    if (node.level == kLost) continue;
    const int end = first_link_[orphan + 1];
    int next = node.level > 0 ? node.next_link : end;
    while (next < end &&
           (nodes_[links_[next].head].level != node.level - 1 || residual(links_[next].arc ^ 1) <= 0))
      ++next;
    if (next < end) {
      node.next_link = next;
      node.parent_arc = links_[next].arc ^ 1;
      continue;
    }
    node.level = kLost;
    lost_.push_back(orphan);
    for (const auto& [head, arc] : links(orphan)) {
      if (nodes_[head].parent_arc != arc) continue;
      nodes_[head].parent_arc = kNoArc;
      orphans_.push_back(head);
    }
  }
}

// Returns whether the arc is now saturated.
inline bool MaxFlow::push(int arc, double amount) {
  Edge& edge = edges_[arc >> 1];
  edge.flow += (arc & 1) == 0 ? amount : -amount;
  edge.residual[(arc & 1) ^ 1] += amount;
  double& left = edge.residual[arc & 1];
  left -= amount;
  if (!is_residue(left, std::max(amount, std::abs(edge.flow)))) return false;
  left = 0;
  return true;
}

FlowPhase* MaxFlow::open_phase(FlowTrace* trace) const {
  if (trace == nullptr) return nullptr;
  FlowPhase& phase = trace->emplace_back();
  for (const Node& node : nodes_) phase.levels.push_back(node.level == kUnreached ? -1 : node.level);
  return &phase;
}

// `arcs` run from the sink back to the source.
FlowPath MaxFlow::describe_path(const std::vector<int>& arcs, int sink, double amount) {
  const int source = tail(arcs.back());
  FlowPath path{{source}, {}, {}, amount, nodes_[source].excess == 0, nodes_[sink].excess == 0};
  for (auto arc = arcs.rbegin(); arc != arcs.rend(); ++arc) {
    path.nodes.push_back(tail(*arc ^ 1));
    path.edges.push_back(*arc >> 1);
    if (residual(*arc) == 0) path.saturated.push_back(*arc >> 1);
  }
  return path;
}

}  // namespace arcut
