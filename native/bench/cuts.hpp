// The two jobs of a minimum-cut solver. A node's label is 1 on the source's side.
#pragma once

#include <optional>

#include "arcut/label.hpp"
#include "graph.hpp"

namespace arcut::bench {

// A solver may leave nodes undecided, which then belong all on one side or all on the other.
template <class Value>
double cut_capacity(const Graph<Value>& graph, const Labelling& labels) {
  const auto capacity = [&](Label undecided) {
    const auto side = [&](int node) { return labels[node] == kUnknown ? undecided : labels[node]; };
    double sum = 0;
    graph.for_each_node(
        [&](int node, Value from_source, Value to_sink) { sum += side(node) == 1 ? to_sink : from_source; });
    graph.for_each_edge([&](int from, int to, Value forward, Value backward) {
      if (side(from) != side(to)) sum += side(from) == 1 ? forward : backward;
    });
    return sum;
  };
  return std::min(capacity(0), capacity(1));
}

// Times Solver::cut(graph, labels), which builds the solver's own graph, solves it and reads each label. The
// solver is new in each run, and may keep its memory from one graph of a batch to the next.
template <class Value, class Solver>
Job cut_job(const Arguments& arguments) {
  const auto graphs = std::make_shared<std::vector<Graph<Value>>>(read_graphs<Value>(arguments));
  const auto labels = std::make_shared<std::vector<Labelling>>();
  for (const Graph<Value>& graph : *graphs) labels->emplace_back(graph.nodes());
  const auto run = [=] {
    Solver solver;
    for (std::size_t k = 0; k < graphs->size(); ++k) solver.cut((*graphs)[k], (*labels)[k]);
  };
  const auto answers = [=] {
    double sum = 0;
    for (std::size_t k = 0; k < graphs->size(); ++k) sum += cut_capacity((*graphs)[k], (*labels)[k]);
    return Answers{{"cut", sum}};
  };
  return {run, answers};
}

// After Solver::start(graph), which is not timed, each round adds to the unaries of some nodes and cuts
// again.
template <class Value, class Solver, bool kReadsLabels = false>
Job recut_job(const Arguments& arguments) {
  const auto graph = std::make_shared<Graph<Value>>(read_graph<Value>(arguments));
  const auto round_sizes = read_array<std::size_t>(arguments, "round_sizes");
  const auto changed = read_array<int>(arguments, "changed");
  const auto added = read_array<Value>(arguments, "added");
  const auto solver = std::make_shared<std::optional<Solver>>();
  const auto run = [=, labels = std::make_shared<Labelling>(graph->nodes())] {
    std::size_t k = 0;
    for (const std::size_t size : round_sizes) {
      for (const std::size_t end = k + size; k < end; ++k) (*solver)->add(changed[k], added[k]);
      (*solver)->cut_again();
      if (kReadsLabels) (*solver)->read(*labels);
    }
  };
  const auto answers = [=] {
    Graph<Value> last = *graph;
    for (std::size_t k = 0; k < changed.size(); ++k) last.unary[changed[k]] += added[k];
    Labelling labels(last.nodes());
    (*solver)->read(labels);
    return Answers{{"cut", cut_capacity(last, labels)}};
  };
  return {run, answers, [=] { solver->emplace().start(*graph); }};
}

}  // namespace arcut::bench
