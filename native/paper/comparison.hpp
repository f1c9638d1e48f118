// Every method on the same training and test rows.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "arcut/tasks/cross_validation.hpp"

namespace arcut::paper {

enum class Method : std::uint8_t {
  kConstant,
  kBinaryRelevance,
  kMlKnn,
  kRankSvm,
  kStructuredSvm,
  kArcWithoutEdges,
  kArc
};

constexpr std::array<std::string_view, 7> names_of(Method /*method*/) {
  return {"constant", "binary-relevance", "ml-knn", "rank-svm", "structured-svm", "arc-no-edges", "arc"};
}

struct MethodResult {
  Method method = Method::kConstant;
  std::vector<double> losses;   // Hamming loss, one a fold
  double seconds = 0;           // tuning, training and prediction, over all folds
  std::size_t unconverged = 0;  // folds
};

// Double oracle, playing the trained ARC model's games on test rows.
struct OracleCounts {
  std::size_t games = 0;
  std::size_t cuts = 0;
  std::size_t unfinished = 0;  // games that met the round limit
};

struct Comparison {
  std::vector<MethodResult> results;  // in the order asked for
  OracleCounts oracle;                // empty unless ARC ran
};

// ARC tunes itself once a fold. The structured SVM and ARC without edges reuse its choices; the hinge loss is
// about twice ARC's, so its regularisation is doubled. Throws Error if a label is blank.
Comparison compare_methods(const Dataset& data, std::span<const Fold> folds, std::span<const Method> methods,
                           const MultiLabelOptions& options, const std::function<void(double)>& progress);

// The rows of both, which have the same columns.
Dataset concatenate(Dataset first, const Dataset& second);

}  // namespace arcut::paper
