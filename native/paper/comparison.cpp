#include "comparison.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <optional>

#include "arcut/error.hpp"
#include "arcut/game/double_oracle.hpp"
#include "arcut/random.hpp"
#include "methods.hpp"
#include "scoring/scorer.hpp"

namespace arcut::paper {
namespace {

// With chance `flip`, one of the other classes.
int flipped(int label, std::size_t classes, double flip, Random& random) {
  if (!random.chance(flip) || classes < 2) return label;
  return static_cast<int>((static_cast<std::size_t>(label) + 1 + random.below(classes - 1)) % classes);
}

// A FoldRun is made from the data, a fold, the options and the random numbers that flip labels. It scores one
// method at a time.
template <class FoldRun, class Data>
Comparison run_folds(const Data& data, std::span<const Fold> folds, const ComparisonOptions& options) {
  Comparison comparison;
  for (const Method method : options.methods) comparison.results.push_back({method});
  // ARC goes first, since other methods reuse its tuning, whose time should count as ARC's.
  std::deque<MethodResult*> turns;
  for (MethodResult& result : comparison.results)
    result.method == Method::kArc ? turns.push_front(&result) : turns.push_back(&result);
  Random random(options.seed);
  double done = 0;
  for (const Fold& fold : folds) {
    FoldRun run(data, fold, options, random);
    for (MethodResult* result : turns) {
      const auto start = std::chrono::steady_clock::now();
      FoldScore score = run.score(*result);
      result->seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      if (!score.examples.empty()) result->folds.push_back(std::move(score));
      options.progress(++done / static_cast<double>(folds.size() * options.methods.size()));
    }
    if constexpr (requires { run.count_cuts(comparison.oracle); }) run.count_cuts(comparison.oracle);
  }
  if (comparison.results.at(0).folds.empty()) throw Error("no test example has a label to score");
  return comparison;
}

constexpr std::size_t kGamesPerFold = 200;

void flip_labels(Dataset& data, double flip, Random& random) {
  for (std::size_t row = 0; row < data.labels.rows; ++row) {
    for_each_target(data.schema.targets, [&](const Target& target, std::size_t first) {
      const std::span<Label> labels = data.labels.row(row).subspan(first, target.width());
      if (target.kind == TargetKind::kClasses) {
        target.set_class(flipped(target.class_of(labels), target.width(), flip, random), labels);
      } else {
        for (Label& label : labels) label = static_cast<Label>(flipped(label, 2, flip, random));
      }
    });
  }
}

class TableFold {
 public:
  TableFold(const Dataset& data, const Fold& fold, const ComparisonOptions& options, Random& random)
      : train_(data.select(fold.train)),
        test_(data.select(fold.test)),
        options_{.given = options.given,
                 .label_noise = LabelNoise{options.flip, options.flip},
                 .seed = options.seed,
                 .parallel = options.parallel},
        has_flips_(options.flip > 0) {
    flip_labels(train_, options.flip, random);
    if (options.given > 0) given_ = reveal(test_.labels, options.given, options.seed, test_.schema.targets);
  }

  FoldScore score(MethodResult& result) {
    const LabelMatrix said = labels_by(result);
    const Scorer empty(test_.schema.targets, Labelling(said.columns));
    Scorer all = empty;
    FoldScore score;
    for (std::size_t row = 0; row < said.rows; ++row) {
      const std::vector<double> sure(said.row(row).begin(), said.row(row).end());
      Answer answer{said.row(row), sure, sure};
      if (given_.rows > 0) answer.given = given_.row(row);
      Scorer one = empty;
      one.add(answer, test_.labels.row(row));
      all.merge(one);
      score.add(one.result());
    }
    score.class_error = all.result().error;
    return score;
  }

  void count_cuts(OracleCounts& counts) const {
    if (!arc_) return;
    std::vector<GameSolution> solutions(std::min(kGamesPerFold, test_.features.rows));
    options_.parallel(solutions.size(), [&](std::size_t g) {
      solutions[g] =
          solve_by_double_oracle(game_for(*arc_, test_.features, g * test_.features.rows / solutions.size()));
    });
    for (const GameSolution& solution : solutions) {
      ++counts.games;
      counts.cuts += static_cast<std::size_t>(solution.cuts);
      counts.unfinished += solution.converged ? 0 : 1;
    }
  }

 private:
  const MultiLabelModel& arc() {
    if (!arc_) arc_ = train(train_, options_);
    return *arc_;
  }

