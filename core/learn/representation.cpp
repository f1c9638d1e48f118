#include "learn/representation.hpp"

#include <algorithm>
#include <numeric>

#include "learn/scaling.hpp"

namespace arcut {

Representation::Representation(FeatureMatrix raw, bool sparse, const MultiLabelSettings& settings,
                               std::size_t max_rank, std::uint64_t seed, const ParallelFor& parallel)
    : scaling_(fit_scaling(raw, settings.scaling, sparse, parallel)),
      features_(scaled(std::move(raw), scaling_, parallel)),
      done_(settings.features == FeatureKind::kLinear) {
  if (done_) return;

  gaussian_.emplace(std::move(features_), settings.gamma, max_rank, seed);
}

void Representation::step(const ParallelFor& parallel) {
  if (done_) return;
  gaussian_->step(parallel);
  if (!gaussian_->done()) return;
  // Uncentred, all rows would share one large component, which slows dual ascent.
  features_ = gaussian_->take_features();
  gaussian_scaling_ = fit_plain_scaling(features_, ScalingKind::kNone, false, parallel);
  features_ = scaled(std::move(features_), gaussian_scaling_, parallel);
  done_ = true;
}

void Representation::express(LabelWeights learned, MultiLabelModel& model) const {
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
    model.landmarks = gaussian_->landmarks();
  }
  model.scaling = scaling_;
  model.weights = std::move(learned.weights);
  model.intercepts = std::move(learned.intercepts);
  model.edges = std::move(learned.edges);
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

Matrix<float> unary_terms(const MultiLabelModel& model, const FeatureMatrix& scaled_rows) {
  const std::vector<std::size_t> rows = indices_below(scaled_rows.rows);
  if (model.settings.features == FeatureKind::kLinear) {
    return linear_terms(scaled_rows, rows, model.weights, model.intercepts);
  }
  return linear_terms(kernel_values(model, scaled_rows), rows, model.weights, model.intercepts);
}

}  // namespace arcut
