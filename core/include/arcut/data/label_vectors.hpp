// Word vectors for the names of labels, from which the paper makes its edge features.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

// The vectors that were found for a list of labels.
struct LabelVectors {
  Matrix<float> vectors;             // one row a label; NaN throughout where it has no vector
  std::vector<std::string> missing;  // the names of those labels

  ARCUT_FIELDS(vectors, missing)
};

// Looks the labels up in GloVe or word2vec text. A name of several words takes the mean of their vectors.
// Throws Error for a malformed file; `name` is for messages.
LabelVectors read_label_vectors(std::string_view text, const std::vector<std::string>& labels,
                                std::string_view name);

}  // namespace arcut
