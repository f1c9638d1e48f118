#include <algorithm>

#include "trial.hpp"

namespace arcut::paper {
namespace {

// The labels that prediction is not given.
Labelling open_labels(const GraphExample& example) {
  Labelling labels = example.labels;
  for (std::size_t node = 0; node < std::min(labels.size(), example.known.size()); ++node) {
    if (example.known[node] != kUnknown) labels[node] = kUnknown;
  }
  return labels;
}

std::size_t class_count(std::span<const GraphExample> examples) {
  Label highest = 1;
  for (const GraphExample& example : examples) {
    for (const Label label : example.labels) highest = std::max(highest, label);
  }
  return static_cast<std::size_t>(highest) + 1;
}

void flip_labels(GraphExample& example, std::size_t classes, double flip, Random& random) {
  const Labelling open = open_labels(example);
  for (std::size_t node = 0; node < open.size(); ++node) {
    if (open[node] != kUnknown)
      example.labels[node] = static_cast<Label>(flipped(open[node], classes, flip, random));
  }
}

void give_labels(GraphExample& example, double share, std::uint64_t seed) {
  if (share == 0 || example.labels.empty()) return;
  LabelMatrix open(1, example.labels.size());
  open.values = open_labels(example);
  const Labelling given = reveal(open, share, seed).values;
  example.known.resize(given.size(), kUnknown);
  for (std::size_t node = 0; node < given.size(); ++node) {
    if (given[node] != kUnknown) example.known[node] = given[node];
  }
}

class FoldRun {
 public:
  FoldRun(std::span<const GraphExample> examples, const Fold& fold, const Trial& trial, Random& random)
      : parallel_(trial.parallel) {
    const std::size_t classes = class_count(examples);
    for (const std::size_t k : fold.train) {
      flip_labels(train_.emplace_back(examples[k]), classes, trial.flip, random);
      give_labels(train_.back(), trial.given, random.next());
    }
    for (const std::size_t k : fold.test)
      give_labels(test_.emplace_back(examples[k]), trial.given, random.next());
  }

  FoldScore score(MethodResult& result) const {
    const bool is_constant = result.method == Method::kConstant;
    const GraphModel model = train(train_, options_of(result.method));
    if (!is_constant && !model.convergence.converged) ++result.unconverged;
    if (result.method == Method::kArc) result.label_noise.push_back(model.label_noise.missed);

    std::vector<Evaluation> evaluations(test_.size());
    parallel_(test_.size(), [&](std::size_t k) { evaluations[k] = evaluate(model, {&test_[k], 1}); });
    FoldScore score;
    for (Evaluation& evaluation : evaluations) {
      if (is_constant) evaluation.hamming = evaluation.constant_hamming;
      score.add(evaluation);
    }
    return score;
  }

 private:
  GraphOptions options_of(Method method) const {
    GraphOptions options{.parallel = parallel_};
    if (method == Method::kStructuredSvm) options.loss = Loss::kHinge;
    if (method == Method::kArcWithoutEdges) options.edges = false;
    if (method == Method::kPlainArc) options.label_noise = LabelNoise();
    if (method == Method::kConstant) {
      // Every model has the constant predictor beside it, so the quickest will do.
      options.lambda = 1;
      options.max_iterations = 1;
    }
    return options;
  }

  std::vector<GraphExample> train_;
  std::vector<GraphExample> test_;
  ParallelFor parallel_;
};

}  // namespace

Comparison compare_methods(std::span<const GraphExample> examples, std::span<const Fold> folds,
                           const Trial& trial) {
  return run_trial<FoldRun>(examples, folds, trial);
}

}  // namespace arcut::paper
