// Our own sides of minimum cuts and of alpha-expansion.
#include "cuts.hpp"

#include "arcut/flow/max_flow.hpp"
#include "arcut/game/edge_arrays.hpp"
#include "arcut/game/grid.hpp"
#include "arcut/native/thread_pool.hpp"
#include "expansion.hpp"

namespace arcut::bench {
namespace {

template <class Value>
Grid<Value> grid_of(const Graph<Value>& graph) {
  return {graph.shape, graph.unary, {graph.weights.begin(), graph.weights.end()}, graph.weights.size() == 4};
}

class ByMaxFlow {
 public:
  template <class Value>
  void cut(const Graph<Value>& graph, Labelling& labels) {
    build(graph);
    flow_.cut();
    read(labels);
  }

  template <class Value>
  void start(const Graph<Value>& graph) {
    build(graph);
    flow_.solve();
  }

  void add(int node, double unary) { flow_.add_terminal(node, std::max(unary, 0.0), std::max(-unary, 0.0)); }
  void cut_again() { flow_.cut(); }

  void read(Labelling& labels) const {
    for (int node = 0; Label & label : labels) label = static_cast<Label>(flow_.on_source_side(node++));
  }

 private:
  template <class Value>
  void build(const Graph<Value>& graph) {
    flow_.reset(graph.nodes(), graph.edges);
    graph.for_each_node([&](auto... node) { flow_.add_terminal(node...); });
    graph.for_each_edge([&](auto... edge) { flow_.add_edge(edge...); });
  }

  MaxFlow flow_;
};

template <class Value>
class ByGrid {
 public:
  void cut(const Graph<Value>& graph, Labelling& labels) { labels = best_labelling(grid_of(graph)); }
  void start(const Graph<Value>& graph) { cut_.emplace(grid_of(graph)); }
  void add(int node, Value unary) { cut_->add_evidence(node, unary); }
  void cut_again() { cut_->solve(); }
  void read(Labelling& labels) const { labels = cut_->labels(); }

 private:
  std::optional<GridCut<Value>> cut_;
};

struct ByGridOnTwoThreads {
  static void cut(const Graph<int>& graph, Labelling& labels) {
    static ThreadPool pool(2);
    labels = best_labelling(grid_of(graph), pool.parallel());
  }
};

struct ByEdgeArrays {
  static void cut(const Graph<int>& graph, Labelling& labels) {
    labels = best_labelling(EdgeArrays<std::int32_t>{graph.unary, graph.ends, graph.capacities});
  }
};

// A user of the Potts model gives no table.
bool is_potts(const ClassProblem& problem) {
  return std::count(problem.pairwise.begin(), problem.pairwise.end(), 1) ==
         problem.classes * (problem.classes - 1);
}

std::function<ClassLabelling()> grid_expansion(const ClassProblem& problem) {
  Grid grid = grid_of(problem.graph);
  if (!is_potts(problem)) grid.pairwise = problem.pairwise;
  return [grid] { return best_classes(grid); };
}

std::function<ClassLabelling()> edge_expansion(const ClassProblem& problem) {
  const Graph<int>& graph = problem.graph;
  PottsGame game{Matrix<double>(graph.unary.size() / problem.classes, problem.classes)};
  game.unary.values.assign(graph.unary.begin(), graph.unary.end());
  graph.for_each_edge([&](int a, int b, double weight, double) { game.edges.push_back({a, b, weight}); });
  if (!is_potts(problem)) game.pairwise = Matrix<double>(problem.classes, problem.classes);
  std::copy_n(problem.pairwise.begin(), game.pairwise.values.size(), game.pairwise.values.begin());
  return [game] { return best_labelling(game); };
}

const bool kOffered = offer({
    {"cut arcut", cut_job<double, ByMaxFlow>},
    {"cut maxflow", cut_job<int, ByMaxFlow>},
    {"cut grid", cut_job<int, ByGrid<int>>},
    {"cut grid-doubles", cut_job<double, ByGrid<double>>},
    {"cut grid-two-threads", cut_job<int, ByGridOnTwoThreads>},
    {"cut arrays", cut_job<int, ByEdgeArrays>},
    {"recut maxflow", recut_job<double, ByMaxFlow>},
    {"recut grid", recut_job<int, ByGrid<int>>},
    {"expansion grid", expansion_job<grid_expansion>},
    {"expansion edges", expansion_job<edge_expansion>},
});

}  // namespace
}  // namespace arcut::bench
