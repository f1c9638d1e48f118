#include "tasks/fill/classifiers.hpp"

#include <algorithm>

#include "arcut/random.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kLeastTunedRows = 120;
constexpr std::size_t kMostTunedRows = 2000;
constexpr std::size_t kTuningRank = 512;
constexpr std::size_t kKernelCells = 1U << 24U;
constexpr double kGap = 0.02;

// Untuned, the two differ on purpose: the stiff one suits noisy labels, and the supple one clean labels.
constexpr double kLinearSoftness = 1.6;
constexpr double kKernelSoftness = 8;

Dataset examples_of(FeatureMatrix features, std::span<const int> known, std::size_t classes,
                    std::span<const std::size_t> rows) {
  const std::size_t first = first_played(classes);
  Dataset data{Schema::numbered(features.columns, classes - first),
               std::move(features),
               {rows.size(), classes - first}};
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const auto given = static_cast<std::size_t>(known[rows[k]]);
    if (given >= first) data.labels(k, given - first) = 1;
  }
  return data;
}

}  // namespace

std::vector<std::size_t> labelled_in(std::span<const int> known) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < known.size(); ++row) {
    if (known[row] != ClassColumn::kBlank) rows.push_back(row);
  }
  return rows;
}

Classifier::Classifier(FeatureKind kind, const FillOptions& options)
    : options_{.loss = options.loss,
               .features = kind,
               .lambda = options.lambda,
               .edges = EdgeKind::kNone,
               .gap = kGap,
               .max_passes = 200,
               .seed = options.seed,
               .parallel = options.parallel},
      settings_{.features = kind, .scaling = ScalingKind::kNone, .gamma = 1},
      softness_(kind == FeatureKind::kLinear ? kLinearSoftness : kKernelSoftness) {}

std::optional<MultiLabelTrainer> Classifier::tuner(const FeatureMatrix& features, std::span<const int> known,
                                                   std::size_t classes) const {
  std::vector<std::size_t> rows = labelled_in(known);
  if (options_.lambda || rows.size() < kLeastTunedRows) return std::nullopt;
  Random(options_.seed).shuffle(rows);
  rows.resize(std::min(rows.size(), kMostTunedRows));
  MultiLabelOptions options = options_;
  options.max_rank = kTuningRank;
  return MultiLabelTrainer(examples_of(features.select(rows), known, classes, rows), std::move(options));
}

void Classifier::adopt(const MultiLabelModel& tuned, std::span<const int> known) {
  settings_ = tuned.settings;
  softness_ =
      1 / (settings_.lambda * static_cast<double>(std::min(labelled_in(known).size(), kMostTunedRows)));
}

MultiLabelTrainer Classifier::trainer(const FeatureMatrix& features, const TableGraph& graph,
                                      std::span<const int> known, std::size_t classes) const {
  const std::vector<std::size_t> rows = labelled_in(known);
  MultiLabelOptions options = options_;
  options.scaling = settings_.scaling;
  options.lambda = options_.lambda.value_or(1 / (softness_ * static_cast<double>(rows.size())));
  if (settings_.features == FeatureKind::kKernel) options.gamma = settings_.gamma;
  options.max_rank = std::clamp<std::size_t>(kKernelCells / rows.size(), 256, 1024);
  return {examples_of(graph.inputs(settings_.scaling, features, rows), known, classes, rows),
          std::move(options)};
}

}  // namespace arcut::filling
