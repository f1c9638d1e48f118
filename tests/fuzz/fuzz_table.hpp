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
    for (const ClassColumn& target : filling->targets) {
      for (const int index : target.of_row)
        promise(index >= -1 && index < static_cast<int>(target.classes.size()));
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
