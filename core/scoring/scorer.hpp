// Tallies how a model's answers compare with the truth.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/parallel.hpp"
#include "arcut/scoring/evaluation.hpp"
#include "arcut/target.hpp"

namespace arcut {

// What a model made of one example, by node. The nodes are the labels of the targets, once for a row of a
// table and many times over for a graph.
struct Answer {
  std::span<const Label> labels;
  std::span<const double> strategy;  // p
  std::span<const double> levels;
  std::span<const Label> given;  // may be empty
  double loss = 0;
  std::span<const double>
      probabilities;  // may be empty; they give the Brier score, and rank better than levels
};

class Scorer {
 public:
  // `majority` is the constant predictor, by label.
  Scorer(std::span<const Target> targets, Labelling majority, Costs costs = {});

  // Nodes that were given, or whose truth is unknown, are not scored.
  void add(const Answer& answer, std::span<const Label> truth);
  void merge(const Scorer& other);

  Evaluation result();

 private:
  struct LabelTally {
    std::size_t hits = 0;
    std::size_t false_alarms = 0;
    std::array<std::vector<float>, 2> levels;  // by the truth
  };

  void add_label(const Answer& answer, Label truth, std::size_t node);
  void add_binary(const Answer& answer, Label truth, std::size_t node);
  void add_class(const Answer& answer, std::span<const Label> truth, std::size_t first_node,
                 std::size_t target);
  TargetScore target_score(std::size_t target, std::size_t first) const;

  std::span<const Target> targets_;
  Labelling majority_;
  Costs costs_;
  std::vector<LabelTally> tallies_;
  std::vector<Matrix<std::uint32_t>> confusions_;  // of the targets with several classes
  Evaluation sums_;
};

// Runs add(scorer, i) for each example, in parallel on copies of `empty`, and scores the whole.
Evaluation score(const Scorer& empty, std::size_t examples, const ParallelFor& parallel,
                 const std::function<void(Scorer&, std::size_t)>& add);

}  // namespace arcut
