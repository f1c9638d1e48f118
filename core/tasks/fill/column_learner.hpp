// Learns to fill one column, in short steps:
//
// 1. tune the classifiers;
// 2. hide each fold of labelled rows in turn, and gather the evidence that the rest give;
// 3. learn by ARC how to weigh that evidence and the edges, with the hidden rows as the free nodes;
// 4. choose between those weights and simpler ones, by cutting the table around each fold's rows;
// 5. cut all of it with every label known.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "arcut/learn/shared_learner.hpp"
#include "tasks/fill/classifiers.hpp"
#include "tasks/fill/evidence.hpp"

namespace arcut::filling {

class ColumnLearner {
 public:
  // All but the target must outlive it.
  ColumnLearner(const FeatureMatrix& features, const TableGraph& graph, ClassColumn target,
                const FillOptions& options);
  ColumnLearner(const ColumnLearner&) = delete;  // its tasks point to it
  ColumnLearner& operator=(const ColumnLearner&) = delete;

  void step();
  bool done() const { return tasks_.empty(); }
  double fraction() const { return 1 - static_cast<double>(tasks_.size()) / static_cast<double>(all_tasks_); }
  const Convergence& convergence() const { return convergence_; }

  // Once done.
  const FillModel::Column& model() const { return model_; }
  const FilledColumn& result() const { return result_; }
  Game game(std::size_t of_class) const;

 private:
  struct Candidate {
    SharedWeights weights;
    std::vector<bool> wrong;  // on each hidden row
  };

  // Each returns whether it has finished.
  bool tune(Classifier& classifier);
  bool fit(const Classifier& classifier, const std::vector<int>& known);
  bool gather(std::size_t fold, const std::vector<int>& known);
  bool learn_weights();
  bool validate(std::size_t fold);
  bool finish();

  std::vector<std::size_t> hidden_nodes(std::size_t fold) const;
  int answer(std::size_t fold, std::size_t node) const;
  std::array<double, kIntercept> correlations() const;
  SharedWeights prior() const;
  std::vector<SharedExample> hidden_examples() const;

  const FeatureMatrix& features_;
  const TableGraph& graph_;
  const FillOptions& options_;
  FillModel::Column model_;
  std::vector<Classifier> classifiers_;
  std::vector<std::vector<std::size_t>> folds_;  // the rows that each hides
  std::deque<Evidence> evidence_;                // of each fold, then of all labels
  std::vector<Candidate> candidates_;
  FilledColumn result_;
  Convergence convergence_;

  std::deque<std::function<bool()>> tasks_;
  std::size_t all_tasks_ = 0;
  std::optional<MultiLabelTrainer> trainer_;
  std::optional<SharedLearner> learner_;
};

}  // namespace arcut::filling
