// Results that several subcommands print, each as JSON and as text.
#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "arcut/tasks/model.hpp"
#include "context.hpp"

namespace arcut::cli {

struct Report {
  Json json;
  std::string text;
};

// A number for each node, or a row of numbers.
Json by_node(const std::vector<double>& values);
Json by_node(const Matrix<double>& rows);

// What the model is, what tuning chose, and how training ended.
Report describe(const MultiLabelModel& model);
Report describe(const GraphModel& model);
Report describe(const FillModel& model);
Report describe(const SegmentModel& model);

// The text is the options that would make the same choices.
Report describe(const MultiLabelSettings& settings);
Report describe_for_graphs(const MultiLabelSettings& settings);  // those that graphs have too
Report describe(const LabelNoise& noise);
Report describe(const Convergence& convergence);

// A label's name, with the class that it stands for unless that is plain.
std::string shown_name(const std::string& label, const std::string& positive);

// `subject` is "training", or "fold 3".
void warn_unless_converged(const Convergence& convergence, const std::string& subject = "training");

struct Spread {
  double mean = 0;
  double deviation = 0;  // of the sample

  static Spread of(std::span<const double> values);
  std::string text() const;
};

}  // namespace arcut::cli
