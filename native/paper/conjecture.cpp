#include <cmath>

#include "commands.hpp"

namespace arcut::cli {
namespace {

using paper::Labeller;

// One for each repeat.
struct Errors {
  std::vector<double> by_expansion;
  std::vector<double> by_same;
};

Report mean_of(const std::vector<double>& values) {
  const Spread spread = Spread::of(values);
  const double standard_error = spread.deviation / std::sqrt(static_cast<double>(values.size()));
  return {{{"mean", spread.mean}, {"standard_error", standard_error}},
          fixed(spread.mean) + " ± " + fixed(standard_error)};
}

std::vector<double> differences(std::vector<double> values, const std::vector<double>& others) {
  for (std::size_t k = 0; k < values.size(); ++k) values[k] -= others[k];
  return values;
}

}  // namespace

Report run(Context& context, const ConjectureArguments& arguments) {
  const std::array losses{Loss::kArc, Loss::kHinge};
  const std::array labellers{Labeller::kExpansion, Labeller::kOneSweep, Labeller::kGreedy};
  Json rows = Json::array();
  TextTable table("llr");
  table.add({"Loss", "Reply", "Error", "Harm", "Predicting with the reply"});
  const auto all_runs = static_cast<double>(losses.size() * labellers.size() * arguments.repeats);
  const auto repeat_training = [&](Loss loss, Labeller labeller, ProgressBar& bar) {
    Errors errors;
    for (std::size_t repeat = 0; repeat < arguments.repeats; ++repeat) {
      bar.show(static_cast<double>(rows.size() * arguments.repeats + repeat) / all_runs, "training");
      const auto [by_expansion, by_same] = paper::train_with_weak_reply(
          loss, labeller, arguments.options, arguments.seed + repeat, context.parallel());
      errors.by_expansion.push_back(by_expansion);
      errors.by_same.push_back(by_same);
    }
    return errors;
  };
  for (ProgressBar bar = context.progress_bar(); const Loss loss : losses) {
    std::vector<double> unharmed;
    for (const Labeller labeller : labellers) {
      const Errors errors = repeat_training(loss, labeller, bar);
      if (labeller == Labeller::kExpansion) unharmed = errors.by_expansion;
      const Report error = mean_of(errors.by_expansion);
      const Report harm = mean_of(differences(errors.by_expansion, unharmed));
      const Report by_same = mean_of(errors.by_same);
      const std::string loss_name(name_of(loss));
      const std::string reply(name_of(labeller));
      rows.push_back({{"loss", loss_name},
                      {"reply", reply},
                      {"error", error.json},
                      {"harm", harm.json},
                      {"error_with_reply", by_same.json}});
      table.add(
          {loss_name, reply, error.text, labeller == Labeller::kExpansion ? "" : harm.text, by_same.text});
    }
  }
  return {{{"repeats", arguments.repeats}, {"rows", rows}},
          table.text() + "\nShares of wrong pixels on new pictures, ± the standard error of " +
              count_of(arguments.repeats, "repeat") +
              ".\nError predicts by expansion. Harm is what the weaker reply in training adds to it.\n"};
}

}  // namespace arcut::cli
