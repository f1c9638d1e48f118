// Results that several subcommands print, each as JSON and as text.
#pragma once

#include <span>
#include <string>

#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/model.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "context.hpp"

namespace arcut::cli {

// A struct becomes an object of its ARCUT_FIELDS, a matrix a list of its rows, an enumeration its name, and
// an empty optional null.
template <class T>
Json json_of(const T& value) {
  Json json = Json::array();
  if constexpr (std::is_enum_v<T>) {
    json = std::string(name_of(value));
  } else if constexpr (requires { value.has_value(); }) {
    json = value ? json_of(*value) : Json();
  } else if constexpr (requires { value.row(0); }) {
    for (std::size_t r = 0; r < value.rows; ++r) json.push_back(value.row(r));
  } else if constexpr (Record<T>) {
    json = Json::object();
    for_each_field(value, [&](const char* name, const auto& field) { json[name] = json_of(field); });
  } else if constexpr (requires { requires Record<typename T::value_type>; }) {
    for (const auto& item : value) json.push_back(json_of(item));
  } else {
    json = value;
  }
  return json;
}

// What the model is, what tuning chose, and how training ended.
Report describe(const MultiLabelModel& model);
Report describe(const GraphModel& model);
Report describe(const FillModel& model);
Report describe(const SegmentModel& model);

// The text is the options that would make the same choices.
Report describe(const MultiLabelSettings& settings);
Report describe_for_graphs(const MultiLabelSettings& settings, bool mended);  // lambda, mu and the noise
Report describe(const LabelNoise& noise);
Report describe(const Convergence& convergence);

// The wrong rows and confusion matrix of each class column, the table by label, then the totals.
Report describe(const Evaluation& evaluation);

// Appends the list that --doubts asks for.
void add_doubts(Report& report, std::vector<Doubt> doubts, bool of_graphs);

// "churn=yes" for a label whose positive class is "yes", and just "churn" if that class is "1".
std::string shown_name(const std::string& label, const std::string& positive);

// `subject` is "training", or "fold 3".
void warn_unless_converged(const Convergence& convergence, const std::string& subject = "training");

// Steps a trainer to its end behind a progress bar, and returns its model.
template <class Trainer>
auto train_to_end(const Context& context, Trainer trainer) {
  for (ProgressBar bar = context.progress_bar(); !trainer.done();) {
    trainer.step();
    bar.show(trainer.progress());
  }
  return trainer.model();
}

struct Spread {
  double mean = 0;
  double deviation = 0;  // the sample standard deviation

  static Spread of(std::span<const double> values);
  std::string text() const;
};

}  // namespace arcut::cli
