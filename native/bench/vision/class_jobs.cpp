// Many classes: alpha-expansion, and the relaxed game.
#include <cmath>
#include <memory>
#include <stdexcept>

#include "arcut/game/potts_bounds.hpp"
#include "arcut/random.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "cuts/problems.hpp"
#include "peers/clp.hpp"
#include "peers/gco.hpp"
#include "vision/arrays.hpp"

namespace arcut::bench {
namespace {

// The nearest-neighbour graph of the two-class workloads, whose scores are cut into classes and blurred by
// noise.
PottsGame neighbour_game(const Arguments& arguments) {
  const CutProblem problem = cut_problems(arguments).front();
  const int classes = arguments.whole("classes");
  Random random(arguments.whole("seed"));
  PottsGame game{Matrix<double>(problem.size(), classes)};
  for (int node = 0; node < problem.size(); ++node) {
    const double score = problem.nodes[node].from_source - problem.nodes[node].to_sink;
    for (int label = 0; label < classes; ++label) {
      const double centre = 6.0 * label / (classes - 1) - 3;
      game.unary(node, label) = -std::round(100 * std::abs(score - centre + 0.5 * random.normal()));
    }
  }
  for (const CutProblem::Link& link : problem.links) {
    game.edges.push_back({link.from, link.to, std::round(arguments.number("weight") * link.capacity)});
  }
  return game;
}

}  // namespace

Job expansion_job(const Arguments& arguments) {
  struct State {
    GridProblem grid;
    PottsGame game;
    std::vector<int> costs;
    ClassLabelling labels;
  };
  const auto state = std::make_shared<State>();
  const bool is_grid = arguments.text("graph") != "neighbours";
  if (is_grid) state->grid = grid_problem(arguments);
  state->game = is_grid ? potts_game(state->grid) : neighbour_game(arguments);
  for (const double evidence : state->game.unary.values) state->costs.push_back(static_cast<int>(-evidence));
  const std::map<std::string, std::function<ClassLabelling()>> solvers{
      {"grid",
       [state, arrays = std::make_shared<Arrays<int>>(state->grid)] { return best_classes(arrays->grid); }},
      {"edges", [state] { return best_labelling(state->game); }},
#ifdef ARCUT_RESEARCH_PEERS
      {"gco",
       [=] {
         return is_grid ? gco_expansion(state->grid, state->costs) : gco_expansion(state->game, state->costs);
       }},
#endif
  };
  return {[state, solve = solvers.at(arguments.text("side"))] { state->labels = solve(); },
          [state] {
            return Answers{{"energy", -potential(state->game, state->labels)}};
          }};
}

Job relaxation_job(const Arguments& arguments) {
  const auto side = static_cast<std::size_t>(arguments.whole("width"));
  const GraphExample picture =
      colour_example({side, side}, arguments.whole("classes"), arguments.whole("seed"));
  PottsGame game{Matrix<double>(side * side, picture.node_features.columns)};
  game.unary.values.assign(picture.node_features.values.begin(), picture.node_features.values.end());
  for (const auto& [a, b] : picture.edges) game.edges.push_back({a, b, arguments.number("weight")});
  const auto value = std::make_shared<double>();
  const double tolerance = 1e-3 * static_cast<double>(game.nodes());
  const auto run = [game, value, tolerance, solver = arguments.text("side")] {
    *value = solver == "arcut" ? solve_by_relaxation(game, {.tolerance = tolerance}).upper
                               : clp_relaxed_value(game, /*presolve=*/solver == "clp");
  };
  return {run, [value, side] {
            return Answers{{"value a node", *value / static_cast<double>(side * side)}};
          }};
}

}  // namespace arcut::bench
