#pragma once

#include <cstring>
#include <string>

#include "arcut/data/encode.hpp"
#include "arcut/data/write_csv.hpp"
#include "fuzz.hpp"

namespace arcut {

inline bool same_bits(const std::vector<float>& a, const std::vector<float>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(float)) == 0);
}

// Encodes the table for training, and promises that its own schema then encodes it the same way.
inline void fuzz_encoding(const Table& table, const ColumnChoice& choice) {
  table.preview(3, 3);
  Notes notes;
  if (const auto filling = unless_refused([&] { return class_data(table, choice, notes); })) {
    filling->features.validate();
    const std::vector<Target> apart = with_tags_apart(filling->schema.targets);
    const std::vector<ClassNumbers> classes = classes_of(apart, filling->labels);
    for (std::size_t k = 0; k < apart.size(); ++k) {
      for (const int index : classes[k])
        promise(index >= -1 && index < static_cast<int>(apart[k].classes.size()));
    }
  }
  const auto trained = unless_refused([&] { return training_data(table, choice, notes); });
  if (!trained) return;
  trained->features.validate();
  const Dataset matched = matching_data(table, trained->schema, notes);
  promise(same_bits(matched.features.values, trained->features.values));
  promise(matched.features.indices == trained->features.indices);
  promise(matched.labels == trained->labels);
  write_predictions(trained->schema, trained->labels);
}

}  // namespace arcut
