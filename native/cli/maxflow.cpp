#include <nlohmann/json.hpp>

#include "arcut/data/graph_files.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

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

void run(Context& context, const MaxflowArguments& arguments) {
  const std::string& path = arguments.path;
  NetworkCut cut = minimum_cut(read_dimacs(context.read_text(path), display_name(path)));
  for (int& node : cut.source_side) ++node;  // the file counts from 1
  TextTable lines("l");
  lines.add({"Flow", brief(cut.flow, 16)});
  lines.add({"Source side", as_ranges(cut.source_side)});
  context.report({{"flow", cut.flow}, {"source_side", cut.source_side}}, lines.text());
}

}  // namespace arcut::cli
