#include <algorithm>
#include <optional>

#include "arcut/game/double_oracle.hpp"
#include "methods.hpp"
#include "scoring/scorer.hpp"
#include "trial.hpp"

namespace arcut::paper {
namespace {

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

MultiLabelOptions variant_of(MultiLabelOptions options, const MultiLabelSettings& tuned, Method method) {
  const bool hinge = method == Method::kStructuredSvm;
  options.features = tuned.features;
  options.scaling = tuned.scaling;
  if (tuned.features == FeatureKind::kKernel) options.gamma = tuned.gamma;
  options.lambda = tuned.lambda * (hinge ? 2 : 1);
  if (hinge && tuned.mu > 0) options.mu = tuned.mu * 2;
  options.label_noise = tuned.label_noise;
  options.probabilities = false;
  options.loss = hinge ? Loss::kHinge : Loss::kArc;
  options.edges = hinge ? tuned.edges : EdgeKind::kNone;
  return options;
}

class FoldRun {
 public:
  FoldRun(const Dataset& data, const Fold& fold, const Trial& trial, Random& random)
      : train_(data.select(fold.train)),
        test_(data.select(fold.test)),
        options_{.given = trial.given,
                 .label_noise = LabelNoise{trial.flip, trial.flip},
                 .seed = trial.seed,
                 .parallel = trial.parallel},
        has_flips_(trial.flip > 0) {
    flip_labels(train_, trial.flip, random);
    if (trial.given > 0) given_ = reveal(test_.labels, trial.given, trial.seed, test_.schema.targets);
  }

  FoldScore score(MethodResult& result) {
    // ARC's training counts as ARC's time, whichever method needs it first.
    const bool was_trained = arc_.has_value();
    const LabelMatrix said = labels_by(result);
    if (!was_trained) result.seconds -= arc_seconds_;
    if (result.method == Method::kArc) result.seconds += arc_seconds_;
    return score_rows(said);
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
    if (!arc_) {
      const auto start = Clock::now();
      arc_ = train(train_, options_);
      arc_seconds_ = seconds_since(start);
    }
    return *arc_;
  }

  // Settings that suit the corrected loss would be unfair to one that must bear the wrong labels.
  MultiLabelOptions options_of(Method method) {
    const bool is_hinge = method == Method::kStructuredSvm;
    const bool is_noisy = is_hinge && has_flips_;
    if (method != Method::kPlainArc && !is_noisy) return variant_of(options_, arc().settings, method);
    MultiLabelOptions options = options_;
    options.loss = is_hinge ? Loss::kHinge : Loss::kArc;
    options.label_noise = LabelNoise();
    return options;
  }

  FoldScore score_rows(const LabelMatrix& said) const {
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
  double arc_seconds_ = 0;
};

}  // namespace

Comparison compare_methods(const Dataset& data, std::span<const Fold> folds, const Trial& trial) {
  if (std::count(data.labels.values.begin(), data.labels.values.end(), kUnknown) > 0) {
    throw Error("the comparison methods need every label of every row, but some are blank");
  }
  return run_trial<FoldRun>(data, folds, trial);
}

Dataset concatenate(Dataset first, const Dataset& second) {
  first.features.append(second.features);
  first.labels.values.insert(first.labels.values.end(), second.labels.values.begin(),
                             second.labels.values.end());
  first.labels.rows = first.features.rows;
  return first;
}

}  // namespace arcut::paper
