// Multi-label learning: one graph a row, one node a label, each label with its own weights.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arcut/hidden.hpp"
#include "arcut/parallel.hpp"
#include "arcut/scoring/doubts.hpp"
#include "arcut/scoring/evaluation.hpp"
#include "arcut/tasks/model.hpp"
#include "arcut/tasks/progress.hpp"

namespace arcut {

// The points that kernel features measure a row against.
enum class LandmarkKind : std::uint8_t {
  kCentres,  // of groups of three rows
  kRows,     // a little more accurate, but the model then holds training rows
};

constexpr std::array<std::string_view, 2> names_of(LandmarkKind /*kind*/) {
  return {"centres", "rows"};
}

// A choice left empty is made by cross-validation on the training rows.
struct MultiLabelOptions {
  Loss loss = Loss::kArc;
  std::optional<FeatureKind> features;
  std::optional<ScalingKind> scaling;
  std::optional<double> lambda;
  std::optional<double> gamma;
  std::optional<double> mu;     // the edges' regularisation; by default it follows lambda
  std::size_t max_rank = 2048;  // the most landmarks that kernel features take
  LandmarkKind landmarks = LandmarkKind::kCentres;

  EdgeKind edges = EdgeKind::kPairs;
  Matrix<float> label_vectors;  // for EdgeKind::kVectors, as read_label_vectors gives them
  std::size_t partners = 0;     // each label's most related labels that it may share an edge with; 0: by size

  double given = 0;  // trains for completion, with this share of each row's labels given
  double miss_cost = 1;
  std::optional<LabelNoise> label_noise;  // by default the labels are taken as they are
  bool probabilities = true;              // without them, training at given settings is several times as fast

  double gap = 1e-3;  // relative
  int max_passes = kMaxPasses;
  std::uint64_t seed = 1;
  ParallelFor parallel = serial_for;

  ARCUT_FIELDS(loss, features, scaling, lambda, gamma, mu, max_rank, landmarks, edges, label_vectors,
               partners, given, miss_cost, label_noise, probabilities, gap, max_passes, seed)
};

// Training in short steps, for callers that show progress or may stop.
// A pass of dual ascent costs rows × features × labels, where a kernel has a feature for each landmark and
// costs rows × landmarks² to set up. Tuning repeats that for about ten candidates, on up to 8,000 rows.
class MultiLabelTrainer {
 public:
  // Throws Error for bad data or options. Given `outcomes`, with a row for each labelled row, the
  // probabilities are fitted to those in place of the data's labels.
  MultiLabelTrainer(Dataset data, MultiLabelOptions options, LabelMatrix outcomes = {});

  void step();                       // does a short piece of the work
  bool done() const;                 // whether step() has nothing left to do
  const Progress& progress() const;  // how far the work has come

  // The model so far. Throws Error while the stage is still kTuning.
  MultiLabelModel model() const;

 private:
  struct State;
  Hidden<State> state_;
};

// Steps a MultiLabelTrainer until it is done.
MultiLabelModel train(Dataset data, MultiLabelOptions options = {});

// A row for each row, and a column for each label.
struct MultiLabelPrediction {
  LabelMatrix labels;
  Matrix<double> scores;  // p; for a hinge model, the labels again

  ARCUT_FIELDS(labels, scores)
};

// Plays each row's game. `given` is empty, or has the labels that are known and kUnknown for those to
// predict.
MultiLabelPrediction predict(const MultiLabelModel& model, const FeatureMatrix& features,
                             const LabelMatrix& given = {}, const ParallelFor& parallel = serial_for);

// Each label's level: the higher, the surer that it is 1. A given label's is infinite.
Matrix<double> predict_levels(const MultiLabelModel& model, const FeatureMatrix& features,
                              const LabelMatrix& given = {}, const ParallelFor& parallel = serial_for);

// Each label's chance of being true. The answer of `predict` is always the likeliest class; with a cost of
// misses, the one of least expected cost. Throws Error for a model that has no probabilities.
Matrix<double> predict_probabilities(const MultiLabelModel& model, const FeatureMatrix& features,
                                     const LabelMatrix& given = {}, const ParallelFor& parallel = serial_for);

// The same before the sigmoid or softmax, and counted from where a label's answer becomes 1.
Matrix<double> predict_log_odds(const MultiLabelModel& model, const FeatureMatrix& features,
                                const LabelMatrix& given = {}, const ParallelFor& parallel = serial_for);

// The data's labels that the model most disagrees with. A margin is in log odds, or in levels if the model
// has no probabilities.
std::vector<Doubt> find_doubts(const MultiLabelModel& model, const Dataset& data, std::size_t count,
                               const ParallelFor& parallel = serial_for);

// Compares the model's answers with the data's labels. Blank and given labels do not count.
Evaluation evaluate(const MultiLabelModel& model, const Dataset& data, const LabelMatrix& given = {},
                    const ParallelFor& parallel = serial_for);

// The game that the model plays on one row.
Game game_for(const MultiLabelModel& model, const FeatureMatrix& features, std::size_t row,
              const Labelling& known = {});

// Keeps a random share of each row's labels, never all of them, and makes the rest kUnknown. The labels of
// one of the `targets` that has several classes count as one.
LabelMatrix reveal(const LabelMatrix& labels, double share, std::uint64_t seed,
                   std::span<const Target> targets = {});

// A feature, and how strongly it moves a label.
struct Influence {
  std::string name;
  double weight = 0;

  ARCUT_FIELDS(name, weight)
};

// For each label, the features that move it most, strongest first: the mean slope of the label's unary term
// along each scaled feature.
std::vector<std::vector<Influence>> strongest_features(const MultiLabelModel& model, std::size_t count);

}  // namespace arcut
