// What table1 and table2 share.
#pragma once

#include "reports.hpp"
#include "table_input.hpp"

namespace arcut::cli {

template <class Set>
using Names = std::vector<std::pair<std::string, Set>>;

// Reports run_set(name, set) for each chosen set, or for all, after the keys of `json`.
template <class Set, class RunSet>
void report_sets(Context& context, Json json, const std::vector<std::string>& chosen, const Names<Set>& known,
                 const RunSet& run_set) {
  std::vector<std::string> names;
  for (const auto& [name, set] : known) names.push_back(name);
  std::vector<std::size_t> places = indices_below(chosen.empty() ? known.size() : 0);
  for (const std::string& name : chosen) places.push_back(find_word(name, names, "--sets "));
  std::vector<std::string> texts;
  for (const std::size_t place : places) {
    const Report report = run_set(known[place].first, known[place].second);
    json["sets"].push_back(report.json);
    texts.push_back(report.text);
  }
  context.report(json, join(texts, "\n"));
}

}  // namespace arcut::cli
