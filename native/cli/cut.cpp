// The subcommands cut and maxflow.
#include "arcut/data/graph_files.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "commands.hpp"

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

// "1-4 7 9-10", from rising ids.
std::string as_ranges(const std::vector<int>& ids) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < ids.size(); first = ++last) {
    while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1) ++last;
    ranges.push_back(std::to_string(ids[first]) + (last > first ? "-" + std::to_string(ids[last]) : ""));
  }
  return join(ranges, " ");
}

}  // namespace

Report run(Context& context, const CutArguments& arguments) {
  return std::visit([&](const auto& game) { return cut(game, arguments); },
                    read_game_file(context.read_text(arguments.path), display_name(arguments.path)).game);
}

Report run(Context& context, const MaxflowArguments& arguments) {
  const std::string& path = arguments.path;
  NetworkCut cut = minimum_cut(read_dimacs(context.read_text(path), display_name(path)));
  for (int& node : cut.source_side) ++node;  // the file counts from 1
  TextTable lines("l");
  lines.add({"Flow", brief(cut.flow, 16)});
  lines.add({"Source side", as_ranges(cut.source_side)});
  return {json_of(cut), lines.text()};
}

}  // namespace arcut::cli
