// What table1 and table2 share.
#pragma once

#include "reports.hpp"
#include "table_input.hpp"

namespace arcut::cli {

// --sets, which picks some of the named data sets.
template <class Set>
void add_sets_option(Command& command, std::vector<std::string>& sets, const Names<Set>& known) {
  command.add("--sets", "NAMES", "Some of " + join(words_of(known), ", ") + " [all]",
              [&sets, known](const std::string& typed) {
                split_at_commas(typed, sets);
                for (const std::string& name : sets) parse_name(name, known);
              });
}

// Reports run_set(name, set) for each chosen set, or for all, after the keys of `json`.
template <class Set, class RunSet>
void report_sets(Context& context, Json json, const std::vector<std::string>& chosen, const Names<Set>& known,
                 const RunSet& run_set) {
  std::vector<std::string> texts;
  for (const std::string& name : chosen.empty() ? words_of(known) : chosen) {
    const Report report = run_set(name, parse_name(name, known));
    json["sets"].push_back(report.json);
    texts.push_back(report.text);
  }
  context.report(json, join(texts, "\n"));
}

}  // namespace arcut::cli
