#include "arcut/tasks/cross_validation.hpp"

#include <memory>

namespace arcut {
namespace {

// Steps a trainer, and then hands its model to `score`.
template <class Trainer, class Score>
CrossValidation::Run run_of(Trainer trainer, Score score) {
  return
      [shared = std::make_shared<Trainer>(std::move(trainer)), score = std::move(score)](double& fraction) {
        shared->step();
        fraction = shared->progress().fraction;
        return shared->done() ? std::optional(score(shared->model())) : std::nullopt;
      };
}

// Those with a label that is not also known.
std::vector<std::size_t> scored_nodes(const GraphExample& graph) {
  std::vector<std::size_t> nodes = indices_below(graph.labels.size());
  std::erase_if(nodes, [&](std::size_t node) {
    return graph.labels[node] == kUnknown || (!graph.known.empty() && graph.known[node] != kUnknown);
  });
  return nodes;
}

// The graph with the labels at these places among its scored nodes, and no others.
GraphExample with_only(const GraphExample& graph, const std::vector<std::size_t>& places) {
  const std::vector<std::size_t> nodes = scored_nodes(graph);
  GraphExample part = graph;
  for (const std::size_t node : nodes) part.labels[node] = kUnknown;
  for (const std::size_t place : places) part.labels[nodes[place]] = graph.labels[nodes[place]];
  return part;
}

}  // namespace

CrossValidation::CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds) {
  const auto rows = std::make_shared<const Dataset>(labelled_rows(std::move(data)));
  folds_ = make_folds(*rows, folds, options.seed);
  start_ = [rows, options = std::move(options)](const Fold& fold) {
    const auto score = [test = rows->select(fold.test), options](const MultiLabelModel& model) {
      LabelMatrix given;
      if (options.given > 0) given = reveal(test.labels, options.given, options.seed, test.schema.targets);
      return FoldResult{evaluate(model, test, given, options.parallel), model.settings, model.convergence};
    };
    return run_of(MultiLabelTrainer(rows->select(fold.train), options), score);
  };
}

CrossValidation::CrossValidation(std::vector<GraphExample> examples, GraphOptions options, std::size_t folds,
                                 std::uint64_t seed) {
  for (const GraphExample& example : examples) example.validate();
  options.classes = std::max(options.classes, count_classes(examples));
  const bool by_node = examples.size() == 1;
  folds_ =
      by_node ? make_folds(scored_nodes(examples[0]).size(), folds, seed) : make_folds(examples, folds, seed);
  start_ = [examples = std::move(examples), options = std::move(options), by_node](const Fold& fold) {
    const auto select = [&](const std::vector<std::size_t>& chosen) {
      if (by_node) return std::vector{with_only(examples[0], chosen)};
      std::vector<GraphExample> part;
      for (const std::size_t k : chosen) part.push_back(examples[k]);
      return part;
    };
    const auto score = [test = select(fold.test), options](const GraphModel& model) {
      return FoldResult{evaluate(model, test, options.parallel),
                        {.lambda = model.lambda, .mu = model.mu, .label_noise = model.label_noise},
                        model.convergence};
    };
    return run_of(GraphTrainer(select(fold.train), options), score);
  };
}

void CrossValidation::step() {
  if (done()) return;
  if (!run_) run_ = start_(folds_[results_.size()]);
  std::optional<FoldResult> result = run_(fold_fraction_);
  if (!result) return;
  results_.push_back(std::move(*result));
  run_ = nullptr;
  fold_fraction_ = 0;
}

double CrossValidation::fraction() const {
  return (static_cast<double>(results_.size()) + fold_fraction_) / static_cast<double>(folds_.size());
}

Evaluation CrossValidation::pooled() const {
  std::vector<Evaluation> parts;
  for (const FoldResult& result : results_) parts.push_back(result.evaluation);
  return pool(parts);
}

}  // namespace arcut
