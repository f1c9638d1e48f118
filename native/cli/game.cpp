#include <utility>

#include "arcut/data/graph_files.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

// Takes double oracle's rounds one by one, and keeps only the last of their payoff matrices.
template <class Round>
class OracleTrace {
 public:
  void add(Round round) {
    Json entry = {
        {"rows", round.rows.size()}, {"columns", round.columns.size()}, {"pivots", round.pivots.size()}};
    std::vector<std::string> head = {"Round", "Matrix", "Pivots"};
    std::vector<std::string> row = {
        std::to_string(rounds_.size() + 1),
        std::to_string(round.rows.size()) + "x" + std::to_string(round.columns.size()),
        std::to_string(round.pivots.size())};
    if constexpr (kHasFlow) {
      std::size_t paths = 0;
      for (const FlowPhase& phase : round.flow) paths += phase.paths.size();
      entry.update({{"phases", round.flow.size()}, {"paths", paths}});
      head.insert(head.end(), {"Phases", "Paths"});
      row.insert(row.end(), {std::to_string(round.flow.size()), std::to_string(paths)});
    }
    entry.update({{"lower", round.lower},
                  {"upper", round.upper},
                  {"predictor", json_of(round.predictor)},
                  {"adversary", json_of(round.adversary)},
                  {"adversary_reply", round.adversary_reply.labels},
                  {"predictor_reply", round.predictor_reply.labels}});
    head.insert(head.end(), {"Lower", "Upper", "Adversary", "Predictor"});
    row.insert(row.end(), {fixed(round.lower), fixed(round.upper), digits(round.adversary_reply.labels),
                           digits(round.predictor_reply.labels)});
    if (rounds_.empty()) table_.add(head);
    table_.add(row);
    rounds_.push_back(entry);
    last_ = std::move(round);
  }

  void append_to(Report& report) const {
    report.json["rounds"] = rounds_;
    report.json["matrix"] = {{"rows", last_.rows},
                             {"columns", last_.columns},
                             {"payoffs", last_.payoffs},
                             {"row_mix", last_.mix.rows},
                             {"column_mix", last_.mix.columns}};
    report.text = "Each round solves the matrix game, then adds both players' best replies\n" +
                  table_.text() + "\n" + matrix_text() + "\n" + report.text;
  }

 private:
  static constexpr bool kHasFlow = std::is_same_v<Round, OracleRound>;
  static constexpr std::size_t kWidestMatrix = 12;  // in text; JSON has any size

  std::string matrix_text() const {
    if (last_.columns.size() > kWidestMatrix)
      return "The last payoff matrix is too wide to show; --json has it.\n";
    TextTable table("lr");
    std::vector<std::string> head = {""};
    std::vector<std::string> foot = {"mix"};
    for (std::size_t c = 0; c < last_.columns.size(); ++c) {
      head.push_back(digits(last_.columns[c]));
      foot.push_back(fixed(last_.mix.columns[c], 3));
    }
    head.emplace_back("mix");
    table.add(head);
    for (std::size_t r = 0; r < last_.rows.size(); ++r) {
      std::vector<std::string> row = {digits(last_.rows[r])};
      for (const double payoff : last_.payoffs[r]) row.push_back(brief(payoff, 4));
      row.push_back(fixed(last_.mix.rows[r], 3));
      table.add(row);
    }
    table.add(foot);
    return "The last payoff matrix: a row for each prediction, a column for each cut\n" + table.text();
  }

  Json rounds_ = Json::array();
  TextTable table_{kHasFlow ? "rrrrrrrl" : "rrrrrl"};
  Round last_;
};

using Names = std::span<const std::string>;

std::string chances(const std::vector<double>& marginals, std::size_t node) {
  return fixed(marginals[node]);
}

std::string chances(const Matrix<double>& marginals, std::size_t node) {
  std::vector<std::string> parts;
  for (const double chance : marginals.row(node)) parts.push_back(fixed(chance, 3));
  return join(parts, " ");
}

// Adds the strategies to what `lines` say of the value.
template <class Solution>
Report describe_strategies(const Solution& solution, TextTable lines, Names names, const Context& context) {
  Json json = json_of(solution);
  json.erase("rounds");  // the key belongs to --trace
  json.erase("out_of_rounds");
  if (context.wants_json()) return {json, ""};
  std::string title = "Adversary plays";
  for (const auto& [labels, probability] : solution.adversary_plays)
    lines.add({std::exchange(title, ""), digits(labels) + " with probability " + brief(probability, 4)});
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
  return describe_strategies(solution, lines, names, context);
}

Report describe_solution(const PottsSolution& solution, Names names, const GameArguments& /*arguments*/,
                         const Context& context) {
  if (solution.out_of_rounds)
    warn("the solver" + met_its_limit(solution.rounds, solution.upper - solution.lower));
  TextTable lines("l");
  lines.add({"Value", between(solution.lower, solution.upper)});
  return describe_strategies(solution, lines, names, context);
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

Report run(Context& context, const GameArguments& arguments) {
  const bool by_oracle = arguments.solver ? arguments.solver == Solver::kDoubleOracle : arguments.trace;
  if (!by_oracle) context.refuse({"--trace"}, "needs --solver double-oracle");
  const GameFile file = read_game_file(context.read_text(arguments.path), display_name(arguments.path));
  return std::visit([&](const auto& game) { return play(game, file.names, by_oracle, arguments, context); },
                    file.game);
}

}  // namespace arcut::cli
