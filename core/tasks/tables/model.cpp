#include "arcut/tasks/model.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"

namespace arcut {
namespace {

void require(bool holds, const char* part) {
  if (!holds) throw Error(std::string("the model is damaged: its ") + part + " do not fit the rest");
}

template <class T>
bool has_shape(const Matrix<T>& matrix, std::size_t rows, std::size_t columns) {
  return matrix.rows == rows && (rows == 0 || matrix.columns == columns) &&
         matrix.values.size() == std::uint64_t{rows} * columns;
}

}  // namespace

void MultiLabelModel::validate() const {
  schema.validate();
  const std::size_t width = schema.width();
  const std::size_t labels = label_count(schema.targets);
  require(scaling.fill.size() == width && scaling.factor.size() == width && scaling.centre.size() == width,
          "scales");
  require(
      scaling.least.size() == scaling.most.size() && (scaling.most.empty() || scaling.most.size() == width),
      "limits");
  if (scaling.kind == ScalingKind::kQuantile) {
    const Matrix<float>& quantiles = scaling.quantiles;
    require(!scaling.sparse && has_shape(quantiles, width, std::max<std::size_t>(quantiles.columns, 2)),
            "quantiles");
    for (std::size_t c = 0; c < width; ++c) {
      require(std::is_sorted(quantiles.row(c).begin(), quantiles.row(c).end()), "quantiles");
    }
  }
  const bool kernel = settings.features == FeatureKind::kKernel;
  if (kernel) {
    landmarks.validate();
    require(landmarks.columns == width && settings.gamma > 0 && settings.gamma <= 1e12, "landmarks");
  }
  require(
      labels > 0 && weights.columns == labels && has_shape(weights, kernel ? landmarks.rows : width, labels),
      "weights");
  require(intercepts.size() == labels, "intercepts");
  require(majority.size() == labels, "majority labels");
  Game{std::vector<double>(labels), edges, {}, costs}.validate();
}

}  // namespace arcut
