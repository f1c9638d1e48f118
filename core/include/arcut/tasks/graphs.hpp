// Learning on a user's own graphs, with one set of weights for all their nodes and edges.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arcut/game/potts.hpp"
#include "arcut/graph_example.hpp"
#include "arcut/hidden.hpp"
#include "arcut/scoring/doubts.hpp"
#include "arcut/scoring/evaluation.hpp"
#include "arcut/scoring/folds.hpp"
#include "arcut/tasks/model.hpp"
#include "arcut/tasks/progress.hpp"

namespace arcut {

// Regularisation applies to scaled features: node features are standardised and gain an intercept, and
// edge features are brought to a root mean square of 1. Unlabelled nodes and their edges take no part.
struct GraphOptions {
  Loss loss = Loss::kArc;
  std::optional<double> lambda;  // tuned by default
  std::optional<double> mu;      // by default, lambda
  bool edges = true;
  double miss_cost = 1;
  // By default training mends the labels that the model plainly disagrees with. Given rates are corrected for
  // instead, unless they are higher than the labels allow. Rates of 0 take the labels as they are.
  std::optional<LabelNoise> label_noise;
  double gap = 1e-3;  // relative; with more than two classes it is an estimate
  int max_iterations = kMaxPasses;
  std::size_t classes = 0;  // by default count_classes; more where these examples lack the last ones
  ParallelFor parallel = serial_for;

  ARCUT_FIELDS(loss, lambda, mu, edges, miss_cost, label_noise, gap, max_iterations, classes)
};

// Trains by cutting planes. A pass costs two minimum cuts of every graph, or two sweeps of alpha-expansion
// with more classes, and a fit takes tens of passes.
class GraphTrainer {
 public:
  // Throws Error for bad examples or options.
  GraphTrainer(std::vector<GraphExample> examples, const GraphOptions& options);

  void step();                       // does a short piece of the work
  bool done() const;                 // whether step() has nothing left to do
  const Progress& progress() const;  // how far the work has come
  GraphModel model() const;          // the best so far

 private:
  struct State;
  Hidden<State> state_;
};

// Steps a GraphTrainer until it is done.
GraphModel train(std::vector<GraphExample> examples, const GraphOptions& options = {});

// Folds of whole examples, in which copies stay together as those of rows do.
std::vector<Fold> make_folds(std::span<const GraphExample> examples, std::size_t count, std::uint64_t seed);

// The answers for the nodes of one graph.
struct GraphPrediction {
  Labelling labels;
  // p; for a hinge model, the labels again. With more classes, a run of them a node.
  std::vector<double> scores;

  // Of the game: the higher, the surer a 1; ±infinity at known nodes. With more classes, a run for each node
  // of every class's level, given the neighbours' answers.
  std::vector<double> levels;

  ARCUT_FIELDS(labels, scores, levels)
};

// The game that a model of two classes plays on an example. A model of more classes throws Error.
Game game_for(const GraphModel& model, const GraphExample& example);
// The game that a model of more classes plays. A model of two classes throws Error.
PottsGame potts_game_for(const GraphModel& model, const GraphExample& example);

// Solves that game. It reads the example's `known` labels and never its answers.
GraphPrediction predict(const GraphModel& model, const GraphExample& example);

// The labels alone, for the cost of one minimum cut or one alpha-expansion.
Labelling predict_labels(const GraphModel& model, const GraphExample& example);

// An example's labels, changed wherever the model's potential outweighs them. Unknown labels stay unknown.
Labelling mend_labels(const GraphModel& model, const GraphExample& example);

// The labels that the model most disagrees with. A doubt's row is an example, and its label a node's number.
std::vector<Doubt> find_doubts(const GraphModel& model, std::span<const GraphExample> examples,
                               std::size_t count, const ParallelFor& parallel = serial_for);

// Compares the model's answers with the examples' labels. Known and unlabelled nodes do not count.
Evaluation evaluate(const GraphModel& model, std::span<const GraphExample> examples,
                    const ParallelFor& parallel = serial_for);

}  // namespace arcut
