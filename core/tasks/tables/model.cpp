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
  require_fit(labels > 0 && weights.has_shape(kernel ? landmarks.rows : width, labels), "weights");
  require_fit(intercepts.size() == labels, "intercepts");
  const auto is_label = [](Label label) { return label == 0 || label == 1; };
  require_fit(majority.size() == labels && std::all_of(majority.begin(), majority.end(), is_label),
              "majority labels");
  if (given)
    require_fit(given->shares.size() == labels && given->weights.has_shape(labels, labels), "given weights");
  const std::size_t calibrated = calibration.slopes.empty() ? 0 : labels;
  require_fit(calibration.slopes.size() == calibrated && calibration.offsets.size() == calibrated,
              "calibrations");
  Game{std::vector<double>(labels), edges, {}, costs}.validate();
}

}  // namespace arcut
