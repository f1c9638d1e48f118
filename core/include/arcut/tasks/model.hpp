// Trained models, as plain data, and their versioned JSON form.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "arcut/dataset.hpp"
#include "arcut/data/encode.hpp"
#include "arcut/tasks/segment_model.hpp"
#include "arcut/game/game.hpp"
#include "arcut/learn/shared_learner.hpp"
#include "arcut/learn/training.hpp"

namespace arcut {

enum class FeatureKind : std::uint8_t { kLinear, kKernel };

enum class ScalingKind : std::uint8_t {
  kNone,      // columns keep their relative sizes
  kStandard,  // each column by its deviation
  kRange,     // each column by its range
  kQuantile,  // each value by its rank in the training column
  kUnitRows,  // each row to length 1
};

enum class EdgeKind : std::uint8_t { kNone, kPairs, kVectors };

// The names of these choices in files and options, in the order of their values.
inline constexpr std::array<std::string_view, 2> kLossNames{"arc", "hinge"};
inline constexpr std::array<std::string_view, 2> kFeatureNames{"linear", "kernel"};
inline constexpr std::array<std::string_view, 5> kScalingNames{"none", "standard", "range", "quantile",
                                                               "unit-rows"};
inline constexpr std::array<std::string_view, 3> kEdgeNames{"none", "pairs", "vectors"};

// Values are clipped to `least` and `most`; missing ones take `fill`; values become ranks or rows get length
// 1, if the kind says so; then each column becomes (x − centre) × factor.
struct Scaling {
  ScalingKind kind = ScalingKind::kStandard;
  std::vector<float> fill;
  std::vector<float> centre;
  std::vector<float> factor;
  Matrix<float> quantiles;   // kQuantile: a row of rising values for each column
  bool sparse = false;       // the scaled rows are; then only columns that are mostly filled have a centre
  std::vector<float> least;  // both empty where no column had far outliers
  std::vector<float> most;
};

// What training chose or was told.
struct MultiLabelSettings {
  FeatureKind features = FeatureKind::kLinear;
  ScalingKind scaling = ScalingKind::kStandard;
  EdgeKind edges = EdgeKind::kPairs;
  double lambda = 0;
  double mu = 0;
  double gamma = 0;  // kernel: exp(−γ ‖x − landmark‖²) on scaled rows
  double given = 0;  // the share of each row's labels that training gave away
};

struct MultiLabelModel {
  Schema schema;
  Loss loss = Loss::kArc;
  Costs costs;
  MultiLabelSettings settings;
  Convergence convergence;

  Scaling scaling;
  FeatureMatrix landmarks;  // kernel: scaled training rows
  Matrix<float> weights;    // a row for each feature or landmark, a column for each label
  std::vector<float> intercepts;
  std::vector<Edge> edges;  // between labels
  Labelling majority;       // the constant predictor

  // Throws Error unless the parts fit together.
  void validate() const;
};

struct GraphModel {
  Loss loss = Loss::kArc;
  Costs costs;
  double lambda = 0;
  double mu = 0;
  Convergence convergence;

  SharedWeights weights;  // on features in the user's units
  double intercept = 0;
  Label majority = 0;  // the constant predictor
};

enum class FillGraph : std::uint8_t {
  kNone,
  kNeighbours,  // each row to its nearest rows
  kComplete,    // every row to every other, as in the paper
};

// What a row's unary term is made of.
enum class FillFeatures : std::uint8_t {
  kNone,     // only what the known labels give by spreading along the graph
  kLinear,   // also a linear classifier's score
  kKernel,   // also a Gaussian-kernel classifier's score
  kBlended,  // also both
};

inline constexpr std::array<std::string_view, 3> kFillGraphNames{"none", "neighbours", "complete"};
inline constexpr std::array<std::string_view, 4> kFillFeatureNames{"none", "linear", "kernel", "blended"};

// It holds the table's rows, since new rows join their graph.
struct FillModel {
  struct Column {
    ClassColumn target;
    FillGraph graph = FillGraph::kNeighbours;
    std::vector<MultiLabelModel> classifiers;  // a linear one, a kernel one, both or neither
    SharedWeights weights;                     // for every class against the rest
  };

  Schema schema;
  Loss loss = Loss::kArc;
  std::size_t neighbours = 0;
  FeatureMatrix rows;
  std::vector<Column> columns;
  bool robust_scaling = false;  // whether `row_points` scaled the rows robustly

  // Throws Error unless the parts fit each other.
  void validate() const;
};

// The targets that a model with no tags has.
std::vector<Target> targets_of(const FillModel& model);

using Model = std::variant<MultiLabelModel, GraphModel, FillModel, SegmentModel>;

std::string write_model(const Model& model);

// `name` is for messages. Throws Error for a damaged model or a newer format.
Model read_model(std::string_view json, std::string_view name = "model");

}  // namespace arcut