  // ARC's settings are tuned with its correction for wrong labels. They would be unfair to a method that has
  // no such correction, so that method tunes its own.
  MultiLabelOptions options_of(Method method) {
    const bool is_hinge = method == Method::kStructuredSvm;
    MultiLabelOptions options = options_;
    options.loss = is_hinge ? Loss::kHinge : Loss::kArc;
    if (method == Method::kPlainArc || (is_hinge && has_flips_)) {
      options.label_noise = LabelNoise();
      return options;
    }
    const MultiLabelSettings& tuned = arc().settings;
    options.features = tuned.features;
    options.scaling = tuned.scaling;
    if (tuned.features == FeatureKind::kKernel) options.gamma = tuned.gamma;
    options.lambda = tuned.lambda * (is_hinge ? 2 : 1);
    if (is_hinge && tuned.mu > 0) options.mu = tuned.mu * 2;
    options.label_noise = tuned.label_noise;
    options.probabilities = false;
    options.edges = is_hinge ? tuned.edges : EdgeKind::kNone;
    return options;
  }

  LabelMatrix labels_by(MethodResult& result) {
    const auto problem = [&] {
      return standardised({train_.features, train_.labels, test_.features, train_.schema.targets});
    };
    const auto labels_of = [&](const MultiLabelModel& model) {
      result.unconverged += model.convergence.converged ? 0 : 1;
      return predict(model, test_.features, given_, options_.parallel).labels;
    };
    switch (result.method) {
      case Method::kConstant:
        return constant_predictor(problem());
      case Method::kBinaryRelevance:
        return binary_relevance(problem(), options_.seed, options_.parallel);
      case Method::kMlKnn:
        return ml_knn(problem(), kNeighbours, options_.parallel);
      case Method::kRankSvm:
        return rank_svm(problem(), options_.seed, options_.parallel);
      case Method::kArc:
        result.label_noise.push_back(arc().settings.label_noise.missed);
        return labels_of(arc());
      default:
        return labels_of(train(train_, options_of(result.method)));
    }
  }

  Dataset train_;
  Dataset test_;
  LabelMatrix given_;
  MultiLabelOptions options_;
  bool has_flips_;
  std::optional<MultiLabelModel> arc_;
};

// The labels that prediction is not given.
Labelling open_labels(const GraphExample& example) {
  Labelling labels = example.labels;
  for (std::size_t node = 0; node < std::min(labels.size(), example.known.size()); ++node) {
    if (example.known[node] != kUnknown) labels[node] = kUnknown;
  }
  return labels;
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

class GraphFold {
 public:
  GraphFold(std::span<const GraphExample> examples, const Fold& fold, const ComparisonOptions& options,
            Random& random)
      : classes_(count_classes(examples)), parallel_(options.parallel) {
    for (const std::size_t k : fold.train) {
      flip_labels(train_.emplace_back(examples[k]), classes_, options.flip, random);
      give_labels(train_.back(), options.given, random.next());
    }
    for (const std::size_t k : fold.test)
      give_labels(test_.emplace_back(examples[k]), options.given, random.next());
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
    GraphOptions options{.classes = classes_, .parallel = parallel_};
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
  std::size_t classes_;
  ParallelFor parallel_;
};

}  // namespace

Comparison compare_methods(const Dataset& data, std::span<const Fold> folds,
                           const ComparisonOptions& options) {
  if (std::count(data.labels.values.begin(), data.labels.values.end(), kUnknown) > 0) {
    throw Error("the comparison methods need every label of every row, but some are blank");
  }
  return run_folds<TableFold>(data, folds, options);
}

Dataset concatenate(Dataset first, const Dataset& second) {
  first.features.append(second.features);
  first.labels.append(second.labels);
  return first;
}

Comparison compare_methods(std::span<const GraphExample> examples, std::span<const Fold> folds,
                           const ComparisonOptions& options) {
  return run_folds<GraphFold>(examples, folds, options);
}

void FoldScore::add(const Evaluation& example) {
  const auto answers = static_cast<double>(example.scored);
  if (answers == 0) return;
  examples.push_back({std::round(example.hamming * answers), answers});
  total = {total.wrong + examples.back().wrong, total.scored + answers};
}

// The errors within one example are correlated, so this is a cluster-robust standard error, with a cluster
// for each example.
Difference paired_difference(const MethodResult& result, const MethodResult& base) {
  const auto folds = static_cast<double>(base.folds.size());
  Difference difference;
  for (std::size_t f = 0; f < base.folds.size(); ++f)
    difference.mean += (result.folds[f].loss() - base.folds[f].loss()) / folds;

  double squares = 0;
  double examples = 0;
  for (std::size_t f = 0; f < base.folds.size(); ++f) {
    const double weight = 1 / (folds * base.folds[f].total.scored);
    for (std::size_t k = 0; k < base.folds[f].examples.size(); ++k) {
      const auto [wrong, scored] = base.folds[f].examples[k];
      const double residual = result.folds[f].examples[k].wrong - wrong - difference.mean * scored;
      squares += std::pow(weight * residual, 2);
      ++examples;
    }
  }
  if (examples > 1) difference.standard_error = std::sqrt(squares * examples / (examples - 1));
  return difference;
}

}  // namespace arcut::paper
