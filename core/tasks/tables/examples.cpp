#include "tasks/tables/examples.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

constexpr std::size_t kCellsWanted = 100000;
constexpr std::size_t kMostValues = std::size_t{1} << 24U;  // of the repeated features
constexpr std::size_t kMostMasks = 4;
constexpr float kRare = 0.02F;

// A given label as a feature: centred, so that one which is not given says nothing. That a rare label is 0
// says next to nothing either, and leaving it out keeps the rows sparse.
float as_feature(Label given, float share) {
  if (given == kUnknown || (given == 0 && share < kRare)) return 0;
  return static_cast<float>(given) - share;
}

// What brings the given labels to a mean squared length of 1, like the other features.
float unit_scale(const LabelMatrix& given, std::span<const float> shares) {
  double square = 0;
  for (std::size_t row = 0; row < given.rows; ++row) {
    for (std::size_t label = 0; label < given.columns; ++label)
      square += std::pow(as_feature(given(row, label), shares[label]), 2);
  }
  return square > 0 ? static_cast<float>(std::sqrt(static_cast<double>(given.rows) / square)) : 0;
}

// The rows, over and over, each followed by its given labels.
FeatureMatrix joined(const FeatureMatrix& rows, const LabelMatrix& given, std::span<const float> shares,
                     float scale) {
  FeatureMatrix all{given.rows, rows.columns + shares.size()};
  if (rows.sparse()) all.row_starts.push_back(0);
  for (std::size_t example = 0; example < given.rows; ++example) {
    const FeatureRow x = rows.row(example % rows.rows);
    all.values.insert(all.values.end(), x.values, x.values + x.size);
    if (rows.sparse()) all.indices.insert(all.indices.end(), x.indices, x.indices + x.size);
    for (std::size_t label = 0; label < shares.size(); ++label) {
      const float value = scale * as_feature(given(example, label), shares[label]);
      if (rows.sparse() && value == 0) continue;
      all.values.push_back(value);
      if (rows.sparse()) all.indices.push_back(static_cast<std::uint32_t>(rows.columns + label));
    }
    if (rows.sparse()) all.row_starts.push_back(all.values.size());
  }
  return all;
}

}  // namespace

Examples::Examples(const FeatureMatrix& features, const LabelMatrix& labels, std::span<const Target> targets,
                   const MultiLabelSettings& settings, std::uint64_t seed)
    : features_(features), labels_(labels), targets_(targets), noise_(settings.label_noise) {
  if (settings.given == 0) return;
  const std::size_t wanted =
      std::min(kCellsWanted / labels.values.size(), kMostValues / (features.values.size() + 1));
  masks_ = std::clamp<std::size_t>(wanted, 1, kMostMasks);
  std::vector<std::size_t> rows = indices_below(masks_ * labels.rows);
  for (std::size_t& row : rows) row %= labels.rows;
  repeated_labels_ = labels.select(rows);
  given_ = reveal(repeated_labels_, settings.given, seed + 1, targets);
  if (settings.edges == EdgeKind::kPairs) {
    const LabelCounts counts(labels);
    for (std::size_t label = 0; label < labels.columns; ++label)
      shares_.push_back(static_cast<float>(counts.share(label)));
    scale_ = unit_scale(given_, shares_);
  }
  with_given_ = joined(features, given_, shares_, scale_);
}

std::vector<std::size_t> Examples::of_rows(std::span<const std::size_t> rows) const {
  std::vector<std::size_t> examples;
  for (std::size_t mask = 0; mask < masks_; ++mask) {
    for (const std::size_t row : rows) examples.push_back(mask * labels_.rows + row);
  }
  return examples;
}

AscentProblem Examples::problem(std::span<const std::size_t> rows, LabelGraph graph) const {
  AscentProblem problem{
      features(), labels(), of_rows(rows), {}, std::move(graph.pairs), std::move(graph.features)};
  if (given_.rows > 0) problem.given = given_.select(problem.rows);
  for_each_target(targets_, [&](const Target& target, std::size_t first) {
    const bool classes = target.kind == TargetKind::kClasses;
    if (classes) problem.classes.push_back({first, target.width()});
    if (!noise_.is_none())
      problem.noise.resize(first + target.width(), classes ? noise_.among(target.width()) : noise_);
  });
  return problem;
}

LogisticRegression Examples::logistic(std::vector<std::vector<std::size_t>> fits,
                                      const ParallelFor& parallel) const {
  for (std::vector<std::size_t>& rows : fits) rows = of_rows(rows);
  return {features(), asked(indices_below(labels().rows)), targets_, fits, parallel};
}

LabelMatrix Examples::asked(std::span<const std::size_t> examples) const {
  LabelMatrix asked = labels().select(examples);
  if (given_.rows == 0) return asked;
  const LabelMatrix given = given_.select(examples);
  for (std::size_t cell = 0; cell < given.values.size(); ++cell) {
    if (given.values[cell] != kUnknown) asked.values[cell] = kUnknown;
  }
  return asked;
}

std::optional<GivenWeights> Examples::take_given_weights(LinearWeights& learned) const {
  if (shares_.empty()) return std::nullopt;
  Matrix<float>& all = learned.weights;
  GivenWeights given{shares_, {shares_.size(), all.columns}};
  all.rows = features_.columns;
  const std::span<const float> tail = std::span(all.values).subspan(all.rows * all.columns);
  std::transform(tail.begin(), tail.end(), given.weights.values.begin(),
                 [&](float weight) { return scale_ * weight; });
  all.values.resize(all.rows * all.columns);
  return given;
}

MultiLabelSettings for_logistic(MultiLabelSettings settings, const Dataset& data) {
  if (settings.edges == EdgeKind::kVectors && data.labels.columns <= kMaxGivenLabels)
    settings.edges = EdgeKind::kPairs;
  return settings;
}

void add_given_terms(const GivenWeights& weights, std::span<const Label> given, std::span<double> unary) {
  for (std::size_t from = 0; from < given.size(); ++from) {
    const float value = as_feature(given[from], weights.shares[from]);
    if (value == 0) continue;
    const std::span<const float> push = weights.weights.row(from);
    for (std::size_t label = 0; label < unary.size(); ++label) unary[label] += value * push[label];
  }
}

LabelMatrix reveal(const LabelMatrix& labels, double share, std::uint64_t seed,
                   std::span<const Target> targets) {
  if (!(share >= 0 && share < 1)) throw Error("the share of labels given must be at least 0 and below 1");
  if (!targets.empty()) validate_labels(labels, labels.rows, label_count(targets));
  // The labels of a target of classes give each other away, so they go together.
  std::vector<std::size_t> widths(labels.columns, 1);
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind == TargetKind::kClasses) widths[first] = target.width();
  });
  Random random(seed);
  LabelMatrix given(labels.rows, labels.columns, kUnknown);
  std::vector<std::size_t> present;
  for (std::size_t row = 0; row < labels.rows; ++row) {
    present.clear();
    for (std::size_t label = 0; label < labels.columns; label += widths[label]) {
      if (labels(row, label) != kUnknown) present.push_back(label);
    }
    if (present.empty()) continue;
    random.shuffle(present);
    const auto count =
        static_cast<std::size_t>(share * static_cast<double>(present.size()) + random.uniform());
    present.resize(std::min(count, present.size() - 1));
    for (const std::size_t label : present)
      std::copy_n(&labels(row, label), widths[label], &given(row, label));
  }
  return given;
}

}  // namespace arcut
