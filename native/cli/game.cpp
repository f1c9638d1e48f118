#include "arcut/data/graph_files.hpp"
#include "commands.hpp"
#include "game_trace.hpp"

namespace arcut::cli {
namespace {

using Names = std::span<const std::string>;

std::string chances(const std::vector<double>& marginals, std::size_t node) {
  return fixed(marginals[node]);
}

std::string chances(const Matrix<double>& marginals, std::size_t node) {
  std::vector<std::string> parts;
  for (const double chance : marginals.row(node)) parts.push_back(fixed(chance, 3));
  return join(parts, " ");
}

// Adds the strategies to what `json` and `lines` say of the value.
template <class Solution>
Report describe_strategies(const Solution& solution, Json json, TextTable lines, Names names,
                           const Context& context) {
  Json plays = Json::array();
  for (const auto& [labels, probability] : solution.adversary_plays) {
    lines.add({plays.empty() ? "Adversary plays" : "",
               digits(labels) + " with probability " + brief(probability, 4)});
    plays.push_back({{"labels", labels}, {"probability", probability}});
  }
  json.update({{"prediction", solution.prediction},
               {"predictor", by_node(solution.predictor)},
               {"adversary", by_node(solution.adversary)},
               {"adversary_plays", plays}});
  if (context.wants_json()) return {json, ""};
  TextTable nodes("r");
  nodes.add({"Node", "Prediction", "Predictor", "Adversary"});
  for (std::size_t i = 0; i < solution.prediction.size(); ++i) {
    nodes.add({names.empty() ? std::to_string(i) : names[i], std::to_string(solution.prediction[i]),
               chances(solution.predictor, i), chances(solution.adversary, i)});
  }
  return {json, nodes.text() + "\n" + lines.text()};
}

std::string between(double lower, double upper) {
  return "between " + brief(lower, kValueDigits) + " and " + brief(upper, kValueDigits);
}

std::string met_its_limit(int rounds, double gap) {
  return " met its limit of " + count_of(static_cast<std::size_t>(rounds), "round") + " with its bounds " +
         brief(gap) + " apart; raise --max-rounds";
}

Report describe_solution(const GameSolution& solution, Names names, const GameArguments& arguments,
                         const Context& context) {
  if (!solution.converged) {
    warn("double oracle" + met_its_limit(arguments.oracle.max_rounds, solution.upper - solution.lower) +
         ", or use --solver two-cut, which is exact");
  }
  TextTable lines("l");
  lines.add({"Value", solution.converged ? brief(solution.value, kValueDigits)
                                         : between(solution.lower, solution.upper)});
  lines.add({"Cuts", std::to_string(solution.cuts)});
  const Json json = {{"value", solution.value},
                     {"lower", solution.lower},
                     {"upper", solution.upper},
                     {"converged", solution.converged},
                     {"cuts", solution.cuts}};
  return describe_strategies(solution, json, lines, names, context);
}

Report describe_solution(const PottsSolution& solution, Names names, const GameArguments& /*arguments*/,
                         const Context& context) {
  if (solution.out_of_rounds)
    warn("the solver" + met_its_limit(solution.rounds, solution.upper - solution.lower));
  TextTable lines("l");
  lines.add({"Value", between(solution.lower, solution.upper)});
  const Json json = {{"lower", solution.lower}, {"upper", solution.upper}, {"converged", solution.converged}};
  return describe_strategies(solution, json, lines, names, context);
}

template <class Round, class Oracle>
Report play_rounds(Oracle oracle, Names names, const GameArguments& arguments, const Context& context) {
  OracleTrace<Round> trace;
  while (!oracle.done()) {
    Round round;
    oracle.step(arguments.trace ? &round : nullptr);
    if (arguments.trace) trace.add(std::move(round));
  }
  Report report = describe_solution(oracle.solution(), names, arguments, context);
  if (arguments.trace) trace.append_to(report);
  return report;
}

Report play(const Game& game, Names names, bool by_oracle, const GameArguments& arguments,
            const Context& context) {
  if (by_oracle)
    return play_rounds<OracleRound>(DoubleOracle(game, arguments.oracle), names, arguments, context);
  if (arguments.solver == Solver::kRelaxed) {
    throw UsageError("--solver relaxed needs a row of unary terms for each node");
  }
  context.refuse({"--max-rounds", "--tolerance"}, "needs --solver double-oracle");
  return describe_solution(solve_by_two_cuts(game), names, arguments, context);
}

Report play(const PottsGame& game, Names names, bool by_oracle, const GameArguments& arguments,
            const Context& context) {
  if (by_oracle)
    return play_rounds<PottsRound>(PottsDoubleOracle(game, arguments.oracle), names, arguments, context);
  if (arguments.solver == Solver::kTwoCut && game.classes() > 2) {
    throw UsageError("--solver two-cut takes two classes, and this game has " +
                     std::to_string(game.classes()));
  }
  RelaxationOptions options;
  if (context.typed("--max-rounds")) options.max_rounds = arguments.oracle.max_rounds;
  if (context.typed("--tolerance")) options.tolerance = arguments.oracle.tolerance;
  return describe_solution(solve_by_relaxation(game, options), names, arguments, context);
}

}  // namespace

void run(Context& context, const GameArguments& arguments) {
  const bool by_oracle = arguments.solver ? arguments.solver == Solver::kDoubleOracle : arguments.trace;
  if (!by_oracle) context.refuse({"--trace"}, "needs --solver double-oracle");
  const GameFile file = read_game_file(context.read_text(arguments.path), display_name(arguments.path));
  const Report report = std::visit(
      [&](const auto& game) { return play(game, file.names, by_oracle, arguments, context); }, file.game);
  context.report(report.json, report.text);
}

}  // namespace arcut::cli
