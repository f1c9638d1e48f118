// Every method on the same training and test examples.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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
  kPlainArc,  // with no correction for wrong labels
  kArc
};

constexpr std::array<std::string_view, 8> names_of(Method /*method*/) {
  return {"constant",       "binary-relevance", "ml-knn",    "rank-svm",
          "structured-svm", "arc-no-edges",     "arc-plain", "arc"};
}

inline bool takes_graphs(Method method) {
  return method == Method::kConstant || method >= Method::kStructuredSvm;
}

struct ComparisonOptions {
  std::vector<Method> methods;
  std::size_t folds = 10;
  double given = 0;  // the share of each example's labels that training and prediction are given
  double flip = 0;   // the chance that a training label is made wrong
  std::uint64_t seed = 1;
  ParallelFor parallel = serial_for;
  std::function<void(double)> progress;
};

struct ExampleScore {
  double wrong = 0;
  double scored = 0;
};

struct FoldScore {
  std::vector<ExampleScore> examples;  // those with something to score
  ExampleScore total;
  std::optional<double> class_error;  // as Evaluation::error

  void add(const Evaluation& example);
  double loss() const { return total.wrong / total.scored; }  // the share of wrong answers
};

struct MethodResult {
  Method method = Method::kConstant;
  std::vector<FoldScore> folds;     // those with something to score
  std::vector<double> label_noise;  // the rate that ARC found, one a fold
  double seconds = 0;               // tuning, training and prediction, over all folds
  std::size_t unconverged = 0;      // folds
};

// The difference between two methods' losses, averaged over the folds.
struct Difference {
  double mean = 0;
  std::optional<double> standard_error;  // absent for a single test example
};

// One method's loss less another's, paired by test example.
Difference paired_difference(const MethodResult& result, const MethodResult& base);

// Double oracle, playing the trained ARC model's games on test rows.
struct OracleCounts {
  std::size_t games = 0;
  std::size_t cuts = 0;
  std::size_t unfinished = 0;  // games that met the round limit

  ARCUT_FIELDS(cuts, games, unfinished)
};

struct Comparison {
  std::vector<MethodResult> results;  // in the order asked for
  OracleCounts oracle;                // empty unless ARC ran on a table
};

// ARC tunes itself once a fold, and ARC without edges reuses its choices. On clean labels so does the
// structured SVM; the hinge loss is about twice ARC's, so its regularisation is doubled. Throws Error if a
// label is blank.
Comparison compare_methods(const Dataset& data, std::span<const Fold> folds,
                           const ComparisonOptions& options);

// Each method tunes itself. All must take graphs.
Comparison compare_methods(std::span<const GraphExample> examples, std::span<const Fold> folds,
                           const ComparisonOptions& options);

// The rows of both, which have the same columns.
Dataset concatenate(Dataset first, const Dataset& second);

}  // namespace arcut::paper
