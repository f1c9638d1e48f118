#include "arcut/tasks/cross_validation.hpp"

#include "base/steps.hpp"

namespace arcut {
namespace {

// The nodes that have a label, and that the game is not given as known.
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

// The chosen graphs, or of a single graph the chosen nodes.
std::vector<GraphExample> part_of(const std::vector<GraphExample>& examples,
                                  const std::vector<std::size_t>& chosen) {
  if (examples.size() == 1) return {with_only(examples[0], chosen)};
  std::vector<GraphExample> part;
  for (const std::size_t k : chosen) part.push_back(examples[k]);
  return part;
}

}  // namespace

struct CrossValidation::State {
  Steps<> over_rows(Dataset rows, MultiLabelOptions options) {
    for (const Fold& fold : folds) {
      MultiLabelTrainer trainer(rows.select(fold.train), options);
      co_await train_fold(trainer);
      const MultiLabelModel model = trainer.model();
      const Dataset test = rows.select(fold.test);
      LabelMatrix given;
      if (options.given > 0) given = reveal(test.labels, options.given, options.seed, test.schema.targets);
      results.push_back({evaluate(model, test, given, options.parallel), model.settings, model.convergence});
    }
  }

  Steps<> over_graphs(std::vector<GraphExample> examples, GraphOptions options) {
    for (const Fold& fold : folds) {
      GraphTrainer trainer(part_of(examples, fold.train), options);
      co_await train_fold(trainer);
      const GraphModel model = trainer.model();
      const MultiLabelSettings settings{
          .lambda = model.lambda, .mu = model.mu, .label_noise = model.label_noise};
      results.push_back(
          {evaluate(model, part_of(examples, fold.test), options.parallel), settings, model.convergence});
    }
  }

  template <class Trainer>
  Steps<> train_fold(Trainer& trainer) {
    while (!trainer.done()) {
      trainer.step();
      const double folds_done = static_cast<double>(results.size()) + trainer.progress().fraction;
      fraction = folds_done / static_cast<double>(folds.size());
      co_yield {};
    }
  }

  std::vector<Fold> folds;
  std::vector<FoldResult> results;
  double fraction = 0;
  std::optional<Steps<>> steps;
};

CrossValidation::CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds)
    : state_(make_hidden<State>()) {
  Dataset rows = labelled_rows(std::move(data));
  state_->folds = make_folds(rows, folds, options.seed);
  state_->steps.emplace(state_->over_rows(std::move(rows), std::move(options)));
}

CrossValidation::CrossValidation(std::vector<GraphExample> examples, GraphOptions options, std::size_t folds,
                                 std::uint64_t seed)
    : state_(make_hidden<State>()) {
  for (const GraphExample& example : examples) example.validate();
  options.classes = std::max(options.classes, count_classes(examples));
  state_->folds = examples.size() == 1 ? make_folds(scored_nodes(examples[0]).size(), folds, seed)
                                       : make_folds(examples, folds, seed);
  state_->steps.emplace(state_->over_graphs(std::move(examples), std::move(options)));
}

void CrossValidation::step() {
  if (state_->steps) state_->steps->step();
}

bool CrossValidation::done() const {
  return state_->results.size() == state_->folds.size();
}

double CrossValidation::fraction() const {
  return state_->fraction;
}

const std::vector<FoldResult>& CrossValidation::folds() const {
  return state_->results;
}

Evaluation CrossValidation::pooled() const {
  std::vector<Evaluation> parts;
  for (const FoldResult& result : folds()) parts.push_back(result.evaluation);
  return pool(parts);
}

}  // namespace arcut
