#include "training_options.hpp"

#include "arcut/data/label_vectors.hpp"
#include "names.hpp"

namespace arcut::cli {

void TrainingOptions::add_to(Command& command) {
  command.heading = "Model (auto: chosen by validation on the training rows)";
  command.choice("--loss", options_.loss, loss_names(), "hinge is the structured SVM");
  command.choice("--features", options_.features, feature_kind_names(), "kernel is Gaussian");
  command.choice("--scaling", options_.scaling, scaling_names(), "Of the columns");
  command.real("--lambda", options_.lambda, kSetting,
               "Regularisation [auto; for graphs " + brief(GraphOptions().lambda) + "]");
  command.real("--gamma", options_.gamma, kSetting, "The kernel is exp(-gamma distance^2) [auto]");
  command.whole("--max-rank", options_.max_rank, {1}, "The most rows that a kernel model keeps");
  command.real("--miss-cost", options_.miss_cost, kCost, "Of a missed label, where a false one costs 1");
  command.real("--given", options_.given, kShare,
               "Learn to complete rows that come with this share of their labels");

  command.heading = "Edges between labels";
  command.choice("--edges", options_.edges, edge_kind_names(),
                 "A weight for each pair, or shared weights on word vectors");
  command.text("--label-vectors", "FILE", label_vectors_, "GloVe or word2vec text; implies --edges vectors");
  command.whole("--partners", options_.partners, {1},
                "The most related labels that each may be joined to [by size]");
  command.real("--mu", options_.mu, kSetting, "Regularisation of edges [follows lambda]");

  command.heading = "Solver";
  command.real("--gap", options_.gap, kSetting, "Stop at this relative duality gap");
  command.whole("--max-passes", options_.max_passes, {1}, "Stop after this many passes over the data");
  command.whole("--seed", options_.seed, {}, "For folds and the order of rows");
}

MultiLabelOptions TrainingOptions::for_table(Context& context, const Schema& schema) const {
  MultiLabelOptions options = options_;
  options.parallel = context.parallel();
  if (options.features == FeatureKind::kLinear)
    context.refuse({"--gamma", "--max-rank"}, "needs kernel features");
  if (options.edges == EdgeKind::kNone) context.refuse({"--mu", "--partners"}, "needs edges");
  if (!label_vectors_.empty() && !context.typed("--edges")) options.edges = EdgeKind::kVectors;
  if (options.edges != EdgeKind::kVectors) {
    context.refuse({"--label-vectors"}, "goes with --edges vectors");
    return options;
  }
  if (label_vectors_.empty()) throw UsageError("--edges vectors needs --label-vectors FILE");

  LabelVectors found = read_label_vectors(context.read_side_text(label_vectors_), label_names(schema.targets),
                                          display_name(label_vectors_));
  if (!found.missing.empty()) {
    warn(display_name(label_vectors_) + " has no vector for " + count_of(found.missing.size(), "label") +
         ": " + some_of(found.missing));
  }
  options.label_vectors = std::move(found.vectors);
  return options;
}

GraphOptions TrainingOptions::for_graphs(Context& context) const {
  context.refuse({"--scaling", "--gamma", "--max-rank", "--given", "--label-vectors", "--partners"},
                 "applies to tables, not to graphs");
  if (options_.features == FeatureKind::kKernel) throw UsageError("graphs take linear features only");
  if (options_.edges == EdgeKind::kVectors) throw UsageError("graphs bring their own edge features");
  GraphOptions options;
  options.loss = options_.loss;
  options.lambda = options_.lambda.value_or(options.lambda);
  options.mu = options_.mu;
  options.edges = options_.edges != EdgeKind::kNone;
  options.miss_cost = options_.miss_cost;
  options.gap = options_.gap;
  options.max_iterations = options_.max_passes;
  options.parallel = context.parallel();
  return options;
}

std::string activity(const Progress& progress) {
  if (progress.stage == Progress::Stage::kTuning) return "choosing settings";
  return progress.convergence.iterations == 0 ? "training"
                                              : "training, gap " + brief(progress.convergence.gap, 2);
}

}  // namespace arcut::cli
