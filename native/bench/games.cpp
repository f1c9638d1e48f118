#include "games.hpp"

#include "arcut/game/double_oracle.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "graph.hpp"
#include "learning/data.hpp"

namespace arcut::bench {
namespace {

// The games of the folder `arrays`, or those that a linear model plays on its test rows.
std::vector<Game> load_games(const Arguments& arguments) {
  std::vector<Game> games;
  if (arguments.has("arrays")) {
    for (const Graph<double>& graph : read_graphs<double>(arguments)) {
      Game& game = games.emplace_back(Game{graph.unary});
      graph.for_each_edge([&](int a, int b, double weight, double) { game.edges.push_back({a, b, weight}); });
    }
    return games;
  }
  const Split split = load_split(arguments);
  const MultiLabelModel model = train(split.train, {.features = FeatureKind::kLinear});
  for (std::size_t row = 0; row < split.test.features.rows; ++row)
    games.push_back(game_for(model, split.test.features, row));
  return games;
}

template <class AnyGame>
Job sum_of_values(const std::vector<AnyGame>& games, const std::function<double(const AnyGame&)>& solve) {
  return job_with_answer("value", [=] {
    double sum = 0;
    for (const AnyGame& game : games) sum += solve(game);
    return sum;
  });
}

double arcut_growing_values(const GrowingGame& game) {
  MatrixGame restricted(game.payoffs[0][0]);
  std::vector<double> column;
  double sum = 0;
  for (const auto& [rows, columns] : game.sizes) {
    while (restricted.rows() < rows) {
      restricted.add_row(std::span(game.payoffs[restricted.rows()]).first(restricted.columns()));
    }
    while (restricted.columns() < columns) {
      column.clear();
      for (std::size_t row = 0; row < rows; ++row) column.push_back(game.payoffs[row][restricted.columns()]);
      restricted.add_column(column);
    }
    sum += restricted.solve().value;
  }
  return sum;
}

double arcut_value(const Game& game) {
  static TwoCutSolver solver;
  return solver.solve(game).value;
}

double arcut_relaxed_value(const PottsGame& game) {
  return solve_by_relaxation(game, {.tolerance = 1e-3 * static_cast<double>(game.nodes())}).upper;
}

const bool kOffered = offer({
    {"game two-cuts", [](const Arguments& arguments) { return game_job(arguments, arcut_value); }},
    {"relaxation arcut",
     [](const Arguments& arguments) { return relaxation_job(arguments, arcut_relaxed_value); }},
    {"matrix arcut", [](const Arguments& arguments) { return matrix_job(arguments, arcut_growing_values); }},
});

}  // namespace

Job game_job(const Arguments& arguments, const std::function<double(const Game&)>& solve) {
  return sum_of_values(load_games(arguments), solve);
}

Job relaxation_job(const Arguments& arguments, const std::function<double(const PottsGame&)>& solve) {
  const auto side = static_cast<std::size_t>(arguments.whole("width"));
  const GraphExample picture =
      colour_example({side, side}, arguments.whole("classes"), arguments.whole("seed"));
  PottsGame game{Matrix<double>(side * side, picture.node_features.columns)};
  game.unary.values.assign(picture.node_features.values.begin(), picture.node_features.values.end());
  for (const auto& [a, b] : picture.edges) game.edges.push_back({a, b, arguments.number("weight")});
  return sum_of_values({game}, solve);
}

Job matrix_job(const Arguments& arguments, const std::function<double(const GrowingGame&)>& solve) {
  std::vector<GrowingGame> games;
  for (const Game& game : load_games(arguments)) {
    std::vector<OracleRound> rounds;
    solve_by_double_oracle(game, {.max_rounds = 150}, &rounds);
    games.push_back({rounds.back().payoffs, {}});
    for (const OracleRound& round : rounds)
      games.back().sizes.push_back({round.rows.size(), round.columns.size()});
  }
  return sum_of_values(games, solve);
}

}  // namespace arcut::bench
