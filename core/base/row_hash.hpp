// Telling copies of a row from different rows.
#pragma once

#include <cmath>
#include <cstdint>

#include "arcut/matrix.hpp"
#include "arcut/random.hpp"

namespace arcut {

// All missing values are one value.
inline std::uint32_t bits_of(float value) {
  return std::isnan(value) ? ~0U : __builtin_bit_cast(std::uint32_t, value);
}

// The same for a dense row and its sparse form.
inline std::uint64_t hash_of(FeatureRow x) {
  std::uint64_t hash = 0;
  for (std::size_t k = 0; k < x.size; ++k) {
    if (x.values[k] != 0) hash += Random(std::uint64_t{x.column(k)} << 32U | bits_of(x.values[k])).next();
  }
  return hash;
}

}  // namespace arcut
