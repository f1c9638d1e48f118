#include "arcut/data/graph_files.hpp"
#include "commands.hpp"
#include "game_trace.hpp"

namespace arcut::cli {
namespace {

template <class AnyGame, class Labels>
Report describe_labelling(const AnyGame& game, const Labels& labels, bool exact,
                          std::optional<double> upper) {
  const double value = potential(game, labels);
  Json json = {{"labels", labels}, {"potential", value}, {"exact", exact}};
  TextTable lines("l");
  lines.add({"Labels", digits(labels)});
  lines.add({"Potential", brief(value, kValueDigits) + (exact ? "" : ", by alpha-expansion")});
  if (upper) {
    json["upper"] = *upper;
    lines.add({"Upper bound", brief(*upper, kValueDigits)});
  }
  return {json, lines.text()};
}

Report trace_moves(const PottsGame& game, AlphaExpansion& expansion) {
  Json moves = Json::array();
  TextTable table("rrrrr");
  table.add({"Move", "Class", "Candidates", "Changed", "Potential"});
  for (expansion.start(game); !expansion.done();) {
    ExpansionMove move;
    expansion.step(&move);
    moves.push_back({{"class", move.alpha},
                     {"candidates", move.nodes.size()},
                     {"changed", move.changed},
                     {"potential", move.potential}});
    table.add({std::to_string(moves.size()), std::to_string(move.alpha), std::to_string(move.nodes.size()),
               std::to_string(move.changed), fixed(move.potential)});
  }
  return {moves, table.text()};
}

Report cut(const Game& game, const CutArguments& arguments) {
  if (arguments.trace) throw UsageError("--trace needs a row of unary terms for each node");
  const Labelling labels = best_labelling(game);
  const auto upper = arguments.bound ? std::optional(potential(game, labels)) : std::nullopt;
  return describe_labelling(game, labels, /*exact=*/true, upper);
}

Report cut(const PottsGame& game, const CutArguments& arguments) {
  const bool exact = game.classes() == 2;
  const auto upper = arguments.bound ? std::optional(potential_bound(game)) : std::nullopt;
  if (!arguments.trace) return describe_labelling(game, best_labelling(game), exact, upper);
  AlphaExpansion expansion;
  const Report moves = trace_moves(game, expansion);
  Report report = describe_labelling(game, expansion.labels(), exact, upper);
  report.json["moves"] = moves.json;
  report.text = moves.text + "\n" + report.text;
  return report;
}

}  // namespace

void run(Context& context, const CutArguments& arguments) {
  const Report report =
      std::visit([&](const auto& game) { return cut(game, arguments); },
                 read_game_file(context.read_text(arguments.path), display_name(arguments.path)).game);
  context.report(report.json, report.text);
}

}  // namespace arcut::cli
