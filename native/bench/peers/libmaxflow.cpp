// Boykov and Kolmogorov's own solver, compiled here so that it gets our flags. It is under the GPL: only the
// benchmark program, which is never installed, may include it.
#include <maxflow/graph.cpp>

#include "cuts.hpp"

namespace arcut::bench {
namespace {

template <class Value>
class Libmaxflow {
 public:
  void cut(const Graph<Value>& graph, Labelling& labels) {
    start(graph);
    read(labels);
  }

  void start(const Graph<Value>& graph) {
    if (solver_) {
      solver_->reset();
    } else {
      solver_.emplace(graph.nodes(), static_cast<int>(graph.edges));
    }
    solver_->add_node(graph.nodes());
    graph.for_each_node([&](auto... node) { solver_->add_tweights(node...); });
    graph.for_each_edge([&](auto... edge) { solver_->add_edge(edge...); });
    solver_->maxflow();
  }

  void add(int node, Value unary) {
    solver_->add_tweights(node, std::max<Value>(unary, 0), std::max<Value>(-unary, 0));
    solver_->mark_node(node);
  }

  void cut_again() { solver_->maxflow(/*reuse_trees=*/true); }

  void read(Labelling& labels) {
    for (int node = 0; Label & label : labels) label = solver_->what_segment(node++) == Solver::SOURCE;
  }

 private:
  using Solver = maxflow::Graph<Value, Value, double>;
  std::optional<Solver> solver_;
};

const bool kOffered = offer({
    {"cut libmaxflow", cut_job<double, Libmaxflow<double>>},
    {"recut libmaxflow", recut_job<double, Libmaxflow<double>>},
    {"recut libmaxflow-whole", recut_job<int, Libmaxflow<int>>},
    {"recut libmaxflow-reading", recut_job<int, Libmaxflow<int>, true>},
});

}  // namespace
}  // namespace arcut::bench
