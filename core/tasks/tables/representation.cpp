#include "tasks/tables/representation.hpp"

#include <algorithm>

#include "features/gaussian_features.hpp"
#include "features/scaling.hpp"

namespace arcut {
namespace {

// Renumbers the columns of sparse rows so that none is empty. Returns the old number of each; or nothing, and
// leaves the rows alone, if most columns are in use.
std::vector<std::uint32_t> drop_empty_columns(FeatureMatrix& features) {
  std::vector<bool> is_used(features.columns);
  for (const std::uint32_t column : features.indices) is_used[column] = true;
  std::vector<std::uint32_t> used;
  for (std::uint32_t column = 0; column < features.columns; ++column) {
    if (is_used[column] || column == 0) used.push_back(column);  // the learners need a column
  }
  if (2 * used.size() > features.columns) return {};
  for (std::uint32_t& column : features.indices)
    column = static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), column) - used.begin());
  features.columns = used.size();
  return used;
}

// Undoes `drop_empty_columns` on values that have `per_column` for each column. The empty columns get zeros.
void widen(std::vector<float>& values, std::size_t per_column, std::span<const std::uint32_t> used,
           std::size_t columns) {
  if (values.empty()) return;
  std::vector<float> wide(columns * per_column);
  for (std::size_t k = 0; k < used.size(); ++k)
    std::copy_n(&values[k * per_column], per_column, &wide[used[k] * per_column]);
  values = std::move(wide);
}

}  // namespace

Representation::Representation(FeatureMatrix raw, bool sparse, const MultiLabelSettings& settings,
                               const MultiLabelOptions& options)
    : parallel_(options.parallel),
      raw_columns_(raw.columns),
      done_(settings.features == FeatureKind::kLinear) {
  if (sparse && raw.sparse()) used_columns_ = drop_empty_columns(raw);
  scaling_ = fit_scaling(raw, settings.scaling, sparse, options.parallel);
  features_ = scaled(std::move(raw), scaling_, options.parallel);
  if (done_) return;
  FeatureMatrix centres;
  if (options.landmarks == LandmarkKind::kCentres)
    centres = group_centres(features_, options.max_rank, options.seed, options.parallel);
  gaussian_.emplace(std::move(features_), std::move(centres), settings.gamma, options.max_rank, options.seed);
}

void Representation::step() {
  if (done_) return;
  gaussian_->step(parallel_);
  if (!gaussian_->done()) return;
  // Uncentred, all rows would share one large component, which slows dual ascent.
  features_ = gaussian_->take_features();
  gaussian_scaling_ = fit_plain_scaling(features_, ScalingKind::kNone, false, parallel_);
  features_ = scaled(std::move(features_), gaussian_scaling_, parallel_);
  done_ = true;
}

void Representation::describe(MultiLabelModel& model) const {
  model.scaling = scaling_;
  if (gaussian_) model.landmarks = gaussian_->landmarks();
  if (used_columns_.empty()) return;
  Scaling& scaling = model.scaling;
  for (auto* values : {&scaling.fill, &scaling.centre, &scaling.factor, &scaling.least, &scaling.most})
    widen(*values, 1, used_columns_, raw_columns_);
  if (!gaussian_) return;
  for (std::uint32_t& column : model.landmarks.indices) column = used_columns_[column];
  model.landmarks.columns = raw_columns_;
}

LinearWeights Representation::express(LinearWeights learned) const {
  if (gaussian_) {
    for (std::size_t label = 0; label < learned.weights.columns; ++label) {
      double intercept = learned.intercepts[label];
      for (std::size_t k = 0; k < learned.weights.rows; ++k) {
        learned.weights(k, label) *= gaussian_scaling_.factor[k];
        intercept -= double{learned.weights(k, label)} * gaussian_scaling_.centre[k];
      }
      learned.intercepts[label] = static_cast<float>(intercept);
    }
    learned.weights = gaussian_->landmark_weights(learned.weights);
  } else if (!used_columns_.empty()) {
    widen(learned.weights.values, learned.weights.columns, used_columns_, raw_columns_);
    learned.weights.rows = raw_columns_;
  }
  return learned;
}

Matrix<float> linear_terms(const FeatureMatrix& features, std::span<const std::size_t> rows,
                           const Matrix<float>& weights, std::span<const float> intercepts) {
  Matrix<float> terms(rows.size(), weights.columns);
  std::vector<Lanes> block(weights.rows);
  std::vector<Lanes> products(rows.size());
  for (std::size_t first = 0; first < weights.columns; first += kLanes) {
    const std::size_t used = std::min(kLanes, weights.columns - first);
    for (std::size_t k = 0; k < weights.rows; ++k) std::copy_n(&weights(k, first), used, block[k].begin());
    dot_rows(features, rows, block.data(), products.data());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::transform(products[i].begin(), products[i].begin() + used, &intercepts[first], &terms(i, first),
                     std::plus<>());
    }
  }
  return terms;
}

FeatureMatrix kernel_values(const MultiLabelModel& model, const FeatureMatrix& scaled_rows) {
  const std::vector<std::size_t> rows = indices_below(scaled_rows.rows);
  const std::vector<std::size_t> landmarks = indices_below(model.landmarks.rows);
  const std::vector<float> lengths = squared_lengths(scaled_rows);
  FeatureMatrix kernel = FeatureMatrix::dense(rows.size(), landmarks.size());
  LandmarkBlock block;
  std::vector<Lanes> values(rows.size());
  for (std::size_t first = 0; first < landmarks.size(); first += kLanes) {
    const std::size_t used = std::min(kLanes, landmarks.size() - first);
    block.load(model.landmarks, std::span(landmarks).subspan(first, used));
    block.kernel(scaled_rows, rows, lengths, static_cast<float>(model.settings.gamma), values.data());
    for (const std::size_t row : rows)
      std::copy_n(values[row].begin(), used, &kernel.values[row * kernel.columns + first]);
  }
  return kernel;
}

FeatureMatrix model_features(const MultiLabelModel& model, FeatureMatrix rows) {
  rows = scaled(std::move(rows), model.scaling);
  if (model.settings.features == FeatureKind::kLinear) return rows;
  return kernel_values(model, rows);
}

}  // namespace arcut
