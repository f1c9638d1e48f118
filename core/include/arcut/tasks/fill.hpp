// Semi-supervised learning: one node a row of a table, and the labelled rows known.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arcut/data/encode.hpp"
#include "arcut/game/potts.hpp"
#include "arcut/hidden.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut {

// Left empty, `graph` is kNeighbours and `features` kBlended. Without `lambda`, the kernel classifier is
// tuned where there are enough labels.
struct FillOptions {
  Loss loss = Loss::kArc;
  std::optional<FillGraph> graph;
  std::optional<FillFeatures> features;
  std::optional<double> lambda;  // of the classifiers
  std::size_t neighbours = 10;
  std::uint64_t seed = 1;
  ParallelFor parallel = serial_for;

  // The user's own network, between rows. A link has no direction, and a pair counts once, with its largest
  // weight. A column is filled without the links only if the evidence is against them.
  std::vector<Edge> links;
  bool probabilities = false;  // sets FilledColumn::probabilities; a column then needs 10 labels
  bool with_model = false;     // the steps go on to train the model

  ARCUT_FIELDS(loss, graph, features, lambda, neighbours, seed)
};

// The answers for one target or tag, and an estimate of their error.
struct FilledColumn {
  std::vector<int> of_row;     // the class of every row; a labelled row keeps its own
  std::vector<double> scores;  // p of that class; 1 for a labelled row
  std::size_t filled = 0;

  // Errors on labelled rows that were hidden from all learning and tuning. Too few labels leave `validated`
  // at 0.
  std::size_t validated = 0;
  double validation_error = 0;
  double constant_error = 0;    // of always answering the commonest class
  bool beats_constant = false;  // by more than chance would explain

  FillGraph graph = FillGraph::kNeighbours;
  FillFeatures features = FillFeatures::kNone;
  bool used_links = false;  // as each row's neighbours

  // A row for each row and a column for each class, calibrated on the hidden rows. Empty unless asked for.
  Matrix<double> probabilities;

  ARCUT_FIELDS(of_row, scores, filled, validated, validation_error, constant_error, beats_constant, graph,
               features, used_links, probabilities)
};

// Fills in the unknown labels of the data. It gives a column for each target, or for each tag of a target.
// After one search for neighbours, a column costs up to six fits of each classifier, and cuts of the graph of
// rows. Memory grows with rows × (neighbours + features + classes).
class FillTrainer {
 public:
  // Throws Error for bad data or options.
  FillTrainer(Dataset data, FillOptions options);

  void step();                       // does a short piece of the work
  bool done() const;                 // whether step() has nothing left to do
  const Progress& progress() const;  // how far the work has come

  // The name and classes of a column. A tag is a two-valued target under the tag's name.
  const Target& target(std::size_t column) const;

  // These throw Error until done.
  const std::vector<FilledColumn>& columns() const;

  // As FilledColumn has them when they are asked for; but empty, not an error, if the column has too few
  // labels.
  Matrix<double> probabilities(std::size_t column) const;

  // An ordinary classifier, trained on the filled table. Without `with_model`, each call trains it.
  MultiLabelModel model() const;

  // The game of one class against the rest. Of two classes only the second has one, and it is what was cut.
  Game game(std::size_t column = 0, std::size_t of_class = 1) const;

  // What was cut for a column of three classes or more.
  PottsGame potts_game(std::size_t column = 0) const;

 private:
  struct State;
  Hidden<State> state_;
};

// Steps a FillTrainer until it is done.
std::vector<FilledColumn> fill(Dataset data, FillOptions options = {});

// The trainer behind FillTrainer::model, for columns that were filled earlier. Their probabilities may be
// empty.
MultiLabelTrainer classifier_trainer(const Dataset& data, std::span<const FilledColumn> columns,
                                     const FillOptions& options);

// The table's own bytes with the blanks filled. `scores` appends, for each target, p and a mark on the filled
// rows. Any probabilities come last.
std::string write_filled(const Table& table, const std::vector<TargetCells>& targets,
                         const std::vector<FilledColumn>& columns, bool scores = false);

// A classifier's answers for new rows, as a column for each target or tag.
std::vector<FilledColumn> predict_classes(const MultiLabelModel& model, const FeatureMatrix& features,
                                          const ParallelFor& parallel = serial_for);

// A header of the targets' names and a class for each new row. `scores` adds p after each target.
std::string write_classes(const Schema& schema, const std::vector<FilledColumn>& columns, bool scores = false,
                          std::span<const TextColumn> kept = {});

// The rest is for the models that version 1 saved.

// Labels new rows, whose features are encoded by the model's schema.
std::vector<FilledColumn> predict(const FillModel& model, const FeatureMatrix& features,
                                  const ParallelFor& parallel = serial_for);

// Scores those answers against the rows' own labels.
Evaluation evaluate(const FillModel& model, const Dataset& data, const ParallelFor& parallel = serial_for);

}  // namespace arcut
