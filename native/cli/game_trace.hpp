// How games of two and of many classes are shown.
#pragma once

#include <algorithm>

#include "arcut/game/potts_bounds.hpp"
#include "reports.hpp"
#include "text.hpp"

namespace arcut::cli {

inline constexpr int kValueDigits = 10;

// "0120", or "0,12,3" where a class has two digits.
template <class Labels>
std::string digits(const Labels& labels) {
  std::vector<std::string> parts;
  for (const int label : labels) parts.push_back(std::to_string(label));
  return join(parts, std::ranges::any_of(labels, [](int label) { return label > 9; }) ? "," : "");
}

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
                  {"predictor", by_node(round.predictor)},
                  {"adversary", by_node(round.adversary)},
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

}  // namespace arcut::cli
