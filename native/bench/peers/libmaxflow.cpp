// Boykov and Kolmogorov's own solver, compiled here so that it gets our flags. It is under the GPL: only the
// benchmark program, which is never installed, may include it.
#include <maxflow/graph.cpp>
#include <optional>

#include "cuts/solver.hpp"

namespace arcut::bench {
namespace {

template <class Capacity>
class LibmaxflowSolver : public IncrementalCutSolver {
 public:
  double solve(const CutProblem& problem, Sides& sides) override {
    if (graph_) {
      graph_->reset();
    } else {
      graph_.emplace(problem.size(), static_cast<int>(problem.links.size()));
    }
    graph_->add_node(problem.size());
    for (int node = 0; const auto& [from_source, to_sink] : problem.nodes) {
      graph_->add_tweights(node++, from_source, to_sink);
    }
    for (const auto& link : problem.links) {
      graph_->add_edge(link.from, link.to, link.capacity, link.reverse_capacity);
    }
    const double value = graph_->maxflow();
    for (int node = 0; std::uint8_t & side : sides) side = graph_->what_segment(node++) == Graph::SOURCE;
    return value;
  }

  double solve_again(const std::vector<NodeChange>& changes) override {
    for (const NodeChange& change : changes) {
      graph_->add_tweights(change.node, change.added.from_source, change.added.to_sink);
      graph_->mark_node(change.node);
    }
    return graph_->maxflow(/*reuse_trees=*/true);
  }

 private:
  using Graph = maxflow::Graph<Capacity, Capacity, double>;
  std::optional<Graph> graph_;
};

}  // namespace

std::unique_ptr<IncrementalCutSolver> libmaxflow_solver() {
  return std::make_unique<LibmaxflowSolver<double>>();
}

std::unique_ptr<IncrementalCutSolver> whole_libmaxflow_solver() {
  return std::make_unique<LibmaxflowSolver<int>>();
}

}  // namespace arcut::bench
