#include <algorithm>

#include "arcut/tasks/multi_label_model.hpp"
#include "base/wording.hpp"

namespace arcut {

void MultiLabelModel::validate() const {
  schema.validate();
  const std::size_t width = schema.width();
  const std::size_t labels = label_count(schema.targets);
  require_fit(scaling.fits(width), "scales");
  const bool kernel = settings.features == FeatureKind::kKernel;
  if (kernel) {
    landmarks.validate();
    require_fit(landmarks.columns == width && settings.gamma > 0 && settings.gamma <= 1e12, "landmarks");
  }
  const auto require_weights = [&](const auto& linear) {
    require_fit(labels > 0 && linear.weights.has_shape(kernel ? landmarks.rows : width, labels), "weights");
    require_fit(linear.intercepts.size() == labels, "intercepts");
    if (!linear.given) return;
    require_fit(linear.given->shares.size() == labels && linear.given->weights.has_shape(labels, labels),
                "given weights");
  };
  require_weights(*this);
  if (logistic) require_weights(*logistic);
  const auto is_label = [](Label label) { return label == 0 || label == 1; };
  require_fit(majority.size() == labels && std::all_of(majority.begin(), majority.end(), is_label),
              "majority labels");
  const std::size_t calibrated = calibration.slopes.empty() ? 0 : labels;
  require_fit(calibration.slopes.size() == calibrated && calibration.offsets.size() == calibrated,
              "calibrations");
  require_fit(calibration.smoothing.value_or(0) >= 0 && calibration.smoothing.value_or(0) < 1,
              "calibrations");
  Game{std::vector<double>(labels), edges, {}, costs}.validate();
}

}  // namespace arcut
