// The state behind MaxFlow, whose header has the contract. It is a header so that building a graph inlines.
#pragma once

#include <cstddef>
#include <span>

#include "arcut/flow/detail/arc_lists.hpp"
#include "arcut/flow/detail/ibfs.hpp"

namespace arcut::detail {

class ListFlow {
 public:
  void reset(int nodes, std::size_t expected_edges);
  double solve(FlowTrace* trace);
  double cut();
  double flow(int edge) const;

  // For parametric cuts, in place of solve. Adds `shift` to the excess of each node in a part of the graph
  // that no open edge leaves, cuts that part, and closes the edges across the cut, so that each side is such
  // a part. Moves the source side to the front and returns its size.
  std::size_t split(std::span<int> part, double shift);

  // Sorts such a part into its connected components, and returns where each ends, valid until the next call.
  std::span<const int> separate(std::span<int> part);

  int add_edge(int from, int to, double capacity, double reverse_capacity) {
    const bool is_valid = is_node(from) && is_node(to) && capacity >= 0 && reverse_capacity >= 0;
    if (stage_ != Stage::kBuilding || !is_valid) refuse(from, to);
    ibfs_.graph.edges.push({{capacity, reverse_capacity}, {from, to}});
    terminals_[from].margin -= Pair{capacity, reverse_capacity};
    terminals_[to].margin -= Pair{reverse_capacity, capacity};
    return static_cast<int>(ibfs_.graph.edges.size()) - 1;
  }

  void add_terminal(int node, double from_source, double to_sink) {
    if (!is_node(node) || !(from_source >= 0 && to_sink >= 0)) refuse(node, node);
    if (stage_ != Stage::kBuilding) return change_terminal(node, from_source, to_sink);
    terminals_[node].capacity += Pair{from_source, to_sink};
  }

  bool on_source_side(int node) const {
    require_node(node);
    return stage_ != Stage::kBuilding && ibfs_.is_reached(renumbered_.empty() ? node : renumbered_[node]);
  }

  double excess(int node) const {
    require_node(node);
    require_flows();
    if (stage_ == Stage::kFlowing) return ibfs_.graph.excess(node).value;
    return terminals_[node].capacity[kSource] - terminals_[node].capacity[kSink];
  }

 private:
  enum class Stage { kBuilding, kFlowing, kCutting, kCut };  // kCutting can continue, but has no true flow

  // For the source, then the sink.
  using Pair = double __attribute__((vector_size(16)));

  // A node before the first solve.
  struct Terminals {
    Pair capacity;
    Pair margin;  // minus its edges' capacities; after compute_margins, by how much a terminal outweighs them
  };

  bool is_node(int node) const { return static_cast<std::size_t>(node) < terminals_.size(); }
  [[noreturn]] void refuse(int from, int to) const;
  [[noreturn]] void refuse_node(int node) const;
  [[noreturn]] static void refuse_after_cut();
  void require_node(int node) const {
    if (!is_node(node)) refuse_node(node);
  }
  void require_flows() const {
    if (stage_ >= Stage::kCutting) refuse_after_cut();
  }

  // list_flow.cpp
  void change_terminal(int node, double from_source, double to_sink);
  void build();
  void solve_from_start();

  // settling.cpp
  std::size_t compute_margins();
  void fold_settled_edges();
  void solve_unsettled();

  Ibfs<ArcLists> ibfs_;
  WorkList<Terminals> terminals_;
  WorkList<int> renumbered_;  // after settling, each node's number in the graph that is left
  WorkList<int> changed_;
  WorkList<int> found_;  // by split and separate
  WorkList<int> piece_ends_;
  Stage stage_ = Stage::kBuilding;
};

}  // namespace arcut::detail
