#include "arcut/random.hpp"
#include "cuts/problems.hpp"

namespace arcut::bench {

Job cut_job(const Arguments& arguments) {
  const std::map<std::string, std::function<std::unique_ptr<CutSolver>()>> solvers{
      {"arcut", arcut_solver},
      {"libmaxflow", libmaxflow_solver},
      {"lemon-preflow", lemon_preflow_solver},
      {"boost-push-relabel", boost_push_relabel_solver},
      {"boost-bk", boost_boykov_kolmogorov_solver},
  };
  struct State {
    std::vector<CutProblem> problems;
    std::vector<Sides> sides;
    double flow = 0;
  };
  const auto state = std::make_shared<State>(State{cut_problems(arguments)});
  for (const CutProblem& problem : state->problems) state->sides.emplace_back(problem.size());

  const auto run = [state, make_solver = solvers.at(arguments.text("side"))] {
    const std::unique_ptr<CutSolver> solver = make_solver();
    state->flow = 0;
    for (std::size_t i = 0; i < state->problems.size(); ++i) {
      state->flow += solver->solve(state->problems[i], state->sides[i]);
    }
  };
  const auto answers = [state] {
    double capacity = 0;
    for (std::size_t i = 0; i < state->problems.size(); ++i) {
      capacity += cut_capacity(state->problems[i], state->sides[i]);
    }
    return Answers{{"flow", state->flow}, {"cut", capacity}};
  };
  return {run, answers};
}

// After a first solve that is not timed, each round fixes a few random nodes to random labels.
Job recut_job(const Arguments& arguments) {
  constexpr double kBeyondAnyEdges = 1000;
  struct State {
    CutProblem problem;
    std::vector<std::vector<NodeChange>> rounds;
    std::unique_ptr<IncrementalCutSolver> solver;
    double flows = 0;
  };
  const auto state = std::make_shared<State>(State{cut_problems(arguments).front()});
  state->solver = arguments.text("side") == "arcut" ? arcut_incremental_solver() : libmaxflow_solver();
  Random random(arguments.whole("seed"));
  state->rounds.resize(arguments.whole("rounds"), std::vector<NodeChange>(arguments.whole("changes")));
  for (auto& round : state->rounds) {
    for (auto& [node, added] : round) {
      node = static_cast<int>(random.below(state->problem.size()));
      (random.chance(0.5) ? added.from_source : added.to_sink) = kBeyondAnyEdges;
    }
  }

  const auto run = [state] {
    state->flows = 0;
    for (const auto& round : state->rounds) state->flows += state->solver->solve_again(round);
  };
  const auto solve_first = [state] {
    Sides sides(state->problem.size());
    state->solver->solve(state->problem, sides);
  };
  return {run, [state] { return Answers{{"flow", state->flows}}; }, solve_first};
}

}  // namespace arcut::bench
