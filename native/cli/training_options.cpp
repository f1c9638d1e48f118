#include "training_options.hpp"

#include <algorithm>

#include "arcut/data/label_vectors.hpp"

namespace arcut::cli {

MultiLabelOptions TrainingOptions::for_table(Context& context, const Schema& schema) const {
  MultiLabelOptions options = typed;
  options.parallel = context.parallel();
  if (options.features == FeatureKind::kLinear)
    context.refuse({"--gamma", "--max-rank", "--landmarks"}, "needs kernel features");
  if (options.edges == EdgeKind::kNone) context.refuse({"--mu", "--partners"}, "needs edges");
  const auto has_costs = [](const Target& target) { return target.kind != TargetKind::kClasses; };
  if (options.miss_cost != 1 && std::none_of(schema.targets.begin(), schema.targets.end(), has_costs))
    warn("--miss-cost changes nothing here: among more than two classes every error costs 1");
  if (!label_vectors.empty() && !context.typed("--edges")) options.edges = EdgeKind::kVectors;
  if (options.edges != EdgeKind::kVectors) {
    context.refuse({"--label-vectors"}, "goes with --edges vectors");
    return options;
  }
  if (label_vectors.empty()) throw UsageError("--edges vectors needs --label-vectors FILE");

  LabelVectors found = read_label_vectors(context.read_side_text(label_vectors), label_names(schema.targets),
                                          display_name(label_vectors));
  if (!found.missing.empty()) {
    warn(display_name(label_vectors) + " has no vector for " + count_of(found.missing.size(), "label") +
         ": " + some_of(found.missing));
  }
  options.label_vectors = std::move(found.vectors);
  return options;
}

GraphOptions TrainingOptions::for_graphs(Context& context) const {
  context.refuse(
      {"--scaling", "--gamma", "--max-rank", "--landmarks", "--given", "--label-vectors", "--partners"},
      "applies to tables, not to graphs");
  if (typed.features == FeatureKind::kKernel) throw UsageError("graphs take linear features only");
  if (typed.edges == EdgeKind::kVectors) throw UsageError("graphs bring their own edge features");
  GraphOptions options;
  options.loss = typed.loss;
  options.lambda = typed.lambda;
  options.mu = typed.mu;
  options.edges = typed.edges != EdgeKind::kNone;
  options.miss_cost = typed.miss_cost;
  options.label_noise = typed.label_noise;
  options.gap = typed.gap;
  options.max_iterations = typed.max_passes;
  options.parallel = context.parallel();
  return options;
}

std::string activity(const Progress& progress) {
  if (progress.stage == Progress::Stage::kTuning) return "choosing settings";
  return progress.convergence.iterations == 0 ? "training"
                                              : "training, gap " + brief(progress.convergence.gap, 2);
}

}  // namespace arcut::cli
