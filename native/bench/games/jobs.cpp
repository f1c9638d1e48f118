#include <algorithm>
#include <memory>

#include "arcut/data/encode.hpp"
#include "arcut/game/double_oracle.hpp"
#include "arcut/native/files.hpp"
#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "cuts/problems.hpp"
#include "learning/data.hpp"
#include "peers/clp.hpp"

namespace arcut::bench {
namespace {

std::vector<Game> generated_games(const Arguments& arguments) {
  std::vector<Game> games;
  for (const CutProblem& problem : cut_problems(arguments)) {
    Game& game = games.emplace_back();
    for (const auto& [from_source, to_sink] : problem.nodes) game.unary.push_back(from_source - to_sink);
    for (const CutProblem::Link& link : problem.links)
      game.edges.push_back({link.from, link.to, link.capacity});
  }
  return games;
}

// The games that a linear model plays on its test rows.
std::vector<Game> multi_label_games(const Arguments& arguments) {
  const Split split = load_split(arguments);
  const MultiLabelModel model = train(split.train, {.features = FeatureKind::kLinear});
  std::vector<Game> games;
  for (std::size_t row = 0; row < split.test.features.rows; ++row) {
    games.push_back(game_for(model, split.test.features, row));
  }
  return games;
}

// The one game that fills a table's last column, once every fourth label is hidden.
Game semi_supervised_game(const std::string& path) {
  Notes notes;
  ClassData data = class_data(read_table(read_file(path), path), {{"last"}}, notes);
  for (std::size_t row = 0; row < data.labels.rows; row += 4)
    data.schema.targets[0].set_class(kUnknown, data.labels.row(row));
  FillTrainer trainer(std::move(data), {.graph = FillGraph::kComplete});
  while (!trainer.done()) trainer.step();
  return trainer.game();
}

std::vector<Game> load_games(const Arguments& arguments) {
  if (arguments.has("table")) return {semi_supervised_game(arguments.text("table"))};
  return arguments.has("train") ? multi_label_games(arguments) : generated_games(arguments);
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

struct Solved {
  double value = 0;
  int cuts = 0;
};

std::function<Solved(const Game&)> game_solver(const std::string& side) {
  const auto two_cuts = std::make_shared<TwoCutSolver>();
  const auto summary = [](const GameSolution& solution) { return Solved{solution.value, solution.cuts}; };
  if (side == "two-cuts") return [=](const Game& game) { return summary(two_cuts->solve(game)); };
  if (side == "double-oracle") return [=](const Game& game) { return summary(solve_by_double_oracle(game)); };
  if (side == "value") {
    return [two_cuts, adversary = std::vector<double>()](const Game& game) mutable {
      return Solved{two_cuts->value(game, adversary)};
    };
  }
  const bool presolve = std::map<std::string, bool>{{"clp", true}, {"clp-dual", false}}.at(side);
  return [presolve](const Game& game) { return Solved{clp_game_value(game, presolve)}; };
}

}  // namespace

Job game_job(const Arguments& arguments) {
  const auto answers = std::make_shared<Answers>();
  const auto run = [answers, games = load_games(arguments), solve = game_solver(arguments.text("side"))] {
    double values = 0;
    double cuts = 0;
    for (const Game& game : games) {
      const Solved solved = solve(game);
      values += solved.value;
      cuts += solved.cuts;
    }
    (*answers)["value"] = values;
    (*answers)["cuts a game"] = cuts / static_cast<double>(games.size());
  };
  return {run, [answers] { return *answers; }};
}

Job matrix_game_job(const Arguments& arguments) {
  std::vector<GrowingGame> games;
  for (const Game& game : load_games(arguments)) {
    std::vector<OracleRound> rounds;
    solve_by_double_oracle(game, {.max_rounds = 150}, &rounds);
    games.push_back({rounds.back().payoffs, {}});
    for (const OracleRound& round : rounds)
      games.back().sizes.push_back({round.rows.size(), round.columns.size()});
  }
  double mean_rounds = 0;
  for (const GrowingGame& game : games)
    mean_rounds += static_cast<double>(game.sizes.size()) / static_cast<double>(games.size());
  const std::map<std::string, std::function<double(const GrowingGame&)>> solvers{
      {"arcut", arcut_growing_values},
      {"clp-primal", [](const GrowingGame& game) { return clp_growing_values(game, false); }},
      {"clp-dual", [](const GrowingGame& game) { return clp_growing_values(game, true); }},
  };
  const auto values = std::make_shared<double>();
  const auto run = [values, games, solve = solvers.at(arguments.text("side"))] {
    *values = 0;
    for (const GrowingGame& game : games) *values += solve(game);
  };
  return {run, [values, mean_rounds] { return Answers{{"value", *values}, {"rounds a game", mean_rounds}}; }};
}

}  // namespace arcut::bench
