#include "arcut/tasks/fill.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

struct RowsRequest {
  std::optional<std::size_t> game_of_class;
  std::vector<Edge> links;
  bool probabilities = false;
  std::vector<std::string> groups;

  ARCUT_FIELDS(game_of_class, links, probabilities, groups)
};

int start_fill_rows(Dataset data, FillOptions options, RowsRequest request) {
  options.links = std::move(request.links);
  options.probabilities = request.probabilities;
  data.groups = number_groups(request.groups);
  auto result = [game_of_class = request.game_of_class](const FillTrainer& trainer) {
    const auto game = game_of_class ? std::optional(trainer.game(0, *game_of_class)) : std::nullopt;
    return object(
        {{"column", trainer.columns().front()}, {"classes", trainer.target(0).classes}, {"game", game}});
  };
  return start_job(FillTrainer(std::move(data), std::move(options)), std::move(result));
}

int start_fill(FeatureMatrix features, std::vector<int> classes, FillOptions options, RowsRequest request) {
  const int last = classes.empty() ? 1 : std::max(1, *std::max_element(classes.begin(), classes.end()));
  if (static_cast<std::size_t>(last) >= kMaxCategories) throw Error("classes must count from 0");
  if (last == 1) require_some_zero(Labelling(classes.begin(), classes.end()));
  std::vector<std::string> names;
  for (int number = 0; number <= last; ++number) names.push_back(std::to_string(number));
  return start_fill_rows(class_dataset(std::move(features), target_with_classes("classes", names), classes),
                         std::move(options), std::move(request));
}

int start_fill_by_name(FeatureMatrix features, std::span<const std::string> names, FillOptions options,
                       RowsRequest request) {
  const Target target = class_target(names);
  const ClassNumbers classes = classes_of({&target, 1}, class_labels(names, target)).front();
  return start_fill_rows(class_dataset(std::move(features), target, classes), std::move(options),
                         std::move(request));
}

}  // namespace

EMSCRIPTEN_BINDINGS(fill) {
  bind<start_fill>("startFill features classes options options");
  bind<start_fill_by_name>("startFillByName features classes options options");
  bind<write_classes>("writeClasses schema columns scores ?kept");
  bind<predict_classes>("predictClasses model features");
  bind<overload_for<FillModel>(predict)>("version1.predictClasses model features");
  bind<overload_for<FillModel>(evaluate)>("version1.evaluate model data");
}

}  // namespace arcut::js
