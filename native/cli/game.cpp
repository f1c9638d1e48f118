
#include "arcut/data/graph_files.hpp"
#include "arcut/game/double_oracle.hpp"
#include "commands.hpp"
#include "reports.hpp"

namespace arcut::cli {
namespace {

constexpr int kDigits = 10;
constexpr std::size_t kWidestMatrix = 12;  // in text; JSON has any size

std::string digits(const Labelling& labels) {
  std::string text;
  for (const Label label : labels) text += label == 1 ? '1' : '0';
  return text;
}

// Takes double oracle's rounds one by one, and keeps only the last of their payoff matrices.
class Trace {
 public:
  Trace() {
    table_.add({"Round", "Matrix", "Pivots", "Phases", "Paths", "Lower", "Upper", "Adversary", "Predictor"});
  }

  void add(OracleRound round) {
    std::size_t paths = 0;
    for (const FlowPhase& phase : round.flow) paths += phase.paths.size();
    rounds_.push_back({{"rows", round.rows.size()},
                       {"columns", round.columns.size()},
                       {"pivots", round.pivots.size()},
                       {"phases", round.flow.size()},
                       {"paths", paths},
                       {"lower", round.lower},
                       {"upper", round.upper},
                       {"predictor", round.predictor},
                       {"adversary", round.adversary},
                       {"adversary_reply", round.adversary_reply.labels},
                       {"predictor_reply", round.predictor_reply.labels}});
    table_.add({std::to_string(rounds_.size()),
                std::to_string(round.rows.size()) + "x" + std::to_string(round.columns.size()),
                std::to_string(round.pivots.size()), std::to_string(round.flow.size()), std::to_string(paths),
                fixed(round.lower), fixed(round.upper), digits(round.adversary_reply.labels),
                digits(round.predictor_reply.labels)});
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
  TextTable table_{"rrrrrrrl"};
  OracleRound last_;
};

std::string node_table(const GameSolution& solution) {
  TextTable nodes("r");
  nodes.add({"Node", "Prediction", "Predictor", "Adversary"});
  for (std::size_t i = 0; i < solution.prediction.size(); ++i) {
    nodes.add({std::to_string(i), std::to_string(solution.prediction[i]), fixed(solution.predictor[i]),
               fixed(solution.adversary[i])});
  }
  return nodes.text();
}

Report describe_solution(const GameSolution& solution, const Context& context) {
  TextTable lines("l");
  lines.add({"Value", solution.converged ? brief(solution.value, kDigits)
                                         : "between " + brief(solution.lower, kDigits) + " and " +
                                               brief(solution.upper, kDigits)});
  lines.add({"Cuts", std::to_string(solution.cuts)});
  Json plays = Json::array();
  for (const Play& play : solution.adversary_plays) {
    lines.add({plays.empty() ? "Adversary plays" : "",
               digits(play.labels) + " with probability " + brief(play.probability, 4)});
    plays.push_back({{"labels", play.labels}, {"probability", play.probability}});
  }
  return {{{"value", solution.value},
           {"lower", solution.lower},
           {"upper", solution.upper},
           {"converged", solution.converged},
           {"cuts", solution.cuts},
           {"prediction", solution.prediction},
           {"predictor", solution.predictor},
           {"adversary", solution.adversary},
           {"adversary_plays", plays}},
          context.wants_json() ? "" : node_table(solution) + "\n" + lines.text()};
}

Report play_double_oracle(const Game& game, const GameArguments& arguments, const Context& context) {
  DoubleOracle oracle(game, arguments.oracle);
  Trace trace;
  while (!oracle.done()) {
    OracleRound round;
    oracle.step(arguments.trace ? &round : nullptr);
    if (arguments.trace) trace.add(std::move(round));
  }
  const GameSolution solution = oracle.solution();
  if (!solution.converged) {
    warn("double oracle met its limit of " +
         count_of(static_cast<std::size_t>(arguments.oracle.max_rounds), "round") + " with its bounds " +
         brief(solution.upper - solution.lower) +
         " apart; raise --max-rounds, or use --solver two-cut, which is exact");
  }
  Report report = describe_solution(solution, context);
  if (arguments.trace) trace.append_to(report);
  return report;
}

}  // namespace

void run(Context& context, const GameArguments& arguments) {
  const bool oracle = context.typed("--solver") ? arguments.solver == Solver::kDoubleOracle : arguments.trace;
  if (!oracle) context.refuse({"--trace", "--max-rounds", "--tolerance"}, "needs --solver double-oracle");
  const Game game = read_game(context.read_text(arguments.path), display_name(arguments.path));
  const Report report = oracle ? play_double_oracle(game, arguments, context)
                               : describe_solution(solve_by_two_cuts(game), context);
  context.report(report.json, report.text);
}

}  // namespace arcut::cli
