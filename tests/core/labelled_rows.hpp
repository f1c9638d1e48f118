#pragma once

#include "arcut/random.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut::testing {

// Labels come in threes that mostly agree; each three follows one feature, through noise that they share.
inline Dataset related_labels(std::size_t rows, std::size_t labels, std::uint64_t seed) {
  constexpr std::size_t kFeatures = 5;
  Random random(seed);
  Dataset data{Schema::numbered(kFeatures, labels), FeatureMatrix::dense(rows, kFeatures), {rows, labels}};
  for (float& value : data.features.values) value = static_cast<float>(random.normal());
  for (std::size_t row = 0; row < rows; ++row) {
    double cause = 0;
    for (std::size_t label = 0; label < labels; ++label) {
      if (label % 3 == 0)
        cause = data.features.row(row).values[label / 3 % kFeatures] + random.normal() - 0.3;
      data.labels(row, label) = static_cast<Label>(cause + 0.2 * random.normal() > 0);
    }
  }
  return data;
}

// One label, true inside a circle: no line tells it.
inline Dataset inside_circle(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  Dataset data{Schema::numbered(2, 1), FeatureMatrix::dense(rows, 2), {rows, 1}};
  for (float& value : data.features.values) value = static_cast<float>(random.uniform(-1, 1));
  for (std::size_t row = 0; row < rows; ++row) {
    const float* const x = data.features.row(row).values;
    data.labels(row, 0) = static_cast<Label>(x[0] * x[0] + x[1] * x[1] < 0.6);
  }
  return data;
}

// One target of classes that lie in a row along one feature, so that no line parts a middle one from the
// rest.
inline Dataset graded_rows(std::size_t rows, std::size_t classes, double blur, std::uint64_t seed) {
  Random random(seed);
  Dataset data{Schema::numbered(1, 0), {rows, 1}, {rows, classes}};
  data.schema.targets = {{"grade", TargetKind::kClasses, {}}};
  for (std::size_t grade = 0; grade < classes; ++grade)
    data.schema.targets[0].classes.push_back(std::to_string(grade));
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t grade = random.below(classes);
    data.features.values.push_back(static_cast<float>(static_cast<double>(grade) + blur * random.normal()));
    data.labels(row, grade) = 1;
  }
  return data;
}

// Documents of a few words out of 300; label k is true where word k is there. Column 299 is a year.
inline Dataset word_rows(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  Dataset data{Schema::numbered(300, 4), {rows, 300, {}, {}, {0}}, {rows, 4}};
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::uint32_t word = 0; word < 300; ++word) {
      if (word < 299 && !random.chance(word < 4 ? 0.3 : 0.02)) continue;
      data.features.indices.push_back(word);
      data.features.values.push_back(word < 299 ? 1 : static_cast<float>(2000 + random.below(20)));
      if (word < 4) data.labels(row, word) = 1;
    }
    data.features.row_starts.push_back(data.features.values.size());
  }
  return data;
}

inline MultiLabelOptions linear(double lambda) {
  return {.features = FeatureKind::kLinear, .scaling = ScalingKind::kStandard, .lambda = lambda};
}

inline void backwards_for(std::size_t count, const std::function<void(std::size_t)>& job) {
  while (count-- > 0) job(count);
}

}  // namespace arcut::testing
