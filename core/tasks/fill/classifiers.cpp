#include "tasks/fill/classifiers.hpp"

#include <algorithm>

#include "features/scaling.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kTuningRank = 512;
constexpr std::size_t kKernelCells = 1U << 24U;
constexpr double kGap = 0.02;

Dataset examples_of(FeatureMatrix features, std::span<const int> known,
                    const std::vector<std::string>& classes, std::span<const std::size_t> rows) {
  const Target target = target_of({.name = "class", .classes = classes});
  std::vector<int> given;
  for (const std::size_t row : rows) given.push_back(known[row]);
  Dataset data{Schema::numbered(features.columns, 0), std::move(features), labels_of(target, given)};
  data.schema.targets = {target};
  return data;
}

MultiLabelOptions classifier_options(FeatureKind kind, std::size_t max_rank, const FillOptions& options) {
  return {.loss = options.loss,
          .features = kind,
          .max_rank = max_rank,
          .landmarks = LandmarkKind::kRows,
          .edges = EdgeKind::kNone,
          .probabilities = false,
          .gap = kGap,
          .max_passes = 200,
          .seed = options.seed,
          .parallel = options.parallel};
}

}  // namespace

std::vector<std::size_t> labelled_in(std::span<const int> known) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < known.size(); ++row) {
    if (known[row] != ClassColumn::kBlank) rows.push_back(row);
  }
  return rows;
}

Steps<ClassifierSettings> tune_kernel(const FeatureMatrix& features, const ClassColumn& target,
                                      const Groups& groups, std::vector<std::size_t> rows,
                                      std::optional<ScalingKind> scaling, const FillOptions& options) {
  Dataset data = examples_of(features.select(rows), target.of_row, target.classes, rows);
  data.groups = select_groups(groups, rows);
  MultiLabelOptions tuning = classifier_options(FeatureKind::kKernel, kTuningRank, options);
  tuning.scaling = scaling;
  const TableToTune table{data, data.labels, is_mostly_zero(data.features), /*repeats=*/1};
  double fraction = 0;
  const Tuned tuned = co_await tune(table, tuning, fraction);
  co_return {tuned.settings.features, tuned.game.c, tuned.settings.scaling, tuned.settings.gamma};
}

MultiLabelTrainer classifier_trainer(const ClassifierSettings& settings, const FeatureMatrix& features,
                                     const TableGraph& graph, std::span<const int> known,
                                     const std::vector<std::string>& classes, const FillOptions& options) {
  const std::vector<std::size_t> rows = labelled_in(known);
  const auto max_rank = std::clamp<std::size_t>(kKernelCells / rows.size(), 256, 1024);
  MultiLabelOptions fixed = classifier_options(settings.features, max_rank, options);
  fixed.scaling = settings.scaling;
  fixed.lambda = options.lambda.value_or(1 / (settings.c * static_cast<double>(rows.size())));
  if (settings.features == FeatureKind::kKernel) fixed.gamma = settings.gamma;
  return {examples_of(graph.inputs(settings.scaling, features, rows), known, classes, rows),
          std::move(fixed)};
}

}  // namespace arcut::filling
