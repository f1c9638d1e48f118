#include "comparison.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

#include "arcut/error.hpp"
#include "arcut/game/double_oracle.hpp"
#include "methods.hpp"

namespace arcut::paper {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kGamesPerFold = 200;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

MultiLabelOptions variant_of(MultiLabelOptions options, const MultiLabelSettings& tuned, Method method) {
  const bool hinge = method == Method::kStructuredSvm;
  options.features = tuned.features;
  options.scaling = tuned.scaling;
  if (tuned.features == FeatureKind::kKernel) options.gamma = tuned.gamma;
  options.lambda = tuned.lambda * (hinge ? 2 : 1);
  if (hinge && tuned.mu > 0) options.mu = tuned.mu * 2;
  options.loss = hinge ? Loss::kHinge : Loss::kArc;
  options.edges = hinge ? tuned.edges : EdgeKind::kNone;
  return options;
}

class FoldRun {
 public:
  FoldRun(const Dataset& data, const Fold& fold, const MultiLabelOptions& options)
      : train_(data.select(fold.train)), test_(data.select(fold.test)), options_(options) {}

  void score(MethodResult& result) {
    if (result.method >= Method::kStructuredSvm && !arc_) {
      const auto start = Clock::now();
      arc_ = train(train_, options_);
      arc_seconds_ = seconds_since(start);
    }
    const auto start = Clock::now();
    result.losses.push_back(hamming_loss(labels_by(result), test_.labels));
    result.seconds += seconds_since(start) + (result.method == Method::kArc ? arc_seconds_ : 0);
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
  LabelMatrix labels_by(MethodResult& result) const {
    const auto problem = [&] { return standardised({train_.features, train_.labels, test_.features}); };
    const auto labels_of = [&](const MultiLabelModel& model) {
      result.unconverged += model.convergence.converged ? 0 : 1;
      return predict(model, test_.features, {}, options_.parallel).labels;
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
        return labels_of(*arc_);
      default:
        return labels_of(train(train_, variant_of(options_, arc_->settings, result.method)));
    }
  }

  Dataset train_;
  Dataset test_;
  const MultiLabelOptions& options_;
  std::optional<MultiLabelModel> arc_;
  double arc_seconds_ = 0;
};

}  // namespace

Comparison compare_methods(const Dataset& data, std::span<const Fold> folds, std::span<const Method> methods,
                           const MultiLabelOptions& options, const std::function<void(double)>& progress) {
  if (std::count(data.labels.values.begin(), data.labels.values.end(), kUnknown) > 0) {
    throw Error("the comparison methods need every label of every row, but some are blank");
  }
  Comparison comparison;
  for (const Method method : methods) comparison.results.push_back({method});
  double done = 0;
  for (const Fold& fold : folds) {
    FoldRun run(data, fold, options);
    for (MethodResult& result : comparison.results) {
      run.score(result);
      progress(++done / static_cast<double>(folds.size() * methods.size()));
    }
    run.count_cuts(comparison.oracle);
  }
  return comparison;
}

Dataset concatenate(Dataset first, const Dataset& second) {
  first.features.append(second.features);
  first.labels.values.insert(first.labels.values.end(), second.labels.values.begin(),
                             second.labels.values.end());
  first.labels.rows = first.features.rows;
  return first;
}

}  // namespace arcut::paper
