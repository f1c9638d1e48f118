#include "doubts_report.hpp"

#include "text.hpp"

namespace arcut::cli {
namespace {

void add_list(Report& report, Json entries, const TextTable& table) {
  report.text += entries.empty() ? "\nThe model agrees with every label.\n"
                                 : "\nThe labels most in doubt:\n" + table.text();
  report.json["doubts"] = std::move(entries);
}

}  // namespace

void add_doubts(Report& report, Context& context, const MultiLabelModel& model, const Dataset& data,
                std::size_t count) {
  if (count == 0) return;
  Json entries = Json::array();
  TextTable table("rlllr");
  table.add({"Row", "Label", "Recorded", "Answer", "Margin"});
  for (const auto& [row, label, recorded, answer, margin] :
       find_doubts(model, data, count, context.parallel())) {
    entries.push_back(
        {{"row", row + 1}, {"label", label}, {"recorded", recorded}, {"answer", answer}, {"margin", margin}});
    table.add({std::to_string(row + 1), label, recorded, answer, fixed(margin, 3)});
  }
  add_list(report, std::move(entries), table);
}

void add_doubts(Report& report, Context& context, const GraphModel& model, const GraphExamples& examples,
                std::size_t count) {
  if (count == 0) return;
  Json entries = Json::array();
  TextTable table("r");
  table.add({"Example", "Node", "Recorded", "Answer", "Margin"});
  for (const auto& [example, node, recorded, answer, margin] :
       find_doubts(model, examples, count, context.parallel())) {
    entries.push_back({{"example", example},
                       {"node", std::stoi(node)},
                       {"recorded", std::stoi(recorded)},
                       {"answer", std::stoi(answer)},
                       {"margin", margin}});
    table.add({std::to_string(example), node, recorded, answer, fixed(margin, 3)});
  }
  add_list(report, std::move(entries), table);
}

}  // namespace arcut::cli
